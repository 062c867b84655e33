"""Five cards, two halves, two boards and a game that changes, on a phone."""

import re
from dataclasses import replace
from itertools import count
from unittest.mock import patch

import pytest
from playwright.sync_api import expect

from poker.rules.actions import Verb
from poker.rules.games import GAMES
from poker.rules.shuffle import sha256
from poker.services.tables import stored_tables
from poker.table.dealing.seven_deuce import is_seven_deuce
from poker.table.settings import Extras
from poker.table.state import Phase
from tests.browser.core import test_accessibility as axe
from tests.browser.scenes import LONG, STILL, TO_THE_END, crowd
from tests.browser.tables.test_layout import BLINDS, SCREENS, faults
from tests.browser.visitor import DESKTOP, PHONE
from tests.table.felt import Felt

FIVE_HI_LO = GAMES["PO5/8"]
TWO_BOARDS = Extras(bomb_ante=5000_00, bomb_every=1, double_board=True, rabbit_hunt=True)
NOTE_FLIGHTS = """new MutationObserver((changes) => {
    const pile = changes.flatMap((it) => [...it.addedNodes]).find((it) => it.matches(".pile"));
    if (pile && document.querySelector(".seven-deuce")) document.body.dataset.flown = "pile";
}).observe(document.querySelector(".flights"), { childList: true })"""
TIGHTEST = [PHONE, SCREENS[1], DESKTOP]


def up_to_the_last_call(stage):
    """Everyone is all-in but one, whose name this returns."""
    while sum(player.has_chips for player in stage.table.play.hand.players) > 1:
        turn = stage.wait_for_turn()
        stage.act(
            Verb.RAISE if turn.call or not stage.table.play.hand.board else Verb.BET,
            turn.raise_to.most,
        ) if turn.raise_to else stage.act(Verb.CALL)
    return stage.table.seats[stage.wait_for_turn().seat].person.name


def bet_round_to_the_last(stage):
    """On the flop, with everyone else's bet out. Returns who is left to call."""
    while not stage.table.play.hand.board:
        stage.act(stage.wait_for_turn().call_verb)
    stage.act(Verb.BET, stage.wait_for_turn().raise_to.least)
    for _ in range(len(stage.table.seats) - 2):
        stage.act(Verb.CALL)
    return stage.table.seats[stage.wait_for_turn().seat].person.name


@pytest.mark.parametrize(("seats", "boards"), [(2, 2), (6, 1), (8, 2), (9, 1)])
def test_five_cards_and_both_halves_fit(stage, visit, seats, boards):
    options = {"game": FIVE_HI_LO} | ({"extras": TWO_BOARDS} if boards == 2 else {})
    stage.deal("flop", crowd("f", seats), BLINDS, **options)
    on_flop = bet_round_to_the_last(stage)
    stage.deal("end", crowd("e", seats), BLINDS, TO_THE_END, **options)
    at_end, number = up_to_the_last_call(stage), stage.table.play.deal.number
    stage.open()

    hero = visit(on_flop).return_to("flop")
    expect(hero.card_images("Your cards")).to_have_count(5)
    expect(hero.region("Your cards")).to_contain_text(
        re.compile("1st: .*(Low|No low).* 2nd: " if boards == 2 else "Low|No low")
    )
    assert faults(hero, SCREENS) == {}
    hero = visit(at_end).return_to("end")
    hero.call()
    expect(hero.page.locator(".taken-by")).to_have_count(boards)
    assert faults(hero, SCREENS) == {}
    if seats == 8:
        hero.page.goto(f"/hands/{number}")
        hero.page.get_by_role("slider").press("End")
        expect(hero.page.locator(".taken-by")).to_have_count(boards)
        expect(hero.page.locator(".board .lit.low").first).to_be_visible()
        hero.page.set_viewport_size(PHONE)
        assert hero.page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
        hero.page.goto("/hands")
        expect(hero.page.get_by_role("link", name=f"Hand {number}")).to_contain_text("5-card Hi-Lo")


def test_a_pick_takes_two_taps_and_nobody_can_miss_the_change(stage, visit):
    extras = Extras(other_games=tuple(GAMES)[1:], dealers_choice=True, hands_per_game=2)
    timing = replace(
        STILL, results_after_folds=0, before_hand=0, after_deal=0, to_read_a_new_game=LONG
    )
    stage.deal("t", {"Ada": 1000, "Bob": 1000}, (5, 10), timing, extras=extras)
    stage.open()
    ada, bob = visit("Ada").return_to("t"), visit("Bob").return_to("t")
    expect(bob.region("Game in play")).to_contain_text("Ada picks 1 hand to go")
    assert faults(ada, TIGHTEST) == {}
    ada.page.set_viewport_size(PHONE)
    ada.button(re.compile("^Pick a game")).click()
    ada.button("Fold").click(trial=True)
    assert axe.faults(ada) == []
    ada.button(re.compile("^Pot-Limit Hold")).click()
    ada.button(re.compile("^Your pick: PL Hold")).click()
    ada.button(re.compile("^Short deck")).click()
    expect(ada.button(re.compile("^Your pick: Short deck"))).to_be_visible()
    expect(bob.region("Game in play")).not_to_contain_text("Short deck")

    ada.fold()
    for each in (ada, bob):
        expect(each.region("Game in play")).to_contain_text("Next: Short deck No card under a six")
        expect(each.page.get_by_role("heading", level=1)).to_contain_text("NL Hold’em")
    assert faults(bob, TIGHTEST) == {}
    ada.fold()  # after a restart, a cash table's button starts afresh
    news = ada.region("Table").get_by_role("link", name=re.compile("^Short deck No card under"))
    expect(news).to_have_attribute("href", "/rules#game-ns")
    expect(news).to_have_attribute("target", "_blank")
    expect(ada.page.get_by_role("heading", level=1)).to_contain_text("Short deck")
    assert faults(ada, TIGHTEST) == {}

    ada.page.set_viewport_size(PHONE)
    ada.button("Help").click()
    kinds = ada.page.locator(".ranks li:visible b")
    expect(kinds.nth(3)).to_have_text("Flush")
    expect(kinds).to_have_count(10)
    expect(ada.page.locator(".ranks [data-card^='5']:visible")).to_have_count(0)


def test_both_rabbits_are_hunted_and_one_of_five_cards_is_shown(stage, visit):
    timing = replace(STILL, results_after_folds=LONG)
    stage.deal("t", crowd("r", 8), BLINDS, timing, extras=TWO_BOARDS, game=FIVE_HI_LO)
    stage.act(Verb.BET, 1000_00)
    for _ in range(6):
        stage.act(Verb.FOLD)
    name = stage.table.seats[stage.wait_for_turn().seat].person.name
    stage.open()
    hero, other = (
        visit(name).return_to("t"),
        visit(next(x for x in crowd("r", 8) if x != name)).return_to("t"),
    )
    hero.button("Help").click()
    expect(hero.page.locator(".ranks li:visible b").last).to_have_text("Low")
    hero.button("Close").click()
    hero.fold()
    hero.button("Rabbit hunt").click()
    for board in ("Board", "Second board"):
        expect(other.region(board).locator(".rabbit")).to_have_count(2)
    hero.button("Show one").click()
    assert faults(hero, TIGHTEST) == {}
    hero.button(f"Show {hero.cards('Your cards')[4]}").click()
    expect(other.page.locator(".shown [data-card]")).to_have_count(1)
    assert faults(other, TIGHTEST) == {}


def test_nine_hands_odds_fit_and_so_does_the_news_of_a_bomb_pot(stage, visit):
    stage.deal("odds", crowd("o", 9), BLINDS, game=FIVE_HI_LO)
    last = up_to_the_last_call(stage)
    extras = Extras(bomb_ante=5000_00, bomb_every=2, double_board=True, bomb_game="PO/8")
    timing = replace(STILL, results_after_folds=0, to_read_a_new_game=LONG)
    stage.deal("bomb", crowd("b", 10), BLINDS, timing, extras=extras)
    for _ in range(8):
        stage.act(Verb.FOLD)
    folder = stage.table.seats[stage.wait_for_turn().seat].person.name
    stage.open()

    hero = visit(last).return_to("odds")
    hero.call()
    expect(hero.page.get_by_text(re.compile(r"\d% share"))).to_have_count(9)
    assert faults(hero, TIGHTEST) == {}
    hero = visit(folder).return_to("bomb")
    expect(hero.region("Game in play")).to_contain_text("Next: PL Omaha Hi-Lo, two boards")
    assert faults(hero, TIGHTEST) == {}
    hero.fold()
    expect(hero.region("Table")).to_contain_text("PL Omaha Hi-Lo, two boards")
    assert faults(hero, TIGHTEST) == {}


def test_only_the_winner_with_seven_deuce_is_told_to_show_and_all_see_it_paid(stage, visit):
    def big_blinds_cards(seed):
        felt = Felt(1000, 1000, seed=sha256(f"t{seed}")).until(Phase.DECISION)
        return felt.table.play.hand.player(2).hole

    seed = next(seed for seed in count() if is_seven_deuce(big_blinds_cards(seed)))
    timing, extras = replace(STILL, results_after_folds=LONG), Extras(seven_deuce=50)
    with patch.object(stored_tables, "check_settings"):  # the stage sets only house tables
        stage.deal("t", {"Ada": 1000, "Bob": 1000}, (5, 10), timing, seed=seed, extras=extras)
    stage.open()
    ada = visit("Ada", reduced_motion="no-preference").return_to("t")
    bob = visit("Bob").return_to("t")
    expect(bob.region("Your cards")).to_contain_text("Win and show: $0.50 each")
    ada.fold()
    expect(ada.button("Show cards")).to_be_visible()
    expect(bob.button("Show cards to collect $0.50")).to_be_visible()
    assert faults(bob, TIGHTEST) == {}
    ada.page.evaluate(NOTE_FLIGHTS)
    bob.button("Show cards to collect $0.50").click()
    expect(ada.region("Table")).to_contain_text("Seven-deuce: Bob collects $0.50")
    expect(ada.page.locator("body")).to_have_attribute("data-flown", "pile")


def test_the_other_games_styles_come_only_when_they_are_needed(stage, visit):
    stage.deal("plain", {"Cy": 1000, "Di": 1000}, (5, 10))
    stage.deal("t", {"Ada": 1000, "Bob": 1000}, (5, 10), game=FIVE_HI_LO)
    stage.open()
    ada = visit("Ada").return_to("t")
    styles = ada.page.locator("link[href*=more-games]")
    expect(styles).to_have_count(1)
    styles.evaluate("link => link.remove()")  # as on a page that began with Hold'em
    ada.call()
    expect(ada.region("Game in play")).to_have_css("display", "flex")
    ada.page.goto("/tables/plain")
    expect(ada.button("Chat")).to_be_visible()
    expect(styles).to_have_count(0)


def test_a_full_rotation_fits_with_hints_and_lists_its_order(stage, visit):
    extras = Extras(other_games=("FO/8", "NS"), hands_per_game=1)
    stage.deal("t", crowd("m", 9), BLINDS, extras=extras, game=FIVE_HI_LO)
    name = bet_round_to_the_last(stage)
    stage.sql("""UPDATE users SET preferences = '{"hints": true}'""")
    stage.open()
    hero = visit(name).return_to("t")
    expect(hero.page.get_by_role("note", name="Hints")).to_contain_text("Flop")
    assert faults(hero, TIGHTEST[::-1]) == {}
    hero.button("Next: Limit Omaha Hi-Lo").click()
    games = hero.page.get_by_role("list", name="Games").get_by_role("listitem")
    expect(games).to_contain_text(["Five-card Omaha Hi-Lo Now", "Omaha Hi-Lo Next", "Short deck"])
