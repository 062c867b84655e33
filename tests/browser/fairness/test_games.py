"""The browser's check at tables that deal other games, and that change their deck."""

import json
import sys

import pytest
from playwright.sync_api import expect

from tests.browser.checking import TIMING, Game, evidence, says, verified
from tests.browser.fairness import crooked_server
from tests.browser.fairness.cheats import CHANGES
from tests.browser.fairness.crooked_server import Decks
from tests.server import ROOT

NOTE_SEEDS_SENT = """{
    const send = WebSocket.prototype.send;
    window.seedsSent = [];
    WebSocket.prototype.send = function (data) {
        if (data.includes('"client-seed"')) seedsSent.push(JSON.parse(data).seed);
        send.call(this, data);
    };
}"""
LAST_IS_HELD = """(count) => seedsSent.length === count
    && seedsSent.at(-1) === document.querySelector("[data-held]").textContent"""


@pytest.mark.parametrize("open_seed", [False, True], ids=["sealed", "open"])
def test_a_rotation_with_both_decks_and_two_boards_verifies_every_hand(server, arrive, open_seed):
    extras = {
        "other_games": ["PO5/8", "NS"],
        "hands_per_game": 1,
        "bomb_ante": 20,
        "bomb_every": 1,
        "double_board": True,
        "rabbit_hunt": True,
        "open_seed": open_seed,
    }
    server.set_timing(**TIMING | {"results_after_folds": 4}, hands_per_seed=3, to_read_a_new_game=0)
    server.sql("UPDATE tables SET extras = ? WHERE id = 'nl10'", json.dumps(extras))
    server.start()
    ada, bob = arrive("Ada"), arrive("Bob")
    game = Game(ada.buy_in("10"), bob)

    for number, (hole, deck) in enumerate([(2, 52), (5, 52), (2, 36)], 1):
        game.wait_for_hand(number)
        expect(ada.page.locator("#deal")).to_have_attribute("data-deck", str(deck))
        expect(ada.page.locator('[data-cards="own"] [data-card]')).to_have_count(hole)
        expect(ada.page.locator('[data-cards="secondBoard"] [data-card]')).to_have_count(3)
        first, second = (bob, ada) if number % 2 else (ada, bob)
        first.raise_to("0.10")
        second.button("Fold").click()
        first.button("Rabbit hunt").click()
        expect(ada.page.locator('[data-cards="secondBoard"] [data-card]')).to_have_count(5)
    for visitor in (ada, bob):
        verified(visitor.page, 3)
        expect(visitor.page.locator("#proof-alarm")).to_be_hidden()


def test_a_change_of_deck_is_verified_and_a_table_that_abuses_one_is_caught(server, arrive):
    server.set_timing(**TIMING, to_read_a_new_game=0)
    server.sql("UPDATE tables SET game = 'NS' WHERE id = 'nl10'")
    server.start((sys.executable, "-m", crooked_server.__name__), cwd=ROOT)
    ada, bob = arrive("Ada", script=NOTE_SEEDS_SENT), arrive("Bob")
    Game(ada.buy_in("10"), bob)

    sent = 1
    for number in Decks:
        expect(ada.page.locator("#deal")).to_have_text(f"Hand {number}")
        sent += 1 + len(CHANGES.get(number + 1, ()))
        ada.page.wait_for_function(LAST_IS_HELD, arg=sent)
        if number <= Decks.HONEST_CHANGE:
            expect(ada.page.locator("#proof-alarm")).to_be_hidden()
        if number < max(Decks):
            (ada if number % 2 else bob).button("Fold").click()

    says(ada.page, "2 hands failed the check")
    ada.page.goto("/fairness")
    verified(ada.page, 3)
    says(ada.page, "1 hand not checked: the table changed decks")
    assert [(case.get("hand"), case["faults"][0]["code"]) for case in evidence(ada)] == [
        (None, "seal-changed"),
        (Decks.SHORT_DECK_IN_HOLDEM, "deck-changed"),
        (Decks.CARD_UNDER_SIX, "not-in-deck"),
    ]
