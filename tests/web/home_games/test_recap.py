"""A night's recap, which is made to be shared, and the list of its hands."""

import json
import re
from dataclasses import replace
from importlib import import_module

from poker.home_game import orders
from poker.rules.actions import Verb
from poker.services.home_games import recap
from tests.live.runners.test_tournaments import HEADS_UP, play_out, register
from tests.web.client import signed_up, words
from tests.web.home_games.test_book import finish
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


def test_a_players_line_goes_on_at_another_table(site, night):
    night.guest()
    night.deal()
    for _ in range(2):
        site.act(Verb.FOLD)
    finish(site, night)
    at_one_table = read(site, night, 1).chapters
    site.sql(
        "CREATE TEMP TABLE copy AS SELECT * FROM tables WHERE game_id IS NOT NULL",
        "UPDATE copy SET id = 'second'",
        "INSERT INTO tables SELECT * FROM copy",
        "UPDATE results SET table_id = 'second' WHERE hand_number = 2",
        "UPDATE sittings SET table_id = 'second'",
    )
    assert read(site, night, 1).chapters == at_one_table
    assert at_one_table[0].moments[-1].hands == 2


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
