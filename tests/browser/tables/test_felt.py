"""Chips, motion and the spreading of seats, as a player sees them."""

import json

import pytest
from playwright.sync_api import expect

from poker.rules.actions import Verb
from tests.browser.scenes import TO_THE_END, crowd

NOTE_MOMENTS = """{
    window.moments = [];
    window.animated = new Set();
    document.addEventListener("felt:moment", ({ detail }) => moments.push(detail));
    const animate = Element.prototype.animate;
    Element.prototype.animate = function (frames, timing) {
        for (const frame of [frames].flat()) for (const key in frame) animated.add(key);
        return animate.call(this, frames, timing);
    };
}"""
CLAYS = "pile => [...pile.children].map(stack => [...stack.children].map(it => it.dataset.clay))"


def follow(visitor, table):
    visitor.context.add_init_script(NOTE_MOMENTS)
    return visitor.return_to(table)


def wait_for(visitor, moment):
    visitor.page.wait_for_function("moment => moments.includes(moment)", arg=moment)


def test_a_bet_is_stacked_by_denomination_and_the_button_is_shown_once(stage, visit):
    stage.deal("t", {"Ada": 200_00, "Bob": 200_00}, (100, 200))
    stage.act(Verb.RAISE, 57_00)
    stage.open()
    bob = visit("Bob").return_to("t")
    assert bob.page.locator("#bet-1 .pile").evaluate(CLAYS) == [
        ["green", "green"],
        ["red"],
        ["white", "white"],
    ]
    expect(bob.region("Table").get_by_title("Button", exact=True)).to_have_count(1)
    expect(bob.region("Table")).not_to_contain_text("BTN")
    expect(bob.region("Table").get_by_text("BB", exact=True)).to_be_hidden()
    bob.page.evaluate("document.documentElement.toggleAttribute('data-positions')")
    expect(bob.region("Table").get_by_text("BB", exact=True)).to_be_visible()


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_a_hand_is_acted_out_unless_motion_is_reduced(stage, visit, motion):
    stage.deal("t", {"Ada": 1000, "Bob": 1000}, (5, 10))
    stage.open()
    ada, bob = (follow(visit(name, reduced_motion=motion), "t") for name in ("Ada", "Bob"))
    assert bob.page.evaluate("moments") == []  # arriving is no event
    ada.raise_to("0.30")
    bob.call()
    wait_for(bob, "board")
    bob.check()
    ada.raise_to("0.40")
    bob.button("Fold").click()
    wait_for(ada, "win")
    wait_for(bob, "deal")
    seen = bob.page.evaluate("moments")
    assert seen[:5] == ["chips", "collect", "board", "check", "chips"]
    assert {*seen[5:]} == {"fold", "collect", "payout", "deal"}
    moved = {*bob.page.evaluate("[...animated]")} - {"offset", "easing"}
    assert moved == ({"transform", "opacity"} if motion == "no-preference" else set())
    expect(bob.page.locator(".flights > *")).to_have_count(0)


def test_a_side_pot_that_is_a_loss_is_not_dressed_as_a_win(stage, visit):
    """Ada takes the main pot. Bob and Cyd put in $10 each, and share a side pot of $2."""
    stage.deal("t", {"Ada": 900, "Bob": 1000, "Cyd": 1000}, (5, 10), TO_THE_END, seed=2)
    stage.all_in_to_the_hero()
    stage.open()
    cyd = follow(visit("Cyd"), "t")
    cyd.call()
    expect(cyd.page.locator(".tags em")).to_have_text(["+$17.80", "$1 back", "$1 back"])
    expect(cyd.page.locator(".won .name")).to_have_text(["Ada"])
    wait_for(cyd, "payout")
    cyd.page.wait_for_timeout(500)
    assert "win" not in cyd.page.evaluate("moments")


def test_seats_spread_for_a_player_and_free_ones_are_for_a_watcher(stage, visit):
    stage.deal("t", {"Ada": 1000, "Bob": 1000}, (5, 10), seats=9)
    stage.open()
    ada = visit("Ada").return_to("t")
    cyd = visit("Cyd").sign_up()
    cyd.page.goto("/tables/t")

    def spots(visitor):
        return visitor.page.locator(".place:has(.plate)").evaluate_all(
            "places => places.map(place => place.dataset.spot)"
        )

    assert spots(ada) == ["bottom", "top"]
    expect(ada.button("Sit here")).to_have_count(0)
    expect(cyd.button("Sit here")).to_have_count(7)
    cyd.buy_in("10")
    expect(ada.page.locator(".plate")).to_have_count(3)
    assert spots(ada) == ["bottom", "top", None]  # nobody moves while she decides
    ada.call()
    assert spots(ada) == ["bottom", "left-1", "right-1"]
    assert spots(cyd) == ["left-1", "right-1", "bottom"]


def test_a_small_change_restyles_little_of_a_full_table(stage, visit, browser):
    """One rule such as `:has(…) > *` or `:has(…) p` restyles it all, and the frame rate falls."""
    hero = stage.deal("t", crowd("f", 10), (100, 200))
    stage.all_in_to_the_hero()
    stage.open()
    page = visit(hero).return_to("t").page
    browser.start_tracing(page=page, categories=["devtools.timeline"])
    page.evaluate("""() => {
        const chip = document.querySelector(".pile").cloneNode(true);
        document.querySelector(".flights").append(chip);
        chip.getBoundingClientRect();
    }""")
    events = json.loads(browser.stop_tracing())["traceEvents"]
    # One that was under way as the trace began or ended has no count.
    updates = (it["args"] for it in events if it["name"] == "UpdateLayoutTree")
    restyled = [each["elementCount"] for each in updates if "elementCount" in each]
    assert 0 < max(restyled) < 80
