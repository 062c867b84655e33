"""Tournaments in Chromium, against the real server."""

import random
import re
import time
from dataclasses import replace
from unittest.mock import patch

import pytest
from playwright.sync_api import expect

from poker.live.runners import tournament
from poker.rules.actions import Verb
from poker.rules.best_hand import place
from poker.rules.games import GAMES
from poker.tournament.commands import Start
from poker.tournament.schedule import COUNTDOWN
from poker.tournament.structure import WHOLE, Level
from tests.browser.core import test_accessibility as axe
from tests.browser.scenes import STILL, crowd
from tests.browser.tables import test_layout as layout
from tests.live.runners.test_tournaments import HEADS_UP, register
from tests.server import BRISK
from tests.tournament.hall import TURBO

QUICK = replace(STILL, idle_seat=None, **BRISK | {"results_after_showdown": 0.5})


def under_way(stage, names, **structure):
    """With the same seats and cards every time. Table 1 is the one that the stage drives."""
    chance = random.Random(len(names))
    runner = stage.open_tournament(replace(TURBO, **structure))
    with patch.object(tournament, "fresh_secret", lambda: chance.randbytes(32).hex()):
        register(runner, *map(stage.sign_up, names))
        runner.ask(Start())
    stage.table_id = next(iter(runner.tables))
    stage.wait(COUNTDOWN)
    stage.wait_for_turn()
    return runner


def test_a_sit_and_go_from_registration_to_the_prize_in_the_winners_balance(stage, server, visit):
    stage.open_tournament(replace(HEADS_UP, name="Joust", timing=QUICK))
    stage.sql("UPDATE tournaments SET played = -2")  # a shorter countdown
    stage.open()
    ada, bob = visit("Ada").sign_up(), visit("Bob").sign_up()
    for each in (ada, bob):
        each.page.get_by_role("link", name=re.compile("^Joust")).click()
    expect(ada.region("Status")).to_contain_text("$10.00 buy-in + $1.00 fee")
    ada.button("Register").click()
    expect(bob.region("Status")).to_contain_text("1 of 2")

    typing = ada.context.new_page()
    typing.goto("/report")
    typing.get_by_role("textbox").last.fill("Half a thought")
    ada.page.goto("/hands")
    expect(ada.page.get_by_text("You are registered for Joust.")).to_be_visible()
    bob.button("Register").click()
    for each in (ada, bob):
        expect(each.region("Tournament")).to_contain_text("Your rank 1 of 2")
    expect(
        typing.get_by_role("link", name=re.compile("seat at Joust|turn at Joust"))
    ).to_be_visible()
    expect(typing.get_by_role("textbox").last).to_have_value("Half a thought")

    # A split pot means another hand.
    give_up_at = time.monotonic() + 120
    while not (won := [each for each in (ada, bob) if each.page.get_by_text("You won!").count()]):
        assert time.monotonic() < give_up_at
        for each in (ada, bob):
            if each.button("All-in").is_visible():
                each.raise_to("1500")
            elif each.button(re.compile(r"^Call \d")).is_visible():
                each.call()
        ada.page.wait_for_timeout(50)
    winner, loser = (ada, bob) if won == [ada] else (bob, ada)
    expect(winner.region("Table")).to_contain_text("$20.00 went to your balance")
    expect(loser.region("Table")).to_contain_text("You finished 2nd of 2.")
    winner.button("Fairness").click()
    # On a busy machine, the first deal can come before the browser's client seed.
    judged = re.compile(r"[1-9] hands? (verified|not checked)")
    expect(winner.page.locator("#proof")).to_contain_text(judged, use_inner_text=True)
    expect(winner.page.locator("#proof-alarm")).to_be_hidden()
    assert (winner.balance(), loser.balance()) == ("$1,009.00", "$989.00")
    assert server.audit().returncode == 0


def test_a_knock_out_breaks_a_table_the_winner_is_moved_and_the_loser_re_enters(stage, visit):
    # With one place paid, three left are not yet hand for hand.
    terms = {"seats": 3, "late_levels": 2, "reentries": 1, "payouts": (WHOLE,), "timing": QUICK}
    runner = under_way(stage, ["Ada", "Bob", "Cy1", "Dee"], **terms)
    first, _ = runner.tables.values()  # the other stays in its first hand
    play, game = first.table.play, TURBO.game
    by_hand = sorted(play.hand.players, key=lambda each: place(game, each.hole, play.stub[:5]))
    names = [first.table.seats[each.seat].person.name for each in by_hand]
    stage.act(Verb.RAISE, 1500)
    caller = first.table.seats[stage.wait_for_turn().seat].person.name
    stage.open()

    winner, loser = (visit(name).sign_in() for name in names)
    for each in (winner, loser):
        each.page.wait_for_url("**/tables/tourney-2-1")
    (winner if winner.name == caller else loser).call()
    winner.page.wait_for_url("**/tables/tourney-2-2")
    expect(loser.region("Table")).to_contain_text("You are out, 4th of 4 for now.")
    assert (layout.faults(loser, layout.SCREENS[:2]), axe.faults(loser)) == ({}, [])
    expect(winner.region("Table")).to_contain_text("You join after 1 more hand")
    # Its notes of the broken table are kept. That hand was dealt before this browser came.
    expect(winner.page.locator('[data-line="late"]')).to_have_js_property("hidden", False)
    expect(winner.page.locator("#proof-alarm")).to_be_hidden()

    loser.button(re.compile("^Re-enter")).click()
    expect(loser.region("Tournament")).to_contain_text(re.compile(r"Your rank \d of 4"))
    assert loser.balance() == "$978.00"


@pytest.mark.parametrize("games", [("NT",), ("PO5/8", "FO/8")])
def test_the_strip_fits_over_nine_seats_with_the_largest_figures(stage, visit, games):
    first, *others = (GAMES[code] for code in games)
    under_way(
        stage,
        crowd("t", 9),
        name="W" * 24,
        starting_chips=1_000_000,
        levels=(Level(12_500, 25_000, 2500, 120), Level(112_500, 225_000, 22_500, 120)),
        break_every=1,
        buy_in=900_00,
        bounty=888_88,
        game=first,
        other_games=tuple(others),
        timing=replace(STILL, idle_seat=None),
    )
    stage.hero = stage.table.play.deal.placement.big_blind
    stage.all_in_to_the_hero()
    name = stage.table.seats[stage.hero].person.name
    stage.open()
    hero = visit(name).sign_in(then=f"/tables/{stage.table_id}")
    expect(hero.button("Fold")).to_be_enabled()
    expect(hero.region("Tournament")).to_contain_text("112.5K/225K")
    assert layout.faults(hero) == {}
    hero.page.set_viewport_size(layout.SCREENS[1])
    assert hero.page.get_by_role("heading", level=1).bounding_box()["y"] >= 0


@pytest.mark.parametrize("other_games", [(), (GAMES["FO/8"],)])
def test_the_add_on_leaves_the_felt_readable_on_a_small_phone(stage, visit, other_games):
    terms = {"starting_chips": 1_000_000, "add_on_chips": 10_000_000, "add_on_price": 88_88}
    terms["other_games"] = other_games
    timing = replace(STILL, idle_seat=None)
    levels = Level(10, 20, 0, 1), Level(20, 40, 0, 1)
    under_way(stage, crowd("t", 9), levels=levels, rebuy_levels=1, timing=timing, **terms)
    name = stage.table.seats[stage.table.turn.seat].person.name
    stage.sql("UPDATE tournaments SET played = 61 WHERE id = 2")
    stage.open()
    hero = visit(name).sign_in(then=f"/tables/{stage.table_id}")
    expect(hero.button(re.compile("^Add on"))).to_be_visible()
    expect(hero.button("Fold")).to_be_enabled()
    assert layout.faults(hero) == {}
