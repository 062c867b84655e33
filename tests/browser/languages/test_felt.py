"""The most crowded moments at a table fit a small phone in every language."""

from dataclasses import replace

import pytest
from playwright.sync_api import expect

from poker.rules.actions import Verb
from poker.rules.games import POT_LIMIT_OMAHA
from poker.table.settings import Extras
from poker.text.language import ENGLISH
from poker.tournament.structure import Level
from tests.browser.languages.reader import EVERY_LANGUAGE, foreign_words, overflow, report
from tests.browser.scenes import LONG, OTHERS_OFFLINE, STILL, TO_THE_END, crowd
from tests.browser.tables.test_layout import BLINDS, faults
from tests.browser.tournaments.test_tournament import under_way
from tests.browser.visitor import PHONE

ON_ITS_SIDE = {"width": 640, "height": 360}
EXTRAS = Extras(straddles=True, run_twice=True, rabbit_hunt=True)


def in_every_language(visitor, names, is_ready, screens=(PHONE,)):
    """What is wrong with the page that `visitor` is on, once it shows `is_ready`."""
    found = {}
    for language in (each for each in EVERY_LANGUAGE if each is not ENGLISH):
        visitor.context.set_extra_http_headers({"Accept-Language": language.tag})
        visitor.page.reload()
        expect(visitor.page.locator(is_ready).first).to_be_visible()
        wrong = foreign_words(visitor, " ".join(("Fairfelt Royal Turbo", *names)))
        for screen in screens:
            wrong += [*faults(visitor, [screen]).items(), *overflow(visitor)]
        if wrong:
            found[is_ready, language.tag] = wrong
    return found


@pytest.mark.parametrize("seats", [6, 10])
def test_a_turn_a_wait_and_a_showdown_fit(stage, visit, seats):
    crowds = crowd("f", seats), crowd("s", seats)
    hero = stage.deal("flop", crowds[0], BLINDS, OTHERS_OFFLINE)
    stage.side_pots_then_bets(60_000_00)
    stage.deal("end", crowds[1], BLINDS, TO_THE_END, extras=EXTRAS, game=POT_LIMIT_OMAHA)
    while sum(player.has_chips for player in stage.table.play.hand.players) > 1:
        turn = stage.wait_for_turn()
        stage.act(Verb.RAISE, turn.raise_to.most) if turn.raise_to else stage.act(Verb.CALL)
    last = stage.table.seats[stage.wait_for_turn().seat].person.name
    stage.open()
    acting, waiting = (visit(name).return_to("flop") for name in (hero, next(iter(crowds[0]))))
    calling = visit(last).return_to("end")
    calling.call()
    expect(calling.region("Table")).to_contain_text("wins")
    found = {
        **in_every_language(acting, crowds[0], "#turn .raise", [PHONE, ON_ITS_SIDE]),
        **in_every_language(waiting, crowds[0], "#advance [role=checkbox]", [PHONE, ON_ITS_SIDE]),
        **in_every_language(calling, crowds[1], "#result:not(:empty)"),
    }
    assert not found, report(found)


def test_the_odds_of_an_all_in_fit(stage, visit):
    name = stage.deal("t", players := crowd("a", 6), BLINDS)
    stage.all_in_to_the_hero()
    stage.open()
    hero = visit(name).return_to("t")
    hero.call()
    found = in_every_language(hero, players, ".odds .main")
    assert not found, report(found)


def test_the_dock_fits_its_ticks_and_then_its_ways_to_show_beside_top_up(stage, visit):
    players, timing = {"Ada": 100_00, "Bob": 100_00}, replace(STILL, results_after_folds=LONG)
    stage.deal("t", players, (1_00, 2_00), timing, seats=4, extras=EXTRAS)
    stage.deal("plain", {"Di": 100_00, "Cy": 100_00}, (1_00, 2_00))
    stage.open()
    ada, bob = (visit(name).return_to("t") for name in players)
    cy = visit("Cy").return_to("plain")
    # With nothing between the ends, Top up still keeps to its own place.
    top_up, add = (cy.page.locator(it).bounding_box() for it in ("#top-up button", "#add-chips"))
    assert add["x"] - top_up["x"] - top_up["width"] == pytest.approx(4, abs=1)
    found = in_every_language(bob, players, "#extras button", [ON_ITS_SIDE, PHONE])
    ada.fold()
    found |= in_every_language(bob, players, "#show [value=rabbit]", [ON_ITS_SIDE, PHONE])
    assert not found, report(found)


def test_a_tournaments_strip_and_add_on_leave_the_felt_readable(stage, visit):
    terms = {"starting_chips": 1_000_000, "add_on_chips": 10_000_000, "add_on_price": 88_88}
    levels, players = (Level(10, 20, 0, 1), Level(20, 40, 0, 1)), crowd("t", 9)
    timing = replace(STILL, idle_seat=None)
    under_way(stage, players, levels=levels, rebuy_levels=1, timing=timing, **terms)
    name = stage.table.seats[stage.table.turn.seat].person.name
    stage.sql("UPDATE tournaments SET played = 61 WHERE id = 2")
    stage.open()
    hero = visit(name).sign_in(then=f"/tables/{stage.table_id}")
    found = in_every_language(hero, players, "#event-news .button")
    assert not found, report(found)
