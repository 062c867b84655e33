"""Sizing a bet, the guards against a stray tap, keys, and being called to act."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.visitor import DESKTOP

SPY = """{
    window.calls = [];
    const start = OscillatorNode.prototype.start;
    OscillatorNode.prototype.start = function (at) {
        if (this.type === "triangle") calls.push("tone"); // the felt's sounds are of other stuff
        start.call(this, at);
    };
    navigator.vibrate = () => calls.push("buzz");
    document.addEventListener("attention", () => calls.push(document.title));
    navigator.wakeLock.request = async () => {
        calls.push("awake");
        return Object.assign(new EventTarget(), { release: () => calls.push("asleep") });
    };
}"""


@pytest.fixture
def pair(stage, visit):
    """Heads-up at 5¢/10¢, with Ada to act."""
    stage.deal("t", {"Ada": 1003, "Bob": 1000}, (5, 10))
    stage.open()
    return visit("Ada", DESKTOP).return_to("t"), visit("Bob").return_to("t")


def actions(server):
    return server.sql("SELECT verb, amount FROM actions ORDER BY turn")


def test_a_quick_size_only_fills_in_the_amount_and_updates_leave_it_alone(server, pair):
    ada, bob = pair
    ada.button("All-in").click()
    expect(ada.button("Raise to $10.03")).to_be_visible()
    ada.button("2.5 BB").click()
    expect(ada.amount).to_have_value("0.25")
    ada.amount.click()
    ada.page.keyboard.type("1.")
    bob.fold_and_leave()
    bob.button("Chat").click()
    bob.page.get_by_label("Say something").fill("hurry up")
    bob.button("Send").click()
    expect(ada.page.get_by_role("log", name="Messages")).to_contain_text("hurry up")
    ada.page.keyboard.type("35")
    expect(ada.button("Raise to $1.35")).to_be_visible()
    assert actions(server) == []


def test_a_tap_on_a_button_that_has_just_appeared_is_ignored(server, pair):
    ada, bob = pair
    bob.page.evaluate("""() => document.addEventListener("htmx:ws:after:message:incoming", () => {
        if (!window.tapped) (window.tapped = document.querySelector("#turn .call"))?.click();
    })""")
    ada.raise_to("10")
    bob.page.wait_for_function("() => window.tapped")
    bob.button("Fold").click()
    expect(ada.region("Table")).to_contain_text("Ada wins $0.20")


def test_folding_when_a_check_is_free_asks_first(server, pair):
    ada, bob = pair
    ada.call()
    bob.button("Fold").dblclick()
    bob.button("Keep cards").click()
    assert actions(server) == [("call", 5)]
    bob.button("Fold").click()
    bob.button("Give up hand").click()
    expect(ada.region("Table")).to_contain_text("Ada wins $0.20")


def test_leaving_on_your_turn_asks_first_and_after_this_hand_can_be_taken_back(server, pair):
    ada, bob = pair
    ada.call()
    bob.button("Leave table").click()
    bob.button("Leave after this hand").click()
    expect(bob.button("Leave table")).to_contain_text("after this hand")
    bob.check()
    bob.button("Leave table").click()
    bob.button("Stay at the table").click()
    expect(bob.button("Leave table")).not_to_contain_text("after this hand")
    assert actions(server) == [("call", 5), ("check", 0)]


def test_keys_play_the_hand_but_not_while_typing_in_chat(server, pair):
    ada, bob = pair
    expect(ada.button("Fold")).to_be_enabled()
    ada.page.keyboard.type("tfcr3")
    expect(ada.page.get_by_label("Say something")).to_have_value("fcr3")
    for place in (ada.button("Send"), ada.page.get_by_role("tab", name="Chat")):
        place.click()
        ada.page.keyboard.type("5 more, fine")
    ada.page.keyboard.press("Escape")
    ada.page.keyboard.type("3r")
    expect(bob.button("Call $0.20")).to_be_visible()
    assert actions(server) == [("raise", 30)]


def test_a_whole_hand_by_tab_and_enter_with_each_step_said_aloud(pair):
    ada, bob = pair
    said = ada.page.locator("#announcer[aria-live=polite]")
    ada.call()
    for street in ("Flop", "Turn", "River"):
        if street == "Flop":
            bob.check()
        expect(said).to_contain_text(re.compile(rf"{street}: +\w+ of "))
        bob.check()
        expect(said).to_contain_text("Your turn. Pot $0.20. Fold; Check; Bet $0.10.")
        expect(ada.button("Check")).to_be_enabled()
        for key in ("Tab", "Tab", "Enter"):
            ada.page.keyboard.press(key)
    expect(said).to_contain_text(re.compile(r"Pot of \$0.20: \w+ wins"))


def test_amounts_in_big_blinds_are_shown_typed_and_kept(server, pair):
    ada, bob = pair
    ada.page.get_by_role("tab", name="Options").click()
    with ada.page.expect_response("**/preferences"):
        ada.page.get_by_role("switch", name="Amounts in big blinds").check()
    ada.page.reload()
    expect(ada.button("Call 0.5 BB")).to_be_visible()
    expect(ada.region("Table")).to_contain_text("Ada 99.8 BB")
    ada.raise_to("3.5")
    expect(bob.button("Call $0.25")).to_be_visible()


def test_your_turn_and_short_time_each_sound_buzz_and_change_the_title(stage, visit):
    stage.deal("t", {"Ada": 1000, "Bob": 1000}, (5, 10))
    stage.sql("""UPDATE tables SET timing = '{"decision": 8, "bank_at_first": 600}'""")
    stage.open()
    bob = visit("Bob")
    bob.context.add_init_script(SPY)
    bob.return_to("t").region("Table").click()
    visit("Ada").return_to("t").call()
    bob.page.wait_for_function("() => document.title.startsWith('Time is short')")
    assert bob.page.evaluate("calls") == [
        "awake",
        *("tone", "tone", "buzz", "Your turn · Royal · Fairfelt"),
        *("tone", "tone", "tone", "buzz", "Time is short · Royal · Fairfelt"),
    ]
    bob.fold_and_leave()
    expect(bob.page).to_have_title("Royal · Fairfelt")
    assert bob.page.evaluate("calls.at(-1)") == "asleep"
