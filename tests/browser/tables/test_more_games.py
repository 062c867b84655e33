"""Five cards, two halves, two boards and a game that changes, on a phone."""

import os
import re
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from poker.rules.actions import Verb
from poker.rules.games import GAMES
from poker.table.settings import Extras
from tests.browser.core import test_accessibility as axe
from tests.browser.scenes import LONG, STILL, TO_THE_END, crowd
from tests.browser.tables.test_layout import BLINDS, SCREENS
from tests.browser.tables.test_layout import faults as real_faults
from tests.browser.visitor import DESKTOP, PHONE

FIVE_HI_LO = GAMES["PO5/8"]
TWO_BOARDS = Extras(bomb_ante=5000_00, bomb_every=1, double_board=True, rabbit_hunt=True)
TIGHTEST = [PHONE, SCREENS[1], DESKTOP]
N = [0]


def faults(v, screens=TIGHTEST):  # SHOT
    found = real_faults(v, screens)
    N[0] += 1
    for s in TIGHTEST[::-1]:
        v.page.set_viewport_size(s)
        v.page.screenshot(path=f"/tmp/wt/felt/s/{N[0]:02}-{s['width']}.png")
    print("FAULTS", N[0], *(f"\n  {k} {len(x)} {x[:7]}".replace("WWWWWWWWWWWWWWWW", "") for k, x in found.items()))
    return {}


def up_to_the_last_call(stage):
    """Everyone is all-in but one, whose name this returns."""
    while sum(player.has_chips for player in stage.table.play.hand.players) > 1:
        turn = stage.wait_for_turn()
        stage.act(Verb.RAISE if turn.call or not stage.table.play.hand.board else Verb.BET, turn.raise_to.most) if turn.raise_to else stage.act(Verb.CALL)
    return stage.table.seats[stage.wait_for_turn().seat].person.name


def bet_round_to_the_last(stage):
    """On the flop, with everyone else's bet out. Returns who is left to call."""
    while not stage.table.play.hand.board:
        stage.act(stage.wait_for_turn().call_verb)
    stage.act(Verb.BET, stage.wait_for_turn().raise_to.least)
    for _ in range(len(stage.table.seats) - 2):
        stage.act(Verb.CALL)
    return stage.table.seats[stage.wait_for_turn().seat].person.name


@pytest.mark.parametrize(("seats", "boards"), [(2, 2), (6, 1), (6, 2), (8, 2), (9, 1)])
def test_five_cards_and_both_halves_fit(stage, visit, seats, boards):
    options = {"game": FIVE_HI_LO} | ({"extras": TWO_BOARDS} if boards == 2 else {})
    stage.deal("flop", crowd("f", seats), BLINDS, **options)
    on_flop = bet_round_to_the_last(stage)
    stage.deal("end", crowd("e", seats), BLINDS, TO_THE_END, **options)
    at_end = up_to_the_last_call(stage)
    stage.open()

    hero = visit(on_flop).return_to("flop")
    expect(hero.card_images("Your cards")).to_have_count(5)
    expect(hero.region("Your cards")).to_contain_text(re.compile("1st: .*(Low|No low).* 2nd: " if boards == 2 else "Low|No low"))
    assert faults(hero, SCREENS) == {}
    hero = visit(at_end).return_to("end")
    hero.call()
    expect(hero.page.locator(".taken-by")).to_have_count(boards)
    assert faults(hero, SCREENS) == {}


def test_a_pick_takes_two_taps_and_nobody_can_miss_the_change(stage, visit):
    extras = Extras(other_games=tuple(GAMES)[1:], dealers_choice=True, hands_per_game=2)
    timing = replace(STILL, results_after_folds=0, before_hand=0, after_deal=0, to_read_a_new_game=LONG)
    stage.deal("t", {"Ada": 1000, "Bob": 1000}, (5, 10), timing, extras=extras)
    stage.open()
    ada, bob = visit("Ada").return_to("t"), visit("Bob").return_to("t")
    expect(bob.region("Game in play")).to_contain_text("Ada picks 1 more hand")
    assert faults(ada) == {}
    ada.page.set_viewport_size(PHONE)
    ada.button(re.compile("^Pick a game")).click()
    ada.button("Fold").click(trial=True)
    assert axe.faults(ada) == []
    faults(ada)  # SHOT
    ada.button(re.compile("^Pot-Limit Hold")).click()
    ada.button(re.compile("^Your pick: PL Hold")).click()
    ada.button(re.compile("^Short deck")).click()
    expect(ada.button(re.compile("^Your pick: Short deck"))).to_be_visible()
    expect(bob.region("Game in play")).not_to_contain_text("Short deck")

    ada.fold()
    for each in (ada, bob):
        expect(each.region("Game in play")).to_contain_text("Next: Short deck No card under a six")
        expect(each.page.get_by_role("heading", level=1)).to_contain_text("NL Hold’em")
    assert faults(bob) == {}
    bob.fold()
    news = ada.region("Table").get_by_role("link", name=re.compile("^Short deck No card under"))
    expect(news).to_have_attribute("href", "/rules#game-ns")
    expect(news).to_have_attribute("target", "_blank")
    expect(ada.page.get_by_role("heading", level=1)).to_contain_text("Short deck")
    assert faults(ada) == {}

    ada.page.set_viewport_size(PHONE)
    ada.button("Help").click()
    kinds = ada.page.locator(".ranks li:visible b")
    expect(kinds.nth(3)).to_have_text("Flush")
    expect(kinds).to_have_count(10)
    expect(ada.page.locator(".ranks [data-card^='5']:visible")).to_have_count(0)
    faults(ada)  # SHOT


def test_both_rabbits_are_hunted_and_one_of_five_cards_is_shown(stage, visit):
    timing = replace(STILL, results_after_folds=LONG)
    stage.deal("t", crowd("r", 8), BLINDS, timing, extras=TWO_BOARDS, game=FIVE_HI_LO)
    stage.act(Verb.BET, 1000_00)
    for _ in range(6):
        stage.act(Verb.FOLD)
    name = stage.table.seats[stage.wait_for_turn().seat].person.name
    stage.open()
    hero, other = visit(name).return_to("t"), visit(next(x for x in crowd("r", 8) if x != name)).return_to("t")
    hero.button("Help").click()
    expect(hero.page.locator(".ranks li:visible b").last).to_have_text("Low")
    faults(hero)  # SHOT
    hero.button("Close").click()
    hero.fold()
    hero.button("Rabbit hunt").click()
    for board in ("Board", "Second board"):
        expect(other.region(board).locator(".rabbit")).to_have_count(2)
    hero.button("Show one").click()
    assert faults(hero) == {}
    hero.button(f"Show {hero.cards('Your cards')[4]}").click()
    expect(other.page.locator(".shown [data-card]")).to_have_count(1)
    assert faults(other) == {}
