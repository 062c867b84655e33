"""What players and watchers see of tournaments."""

import json
import re
from dataclasses import replace
from datetime import timedelta
from types import SimpleNamespace

from poker.cli.main import main
from poker.home_game import orders
from poker.live.channels.channel import Viewer
from poker.live.channels.outbox import CloseCode
from poker.operations import messages
from poker.rules.actions import Verb
from poker.services.tournaments import loading
from poker.table.commands import ComeBack, SitOut
from poker.table.reasons import Reason
from poker.tournament.commands import Cancel, Pause, Resume
from poker.tournament.structure import Level
from tests.live.runners.test_tournaments import HEADS_UP, START, begin, play_out, register
from tests.site import Screen
from tests.web.client import HANDSHAKE, hidden_fields, signed_up, submit, words
from tests.web.guests.party import Party, person_of

CASH_WORDS = "Sit here|waiting list|Add chips|Leave table|cashed out|Wait for big blind|Staff have"


def duel(site):
    browsers = signed_up(site, "Ada"), signed_up(site, "Bob")
    runner, ada, _ = begin(site, *(person_of(site, each) for each in browsers))
    return runner, ada, *browsers


def watching(board, person_id=0):
    board.join(viewer := Viewer(Screen(), person_id))
    viewer.line.messages.clear()
    return viewer.line


def text(screen):
    return words(SimpleNamespace(text=screen.text))


def test_registering_pays_once_shows_on_other_pages_and_can_be_undone(site):
    starts_at = site.clock.now() + timedelta(hours=2)
    site.open_tournament(HEADS_UP, starts_at=starts_at)
    browser = signed_up(site)
    ada, form = person_of(site, browser), hidden_fields(browser.get("/tournaments/2"))
    for _ in range(2):
        page = browser.post("/tournaments/2/register", data=form, follow_redirects=True)
        assert "You are registered." in words(page)
    assert site.balance(ada) == START - 11_00
    assert "registered for Duel. It starts on 1 Jan 2030, 02:00" in words(browser.get("/rules"))

    submit(browser, "/tournaments/1/register", "/tournaments/1")
    said = words(browser.get("/rules"))
    assert "registered for Six-Player Turbo." in said
    assert "You are registered for one more." in said
    submit(browser, "/tournaments/1/unregister", "/tournaments/1")
    submit(browser, "/tournaments/2/unregister", "/tournaments/2")
    page = browser.post("/tournaments/2/register", data=form, follow_redirects=True)
    assert "already been sent" in words(page)
    assert browser.post("/tournaments/2/register", data=form | {"request": "x"}).status_code == 400
    assert site.balance(ada) == START
    assert "Tournament fee refunded" in words(browser.get("/account/transactions"))


def test_a_private_one_is_the_same_as_none_to_all_but_its_games_members(site):
    party = Party(site)
    sam, outsider = party.guest("Sam"), signed_up(site, "Eve")
    runner = site.open_tournament(replace(HEADS_UP, name="Ours", fee=0), game_id=party.id)
    register(runner, party.host, party.person("Sam"))
    [site.table_id] = runner.tables
    messages.say(site.live, site.table_id, party.person("Sam"), "hello")
    table = f"/tables/{site.table_id}"
    for path in ("/tournaments/2", table, f"/hands/last/{site.table_id}"):
        assert (sam.get(path).status_code, outsider.get(path).status_code) == (200, 404), path
    for path in ("/tournaments/2/ws", f"{table}/ws"):
        assert outsider.get(path, headers=HANDSHAKE).status_code == 404
    assert submit(outsider, "/tournaments/2/register", "/tournaments/1").status_code == 404
    assert sam.get("/tournaments/1").status_code == 403

    def lists_it(path):
        return ["Ours" in words(each.get(path)) for each in (sam, outsider, site.app.test_client())]

    assert lists_it("/tournaments") == [True, False, False]
    site.wait(10)
    play_out(site)
    site.wait(15)
    assert lists_it("/tournaments") == lists_it("/fairness") == [True, False, False]
    assert (sam.get(table).location, outsider.get(table).status_code) == ("/tournaments/2", 404)

    site.live.online.join(viewer := Viewer(Screen(), party.person("Sam").id))
    party.order(orders.Remove(party.person("Sam")))
    assert (viewer.line.closed_with, sam.get("/tournaments/2").status_code) == (
        CloseCode.RESTART,
        404,
    )


def test_the_page_sends_only_what_changed_and_draws_the_long_list_once_for_all(site):
    runner, hall = site.live.tournaments.runners[1], site.live.tournament_pages
    ada, board, lobby = site.sign_up("Ada"), hall.page(1), hall.lobby()
    own, other, in_lobby = watching(board, ada.id), watching(board), watching(lobby)
    hall.refresh()
    assert own.messages == other.messages == in_lobby.messages == []
    register(runner, ada, site.sign_up("Bob"))
    drawn = hall._render_once.cache_info().misses
    hall.refresh()
    assert hall._render_once.cache_info().misses == drawn + 1
    assert ["Unregister" in each.text for each in (own, other)] == [True, False]
    assert ("Ada Bob" in text(other), 'id="levels"' in other.text) == (True, False)
    assert "2 of 6" in text(in_lobby)


def test_a_table_shows_nothing_of_the_cash_game_and_says_why_it_is_not_dealing(site):
    levels = Level(10, 20, 0, 1), Level(20, 40, 5, 1)
    structure = replace(HEADS_UP, seats=3, levels=levels, break_every=1)
    runner, browser = site.open_tournament(structure), signed_up(site)
    register(runner, ada := person_of(site, browser), site.sign_up("Bob"))
    [site.table_id], watcher = runner.tables, signed_up(site, "Eve")

    def shown():
        pages = [words(each.get(f"/tables/{site.table_id}")) for each in (browser, watcher)]
        assert not re.search(CASH_WORDS, " ".join(pages))
        return pages[0]

    assert "First hand in 0:10" in shown()
    screen = site.watch(ada)
    site.wait(10)
    site.wait_for_turn()
    assert "Break, then 20/40 +5 ante Your rank 1 of 2 To the money 1 place" in shown()
    runner.ask(Pause())
    site.act(Verb.FOLD)
    site.wait(5)
    assert "The tournament is paused" in shown()
    runner.ask(Resume())
    site.live.enforcement.stand_up(ada.id, Reason.SIGNED_OUT)
    assert "sitting out, because you signed out. Your blinds are still paid" in shown()
    site.runner.ask(ComeBack(ada.id))
    assert "signed out" not in shown()
    site.runner.ask(SitOut(ada.id))
    site.wait(120)
    assert "On a break. Play goes on in" in shown()
    assert screen.text.count('id="edition"') == 1


def test_a_place_is_told_after_the_showdown_and_a_table_that_is_gone_leads_on(site):
    _, ada, browser, _ = duel(site)
    table, board = f"/tables/{site.table_id}", site.live.tournament_pages.table(2, site.table_id)
    screen, at_table = watching(board, ada.id), site.watch(ada)
    while site.table.seats:
        if turn := site.table.turn:
            site.act(*((Verb.RAISE, turn.raise_to.most) if turn.raise_to else (turn.call_verb,)))
        else:
            site.wait(1)
    site.live.tournament_pages.refresh()
    assert not re.search("You won|You finished", screen.text + at_table.text)
    site.wait(15)
    site.live.tournament_pages.refresh()
    has_won = site.balance(ada) > START
    assert ("You won! $20.00" if has_won else "You finished 2nd of 2.") in text(screen)
    assert browser.get(table).location == "/tournaments/2"
    site.live.tournaments.drop_ended()
    assert browser.get(table).location == "/tournaments/2"
    assert f"Won by {'Ada' if has_won else 'Bob'}" in words(browser.get("/tournaments"))


def test_a_cancelled_one_shows_each_share_and_the_list_has_pages(site):
    runner, _, browser, _ = duel(site)
    runner.ask(Cancel("it is late"))
    page = words(browser.get("/tournaments/2"))
    assert "The tournament was cancelled. $10.00 went to your balance." in page
    assert re.search(r"Reason: it is late ?\. Those still in", page)
    with site.live.database.read() as connection:
        assert loading.load(connection, 2, site.clock.instant()).cancelled_because == "it is late"
    assert "Still in Ada $10.00 Still in Bob $10.00" in page
    for _ in range(25):
        site.open_tournament(HEADS_UP).ask(Cancel("a mistake"))
    assert 'href="/tournaments?before=3"' in browser.get("/tournaments").text
    assert "2 entries · $20 in prizes" in words(browser.get("/tournaments?before=3"))
    assert browser.get("/tournaments?before=x").status_code == 400


def test_its_hands_are_in_chips_out_of_cash_results_and_can_be_verified(site, tmp_path):
    *_, browser, _ = duel(site)
    play_out(site)
    site.wait(15)
    hand, listed = browser.get("/hands/1"), browser.get("/hands")
    assert '<a href="/tournaments/2">Duel</a>, level 1' in hand.text
    assert ("Pot 3,000" in words(hand), "Pot 3,000" in words(listed)) == (True, True)
    assert "Tournament hands are played for chips" in words(browser.get("/hands/results"))
    assert "Tournament #2, 10+1" in browser.get("/hands.txt").text
    assert '_unit = "chips"' in browser.get("/hands/1.phh").text
    (file := tmp_path / "1.json").write_text(browser.get("/hands/1.json").text)
    assert (json.loads(file.read_text())["unit"], main(["verify", str(file)])) == ("chips", 0)


def test_a_player_with_several_registrations_can_find_them_all(site):
    for name, days in ("Sunday", 5), ("Friday", 3), ("Not hers", 4):
        starts_at = site.clock.now() + timedelta(days=days)
        site.open_tournament(replace(HEADS_UP, name=name), starts_at=starts_at)
    ada = signed_up(site)
    submit(ada, "/tournaments/2/register", "/tournaments/2")
    assert 'class="call-back" href="/tournaments/2"' in ada.get("/rules").text
    for id in 1, 3:
        submit(ada, f"/tournaments/{id}/register", f"/tournaments/{id}")
    assert 'class="call-back" href="/tournaments"' in ada.get("/rules").text
    own = "Six-Player Turbo When full Friday Fri 4 Jan, 00:00 UTC Sunday Sun 6 Jan, 00:00 UTC"
    assert f"Your registrations {own} In your" in words(ada.get("/tournaments"))
    assert "Your registrations" not in words(signed_up(site, "Bob").get("/tournaments"))
