"""Whole hands in Chromium, against gunicorn.

The first deck's secret is fixed, so that hand is known: Ada has Jc Jd and the button, Bob has
Ac 6h, and the board comes 3d 6c Ad 7c Qd.
"""

import re
import sys
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from poker.rules.sealed_deck import SealedDeck
from tests.browser.tables import known_server
from tests.browser.visitor import DESKTOP
from tests.browser.wiretap import Wiretap
from tests.server import BRISK, ROOT

SECRET = f"{131:064x}"
ADAS, BOBS, FLOP = {"Jc", "Jd"}, {"Ac", "6h"}, {"3d", "6c", "Ad"}
BOARD = FLOP | {"7c", "Qd"}
# Timed in the page, since a busy test could put a second between the two.
DOUBLE_TAP = """button => {
    const { x, y, width, height } = button.getBoundingClientRect();
    const tap = () => document.elementFromPoint(x + width / 2, y + height / 2).click();
    tap();
    return new Promise((done) => setTimeout(() => done(tap()), 150));
}"""


@pytest.fixture
def running(server):
    # The results stay up, so that a slow machine deals no second hand under the test.
    server.set_timing(**BRISK | {"after_street": 0.4, "results_after_showdown": 120}, decision=120)
    return server.start((sys.executable, "-m", known_server.__name__, SECRET), cwd=ROOT)


@pytest.fixture
def taps(running):
    with ExitStack() as stack:
        yield [stack.enter_context(Wiretap(running.port)) for _ in range(3)]


def seat_both(ada, bob):
    ada.keep_client_seeds().sign_up().open_table().buy_in("$10.00")
    bob.keep_client_seeds().sign_up().open_table().buy_in("7,50")


def test_two_play_to_a_showdown_while_a_third_watches(running, visit, taps):
    ada, bob = visit("Ada", url=taps[0].url), visit("Bob", url=taps[1].url)
    cy = visit("Cy", DESKTOP, taps[2].url)
    everyone = ada, bob, cy
    cy.sign_up().open_table()
    seat_both(ada, bob)

    def cards_sent(board_cards):
        for visitor in everyone:
            expect(visitor.card_images("Board")).to_have_count(board_cards)
        return [tap.cards() for tap in taps]

    ada.raise_to(".50")
    expect(bob.button("Call $0.40")).to_be_visible()
    assert ada.cards("Your cards") == ["Jack of clubs", "Jack of diamonds"]
    assert bob.cards("Your cards") == ["Ace of clubs", "Six of hearts"]
    assert cards_sent(0) == [ADAS, BOBS, set()]
    expect(cy.button("Fold")).to_have_count(0)

    bob.call()
    bob.check()
    assert cards_sent(3) == [ADAS | FLOP, BOBS | FLOP, FLOP]
    ada.raise_to("75¢")
    bob.call()
    bob.check()
    ada.check()
    bob.raise_to("1")
    assert cards_sent(5) == [ADAS | BOARD, BOBS | BOARD, BOARD]
    ada.call()

    # The pot is 2 × $2.25, and 3% of it, rounded down, is 13¢.
    for visitor in everyone:
        result = "Bob wins $4.37 · Two pair, aces and sixes (rake $0.13)"
        expect(visitor.region("Table")).to_contain_text(result)
    for visitor, chips in ((ada, "$7.75"), (bob, "$9.62")):
        visitor.button("Leave table").click()
        expect(visitor.page.get_by_text(f"{chips} went to your balance")).to_be_visible()
    cy.page.reload()
    assert [visitor.balance() for visitor in everyone] == ["$997.75", "$1,002.12", "$1,000.00"]

    # Bob had to show. Ada mucked, so her cards went to nobody else.
    assert [tap.cards() for tap in taps] == [ADAS | BOBS | BOARD, BOBS | BOARD, BOBS | BOARD]
    deck = SealedDeck.of(SECRET)
    openings = deck.open(deck.order)
    salted = [{str(card) for _, card, salt in openings if salt in tap.text} for tap in taps]
    assert salted == [ADAS | BOBS | BOARD, BOBS | BOARD, set()]
    assert not any(SECRET in tap.text for tap in taps)
    assert running.audit().returncode == 0


def test_a_hand_goes_on_after_the_server_is_killed_on_the_flop(running, visit):
    ada, bob = visit("Ada"), visit("Bob")
    seat_both(ada, bob)
    ada.call()
    bob.check()
    bob.raise_to("0.30")
    ada.amount.fill("1.25")
    seen = ada.cards("Your cards"), ada.cards("Board")
    assert len(seen[1]) == 3

    frames = []
    ada.page.on("websocket", lambda new: new.on("framereceived", lambda it: frames.append(it)))
    running.kill()
    expect(ada.page.get_by_text("Reconnecting")).to_be_visible()
    assert running.audit().returncode == 0
    running.start()
    for visitor in (ada, bob):
        expect(visitor.page.get_by_text("Reconnecting")).to_be_hidden()

    expect(ada.page.get_by_role("timer")).to_contain_text(re.compile(r"^1\d\d s"))
    # As it was sent, which a slow test does not run down: the whole decision and the bank.
    left = re.search(r'role="timer" data-left="(.*?)"', "".join(frames))[1]
    assert float(left) == pytest.approx(120 + 30, abs=5)
    assert (ada.cards("Your cards"), ada.cards("Board")) == seen
    expect(ada.button("Call $0.30")).to_be_visible()
    ada.button("Raise to $1.25").click()
    bob.call()
    for _ in ("turn", "river"):
        bob.check()
        ada.check()

    expect(ada.region("Table")).to_contain_text("Bob wins $2.62 · Two pair, aces and sixes")
    for visitor in (ada, bob):
        visitor.button("Leave table").click()
        expect(visitor.button("Leave table")).to_be_hidden()
    assert (ada.balance(), bob.balance()) == ("$998.65", "$1,001.27")
    assert running.audit().returncode == 0


def test_the_slider_ends_on_the_stack_and_a_busted_player_buys_back_in(running, visit):
    ada, bob = visit("Ada"), visit("Bob")
    ada.keep_client_seeds().sign_up().open_table().buy_in("4.03")
    bob.keep_client_seeds().sign_up().open_table().buy_in("10")
    ada.page.get_by_role("slider").press("ArrowRight")
    expect(ada.amount).to_have_value("0.30")
    ada.page.get_by_role("slider").press("End")
    ada.button("Raise to $4.03").click()
    bob.call()

    expect(ada.region("Table")).to_contain_text("You are out of chips")
    ada.button("Add chips").click()
    ada.page.get_by_label("Top-up").fill("5")
    ada.button("Top up").click()
    expect(ada.region("Table")).to_contain_text("Ada $5.00")
    expect(ada.page.get_by_role("dialog")).to_be_hidden()


def test_enter_in_the_amount_raises_and_a_wrong_amount_loses_nothing(running, visit):
    ada, bob = visit("Ada"), visit("Bob")
    seat_both(ada, bob)
    amount = ada.amount
    amount.fill("0.15")
    amount.press("Enter")
    expect(ada.page.get_by_text("raise to between $0.20 and $10.00")).to_be_visible()
    expect(amount).to_have_value("0.15")
    ada.page.get_by_text("too small").click()
    assert ada.page.get_by_text("too small").count() == 0
    amount.fill("0,45")
    amount.press("Enter")
    expect(bob.button("Call $0.35")).to_be_visible()


def test_a_timeout_folds_sits_the_player_out_and_play_goes_on_when_they_are_back(server, visit):
    server.set_timing(**BRISK, decision=3, bank_at_first=1)
    server.start()
    ada, bob = visit("Ada"), visit("Bob")
    seat_both(ada, bob)
    # Polled every frame, since `expect` can sleep through that one second.
    bob.page.wait_for_function("() => document.querySelector('.clock')?.textContent === 'Bank 1 s'")
    expect(ada.region("Table")).to_contain_text("You are sitting out. You are cashed out in 9:")
    expect(ada.region("Table")).to_contain_text("Ada $9.95")
    expect(ada.button("I’m back")).to_be_enabled()
    ada.button("I’m back").evaluate(DOUBLE_TAP)
    expect(bob.region("Table")).to_contain_text("Hand 2")
    expect(ada.button("Sit out")).to_be_visible()
