"""A night's recap, which is made to be shared, and the list of its hands."""

import json
import re
from dataclasses import replace
from importlib import import_module

from poker.home_game import orders
from poker.operations import home_games
from poker.rules.actions import Verb
from poker.services.home_games import recap
from tests.live.runners.test_tournaments import HEADS_UP, play_out, register
from tests.web.client import signed_up, submit, words
from tests.web.home_games.test_book import finish
from tests.web.home_games.test_currency import CHIPS, count_in
from tests.web.home_games.test_settling import reopen

SUITS = dict(zip("♣♦♥♠", "cdhs", strict=True))


def cards_on(page):
    in_text = re.findall(r"(10|[2-9JQKA])([♣♦♥♠])", page.text)
    drawn = set(re.findall(r'data-card="(..)"', page.text))
    assert drawn == {rank.replace("10", "T") + SUITS[suit] for rank, suit in in_text}
    return drawn


def record(site, number):
    return json.loads(site.sql(f"SELECT record FROM hands WHERE number = {number}")[0][0])


def read(site, night, number):
    with site.live.database.read() as connection:
        return recap.of_night(connection, night.id, number)


def test_it_has_what_the_table_saw_and_not_even_its_readers_own_cards(site, night):
    browsers = night.browser, night.guest(), night.guest("Cy")
    site.sit(night.person("Cy"), 3)
    night.deal()
    site.act(Verb.FOLD)
    site.act(Verb.RAISE, 10_00)
    site.act(Verb.CALL)
    night.order(orders.End())
    site.wait(30)
    hand = record(site, 1)
    shown = [each["cards"] for each in hand["players"] if each["seat"] in hand["shown"]]
    assert len(shown) == 2
    for browser in browsers:
        page = browser.get(f"{night.book}/nights/1/recap")
        assert cards_on(page) == set(" ".join([hand["board"], *shown]).split())
        assert page.text.count("<polyline") == 3


def test_each_night_has_its_own_hands_and_its_graph_ends_at_its_results(site, night):
    sam = night.guest()
    for hands in 2, 1:
        reopen(night)
        night.deal()
        for to in range(1, hands + 1):
            site.act(Verb.RAISE, to * 1_00)
            site.act(Verb.RAISE, 5_00)
            site.act(Verb.FOLD)
        finish(site, night)
    starts = "SELECT after_hand FROM nights"
    as_upgraded = import_module("poker.store.migrations.versions.0030_settling")._EARLIER_HANDS
    assert site.sql(starts) == site.sql(as_upgraded, starts) == [(0,), (2,)]
    for number, hands in (1, [2, 1]), (2, [3]):
        found = read(site, night, number)
        (cash,) = found.chapters
        assert [each.number for each in cash.pots] == hands
        assert cash.moments[-1].stacks == {x.id: net for x, net in found.results.nets.items()}
        ledger = sam.get(f"{night.book}/nights/{number}").text
        listed = sam.get(re.search(r'href="(/hands\?night[^"]*)', ledger)[1]).text
        assert list(map(int, re.findall(r'href="/hands/(\d+)', listed))) == hands
    page = sam.get(f"{night.book}/nights/2/recap")
    assert "Friday, night 2 1. Sam +$1.00 2. Ada −$1.00 Biggest pots • Sam took $2.00" in words(
        page
    )
    assert cards_on(page) == set()
    stranger = signed_up(site, "Bob")
    assert stranger.get(f"{night.book}/nights/1/recap").status_code == 404
    assert "Friday" not in stranger.get(f"/hands?night={night.id}.1").text


def test_a_night_of_chips_on_two_tables_has_one_graph_and_the_next_may_be_in_money(site, night):
    sam, second = night.guest(), f"{night.id}-2"
    for number, fields, paid in (1, CHIPS, "€1.50"), (2, {"counted_in": "money"}, "€3.00"):
        reopen(night)
        assert count_in(night, **fields).text == ""
        night.deal()
        home_games.open_table(site.live, night.id, night.host, 2)
        assert {each.settings.unit for each in site.game.tables.values()} == {site.game.unit}
        for browser, seat in (night.browser, 1), (sam, 2):
            submit(browser, f"/tables/{second}/seats/{seat}", move_stack="y")
        for site.table_id in night.id, second:
            if site.table_id == second:
                site.wait_for_turn()
                night.order(orders.End())
            lose_to_sam(site, 150)
            site.wait(10)
        site.table_id = night.id
        assert f"Ada pays Sam {paid} Sent" in words(night.browser.get(night.book))
        (cash,) = read(site, night, number).chapters
        assert cash.moments[-1] == (2, {night.host.id: -300, night.person("Sam").id: 300})
        assert {each.table.id for each in cash.pots} == {night.id, second}
    remark = "The cash game was played in chips, at 1,000 for €5."
    assert words(sam.get(f"{night.book}/nights/1/recap")).count(remark) == 2  # and as text
    assert site.faults() == []


def lose_to_sam(site, amount):
    """Ada puts that much in before the flop, and folds to a raise."""
    while turn := site.table.turn:
        if site.table.seats[turn.seat].person.name == "Sam":
            has_raised = any(each.verb is Verb.RAISE for each in site.table.play.hand.actions)
            site.act(Verb.RAISE, 3 * amount) if has_raised else site.act(Verb.CALL)
        elif turn.call > amount:
            site.act(Verb.FOLD)
        else:
            site.act(Verb.RAISE, amount)


def test_a_tournament_has_a_graph_of_its_own_chips(site, night):
    night.guest()
    runner = site.open_tournament(replace(HEADS_UP, fee=0), game_id=night.id)
    register(runner, night.host, night.person("Sam"))
    [site.table_id] = runner.tables
    site.clock.elapsed += 10
    site.settle()
    play_out(site)
    (chapter,) = read(site, night, 1).chapters
    assert sorted(chapter.moments[-1].stacks.values()) == [0, 2 * HEADS_UP.starting_chips]
    page = words(night.browser.get(f"{night.book}/nights/1/recap"))
    assert (f"Stacks in {HEADS_UP.name}" in page, "+$10.00" in page) == (True, True)
    assert "/hands/1" in night.browser.get(f"/hands?night={night.id}.1").text


def test_a_free_tournament_names_its_winner_first_and_says_so_while_it_is_not_over(site, night):
    night.guest()
    count_in(night, **CHIPS)
    runner = site.open_tournament(replace(HEADS_UP, buy_in=0, fee=0), game_id=night.id)
    register(runner, night.host, night.person("Sam"))
    [site.table_id], path = runner.tables, f"{night.book}/nights/1/recap"
    assert "Duel is not over, so it is not counted yet." in words(night.browser.get(path))
    site.clock.elapsed += 10
    site.settle()
    play_out(site)
    for winner, loser in ("Ada", "Sam"), ("Sam", "Ada"):
        site.sql(f"UPDATE entries SET place = iif(user_id = {night.person(winner).id}, 1, 2)")
        page = words(night.browser.get(path))
        assert f"1. {winner} €0.00 2. {loser} €0.00 {winner} won Duel" in page
    assert "1,000 for €5" not in page  # which is no rate for a tournament's stacks
