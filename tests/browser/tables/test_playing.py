"""Quick sizes, Call in advance, Show one and Rabbit hunt, as a player uses them."""

from dataclasses import replace

from playwright.sync_api import expect

from poker.rules.actions import Verb
from poker.rules.games import POT_LIMIT_OMAHA
from poker.table.settings import Extras
from tests.browser.core.test_accessibility import faults
from tests.browser.fairness.test_calculator import ANSWER, open_file
from tests.browser.scenes import LONG, STILL
from tests.history.verification.test_showings import download_of, teased

# What seat 2 was seen with, once a note with the whole board has been compared with the proof.
SETTLED = """async () => {
    const { change } = fairfelt.use("js/fairness/notebook.js");
    for (let tries = 0; tries < 300; tries++) {
        const [{ seen, isOpen, status }] = await change((book) => book.notes);
        if (seen.board[0].length === 14 && !isOpen) return [status, seen[2]];
        await new Promise((later) => setTimeout(later, 50));
    }
}"""
SIZES = "sizes => sizes.filter(it => !it.disabled).map(it => `${it.textContent} ${it.value}`)"


def sizes(visitor):
    return visitor.page.locator(".sizes button").evaluate_all(SIZES)


def test_own_sizes_the_opening_size_steps_and_a_call_in_advance(stage, server, visit):
    stage.deal("t", {"Ada": 1000, "Bob": 1000, "Cyd": 600}, (5, 10))
    stage.open()
    ada, bob, cyd = (visit(name).return_to("t") for name in ("Ada", "Bob", "Cyd"))
    expect(ada.button("Raise to $0.25")).to_be_visible()
    assert sizes(ada) == ["2 BB 20", "2.5 BB 25", "3 BB 30", "Pot 35", "All-in 1000"]
    for button, amount in ("Less", "0.20"), ("Less", "0.20"), ("More", "0.30"):
        ada.button(button).click()
        expect(ada.amount).to_have_value(amount)

    bob.button("Options").click()
    bob.page.get_by_text("Quick bet sizes").click()
    bob.page.locator("[name=pot_sizes]").first.fill("60")
    bob.button("Save sizes").click()
    expect(bob.page.locator("#quick-sizes")).to_contain_text("Saved.")
    assert faults(bob) == []
    bob.button("Hide").click()

    bob.box("Call $0.05").click()
    expect(bob.box("Call $0.05")).to_be_checked()
    ada.raise_to("0.30")
    expect(bob.button("Raise to $0.90")).to_be_visible()
    assert sizes(bob) == ["2.5× 75", "3× 90", "4× 120", "Pot 100", "All-in 1000"]
    cyd.box("Call $0.20").click()
    expect(cyd.box("Call $0.20")).to_be_checked()
    bob.call()
    expect(bob.button("Bet $0.45")).to_be_visible()
    assert sizes(bob) == ["1/2 45", "60% 54", "3/4 68", "Pot 90", "All-in 970"]

    cyd.button("Top up $4.00").click()
    expect(cyd.region("Table")).to_contain_text("$4.00 joins your stack")
    bob.raise_to("2.50")
    expect(
        cyd.button("Raise to $5.00")
    ).to_be_visible()  # not the all-in that half the pot would be
    cyd.call()


def test_a_raise_opens_larger_after_callers(stage, visit):
    hero = stage.deal("t", dict.fromkeys(("Ada", "Bob", "Cyd", "Dee", "Eve"), 1000), (5, 10))
    stage.act(Verb.RAISE, 30)
    for _ in range(3):
        stage.act(Verb.CALL)
    stage.open()
    expect(visit(hero).return_to("t").button("Raise to $1.80")).to_be_visible()


def test_one_card_and_the_rabbit_are_seen_and_verified_by_the_other_player(stage, visit):
    timing = replace(STILL, results_after_folds=LONG)
    options = {"extras": Extras(rabbit_hunt=True), "game": POT_LIMIT_OMAHA}
    stage.deal("t", {"Ada": 1000, "Bob": 1000}, (5, 10), timing, **options)
    stage.act(Verb.CALL)
    stage.act(Verb.CHECK)
    stage.open()
    ada, bob = visit("Ada").return_to("t"), visit("Bob").return_to("t")
    assert sizes(bob) == ["1/2 10", "3/4 15", "Pot 20"]
    bob.raise_to("0.10")
    ada.button("Fold").click()

    held = bob.cards("Your cards")
    for count, card in enumerate((held[2], held[0]), 1):
        bob.button("Show one").click()
        assert count > 1 or faults(bob) == []
        bob.button(f"Show {card}").click()
        expect(ada.page.locator("#held-2 [data-card]")).to_have_count(count)
        expect(bob.page.locator("#hole .is-shown")).to_have_count(count)
    expect(ada.page.locator("#held-2 .back")).to_have_count(2)
    ada.button("Rabbit hunt").click()
    expect(bob.page.locator("#board .card.rabbit")).to_have_count(2)
    expect(bob.button("Rabbit hunt")).to_be_disabled()
    assert faults(bob) == []
    hole = stage.table.play.hand.player(2).hole
    # "Late" has no fault: the hand was dealt before this page could give a seed.
    assert ada.page.evaluate(SETTLED) == ["late", [f"{hole[0]} {hole[2]}"]]


def test_the_calculator_checks_one_card_and_the_rabbit(server, visit):
    server.start()
    page = visit("Ada").page
    page.goto("/fairness")
    for is_sealed in True, False:
        record, play = teased(is_sealed)
        document, other = download_of(record), str(play.stub[9])
        for change, state in (
            ({}, "right"),
            ({"shown_singly": [{"seat": 1, "card": other}]}, "wrong"),
            ({}, "right"),
            ({"rabbit": {"seat": 2, "cards": document["rabbit"]["cards"][::-1]}}, "wrong"),
        ):
            open_file(page, document | change)
            expect(page.locator("#calc-result .outcome")).to_have_class(f"outcome {state}")
    page.get_by_label("Players’ cards that you saw").fill(f"1:{other} ??")
    page.get_by_role("button", name="Calculate").click()
    assert "from the hand’s file" in page.evaluate(ANSWER)
