"""The most crowded moments of a hand, with the longest names, at every size of screen."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from poker.rules.actions import Verb
from poker.rules.games import POT_LIMIT_OMAHA
from poker.table.settings import Extras
from tests.browser.scenes import OTHERS_OFFLINE, TO_THE_END, crowd
from tests.browser.visitor import DESKTOP, PHONE

FAULTS = Path(__file__).with_name("layout.js").read_text().rstrip(";\n")
SCREENS = [
    PHONE,
    {"width": 640, "height": 360},
    {"width": 844, "height": 390},
    {"width": 390, "height": 844},
    {"width": 768, "height": 1024},
    DESKTOP,
]
BLINDS = 500_00, 1000_00


def faults(visitor, screens=SCREENS):
    found = {}
    visitor.page.evaluate("document.fonts.ready")
    for screen in screens:
        visitor.page.set_viewport_size(screen)
        if on_screen := visitor.page.evaluate(FAULTS):
            found["{width}×{height}".format(**screen)] = on_screen
    return found


@pytest.mark.parametrize("seats", [2, 6, 10])
def test_nothing_scrolls_overlaps_or_is_too_small_to_tap(stage, visit, seats):
    heroes = {"flop": stage.deal("flop", crowd("f", seats), BLINDS, OTHERS_OFFLINE)}
    stage.side_pots_then_bets(60_000_00)
    heroes["all-in"] = stage.deal("all-in", crowd("a", seats), BLINDS, OTHERS_OFFLINE)
    stage.all_in_to_the_hero()
    heroes["showdown"] = stage.deal("showdown", crowd("s", seats), BLINDS, TO_THE_END)
    stage.all_in_to_the_hero()
    stage.open()

    flop, all_in, showdown = (visit(name).return_to(table) for table, name in heroes.items())
    for hero in (flop, all_in):
        expect(hero.page.get_by_role("timer")).to_be_visible()
        assert faults(hero) == {}
    on_the_button = visit(next(iter(crowd("f", 1)))).return_to("flop")
    assert faults(on_the_button) == {}
    all_in.call()
    expect(all_in.page.get_by_text(re.compile(r"\d% win"))).to_have_count(seats)
    assert faults(all_in) == {}
    showdown.call()
    expect(showdown.region("Table")).to_contain_text("wins")
    assert faults(showdown) == {}
    flop.page.goto("/tables/nl10")
    assert faults(flop, SCREENS[:2]) == {}
    flop.page.evaluate("document.querySelector('.place').style.setProperty('--y', '50%')")
    assert "overlaps" in str(faults(flop, [PHONE]))


def test_the_other_seat_counts_fit_too(stage, visit):
    heroes = {}
    for seats in (4, 8):  # with an odd number, the same places but the top one
        heroes[seats] = stage.deal(f"t{seats}", crowd(f"t{seats}", seats), BLINDS)
        stage.all_in_to_the_hero()
    stage.open()
    for seats, name in heroes.items():
        hero = visit(name).return_to(f"t{seats}")
        assert faults(hero, [PHONE, SCREENS[1]]) == {}, seats


def test_omaha_with_every_option_fits_at_ten_seats(stage, visit):
    extras = Extras(straddles=True, run_twice=True, bomb_ante=5000_00, bomb_every=2)
    stage.deal("t", crowd("o", 10), BLINDS, TO_THE_END, extras=extras, game=POT_LIMIT_OMAHA, ante=1)
    while sum(player.has_chips for player in stage.table.play.hand.players) > 1:
        turn = stage.wait_for_turn()
        stage.act(Verb.RAISE, turn.raise_to.most) if turn.raise_to else stage.act(Verb.CALL)
    last = stage.table.seats[stage.wait_for_turn().seat].person.name
    stage.open()
    hero = visit(last).return_to("t")
    expect(hero.page.get_by_text("Bomb pot next")).to_be_visible()
    assert faults(hero, [PHONE, DESKTOP]) == {}
    hero.call()
    expect(hero.region("Table")).to_contain_text("Second board:")
    assert faults(hero) == {}


def test_the_three_buttons_never_move_and_the_open_sheet_leaves_them_free(stage, visit):
    stage.deal("t", {"Ada": 1000, "Bob": 1000}, (5, 10))
    stage.open()
    ada, bob = visit("Ada").return_to("t"), visit("Bob").return_to("t")

    def places(visitor, *names):
        return [visitor.button(re.compile(f"^{name}")).bounding_box() for name in names]

    # A tap meant for an advance action, as the turn comes, lands on nothing that acts.
    for screen in reversed(SCREENS):
        for visitor in (ada, bob):
            visitor.page.set_viewport_size(screen)
        box = bob.box("Call any").bounding_box()
        assert box["y"] + box["height"] <= ada.button("Fold").bounding_box()["y"]

    first = places(ada, "Fold", "Call", "Raise")
    ada.call()
    bob.check()
    expect(bob.button(re.compile("^Bet "))).to_be_visible()
    assert places(bob, "Fold", "Check", "Bet") == first

    bob.button("Chat").click()
    for screen in SCREENS:
        bob.page.set_viewport_size(screen)
        for name in ("Fold", "Check", "All-in", re.compile("^Bet ")):
            bob.button(name).click(trial=True)

    # With a phone's keyboard up, about this much of the screen is left.
    bob.page.set_viewport_size({"width": 360, "height": 330})
    expect(bob.amount).to_be_in_viewport(ratio=1)
    expect(bob.button(re.compile("^Bet "))).to_be_in_viewport(ratio=1)
