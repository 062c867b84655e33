"""A home game's recurring tournament, from one night to the next."""

import re
from contextlib import suppress
from dataclasses import replace
from datetime import timedelta

import gevent
import pytest

from poker.services.accounts import closing
from poker.services.protection import restrictions
from poker.table.commands import AtTable, Reconfigure
from poker.table.settings import State
from poker.text.refusal import Refusal
from poker.tournament.commands import Start
from tests.live.runners.test_tournaments import play_out, register
from tests.web.client import signed_up, submit, words
from tests.web.guests.party import person_of
from tests.web.series.weeks import PAGE, TUESDAYS, edit, go_to, look, settle, told, waiting
from tests.web.staff.desk import Desk, logged
from tests.web.tournaments.forms import NEW, create, send


class Club:
    """Ada's game has a tournament every Tuesday, and Sam is her guest."""

    def __init__(self, site):
        self.site, self.host = site, signed_up(site, "Ada")
        self.game_id = create(site, self.host, **TUESDAYS).tournament.game_id
        self.book = f"/games/{self.game_id}"
        self.link = re.search(r'(/invite/[^"]+)"', self.host.get("/tournaments/2").text)[1]
        self.guest = site.app.test_client()
        submit(self.guest, self.link, name="Sam", adult="y")
        self.people = person_of(site, self.host), person_of(site, self.guest)

    def enter(self, id):
        register(self.site.live.tournaments.runners[id], *self.people)

    def play(self, id, time):
        go_to(self.site, time)
        [self.site.table_id] = self.site.live.tournaments.runners[id].tables
        self.site.clock.elapsed += 10
        play_out(self.site)
        self.site.table_id = "nl10"
        settle(self.site)

    def end(self):
        submit(self.host, f"{self.book}/end", "/games")
        settle(self.site)

    @property
    def nights(self):
        """Whether each has ended."""
        return [x for (x,) in self.site.sql("SELECT ended_at NOT NULL FROM nights ORDER BY number")]


@pytest.fixture
def club(site):
    return Club(site)


def test_last_week_is_settled_while_next_weeks_waits_and_then_opens_its_own_night(site, club):
    club.enter(2)
    club.play(2, "2030-01-01 20:00")
    club.enter(3)
    club.end()
    assert (club.nights, waiting(site)) == ([1], {3: "2030-01-08 20:00"})
    assert site.sql("SELECT night, amount FROM payments") == [(1, 10_00)]
    book = words(club.guest.get(club.book))
    assert "Every Tuesday at 20:00 London time Next: Tue 8 Jan" in book
    assert "prize pool" not in book
    club.guest.get(f"{club.book}/standings")
    assert site.sql("SELECT number FROM league_nights") == [(1,)]
    assert "for fun" not in words(club.guest.get("/tournaments/3")).lower()
    friend = site.app.test_client()
    assert submit(friend, club.link, name="Kim", adult="y").location == "/tournaments/3"

    site.restart()
    go_to(site, "2030-01-08 19:00")
    look(site)
    club.play(3, "2030-01-08 20:00")
    assert site.live.home_games.find(club.game_id).host == club.people[0]
    assert club.nights == [1, 0]
    nights = site.sql("SELECT night FROM tournaments WHERE series_id ORDER BY id")
    assert (nights, site.faults()) == ([(1,), (2,), (None,)], [])


@pytest.mark.parametrize(
    ("how_often", "not_yet", "then"),
    [("weekly", "2030-01-02 01:00", "2030-01-02 03:00"), ("daily", "", "2030-01-02 19:30")],
)
def test_a_night_that_nobody_ends_is_over_before_the_next(site, club, how_often, not_yet, then):
    edit(club.host, 2, scope="later", how_often=how_often)
    club.enter(2)
    club.play(2, "2030-01-01 20:00")
    if not_yet:
        go_to(site, not_yet)
        look(site)
    assert club.nights == [0]
    go_to(site, then)
    look(site)
    assert (club.nights, list(waiting(site))) == ([1], [3])
    assert site.sql("SELECT night, amount FROM payments") == [(1, 10_00)]


def test_a_game_that_is_abandoned_keeps_its_series_and_its_entrants(site, club):
    edit(club.host, 2, scope="later", starts_at="2030-01-15T20:00")
    club.enter(2)
    go_to(site, "2030-01-09 00:00")
    site.live.home_games.follow_all()
    assert (club.nights, site.live.tournaments.find(2).entrants) == ([1], 2)
    club.play(2, "2030-01-15 20:00")
    assert (club.nights, waiting(site)) == ([1, 0], {3: "2030-01-22 20:00"})


def test_the_host_is_told_why_the_next_has_not_opened_and_it_opens_once_it_can(site, club):
    site.change_settings(home_games=False)
    go_to(site, "2030-01-01 20:00")
    look(site)
    [(name, news)] = told(site)
    assert (name, waiting(site)) == ("Ada", {})
    assert "because this site has turned home games off" in news

    terms = club.people[0].id, restrictions.Kind.BREAK, timedelta(days=10)
    site.write(lambda db: restrictions.impose(db, *terms, site.clock.now()))
    site.change_settings(home_games=True)
    look(site)
    page = words(club.guest.get(PAGE))
    assert "because the game has no host who can open it" in page
    assert "break" not in page
    go_to(site, "2030-01-12 00:00")
    look(site)
    assert waiting(site) == {3: "2030-01-15 20:00"}
    assert not any("has not opened" in news for _, news in told(site))


def test_a_stand_in_has_no_say_in_it_and_the_host_has_the_next_night(site, club):
    ada, sam = club.people
    club.end()
    site.sql(f"UPDATE games SET host_id = {sam.id}, stands_in_for = {ada.id}")
    site.restart()
    assert club.guest.get("/tournaments/2/edit").status_code == 403
    assert club.host.get("/tournaments/2/edit").status_code == 200
    club.enter(2)
    club.play(2, "2030-01-01 20:00")
    assert site.sql("SELECT host_id, stands_in_for, night FROM games") == [(ada.id, None, 2)]


def test_no_more_open_once_the_only_host_has_closed_their_account(site, club):
    club.end()
    site.write(lambda db: closing.close_own(db, club.people[0].id, site.clock.now()))
    go_to(site, "2030-01-01 20:00")
    assert (waiting(site), club.nights) == ({}, [1])
    assert "On hold" in words(club.guest.get(club.book))


def test_a_series_keeps_its_place_among_the_tournaments_and_the_games(site, club):
    more = f"{NEW}?game={club.game_id}"
    ones = [create(site, club.host, more).tournament.id for _ in range(2)]
    assert "There can be 3 tournaments" in words(send(club.host, more))
    club.enter(2)
    club.play(2, "2030-01-01 20:00")
    assert waiting(site) == {5: "2030-01-08 20:00"}
    for id in ones:
        submit(club.host, f"/tournaments/{id}/cancel")
    settle(site)
    club.end()
    site.change_settings(games_per_host=1)
    assert "recurring tournament counts" in words(club.host.get(NEW))
    site.live.home_games.drop_ended()
    submit(club.host, f"{club.book}/reopen", "/games")
    assert club.nights == [1, 0]


def test_only_members_see_it_only_hosts_change_it_and_staff_can_stop_it(site, club):
    assert signed_up(site, "Eve").get(PAGE).status_code == 404
    assert "Tuesday" not in words(signed_up(site, "Fay").get("/tournaments"))
    for path in f"{PAGE}/skip?day=2030-01-08", f"{PAGE}/stop", "/tournaments/2/edit":
        assert club.guest.get(path).status_code == 403
    submit(club.host, f"{PAGE}/skip?day=2030-01-01", is_open="yes")
    assert (waiting(site), logged(site)) == ({3: "2030-01-08 20:00"}, [])

    desk = Desk(site, role="staff")
    assert "Results" not in desk.read(PAGE)
    assert desk.get(f"{PAGE}/skip?day=2030-01-08").status_code == 403
    desk.do(f"{PAGE}/stop", cancel="y")
    assert logged(site) == ["stopped the series <b>Tuesday</b>", "cancelled tournament 3"]
    assert "Staff have stopped the series" in dict(told(site))["Ada"]


@pytest.mark.parametrize(
    ("id", "ends_first", "payments"),
    [(2, True, [(2, 10_00)]), (2, False, [(1, 10_00)]), (3, True, []), (3, False, [(1, 10_00)])],
)
def test_no_prize_misses_the_payments_if_a_game_ends_as_a_tournament_starts(
    site, club, id, ends_first, payments
):
    """The series has tournament 2, and 3 is a single one."""
    if id == 3:
        create(site, club.host, f"{NEW}?game={club.game_id}")
    club.enter(id)
    settle(site)
    game, tournament = site.live.home_games.runners[club.game_id], site.live.tournaments.runners[id]
    closed = replace(game.game.first_table.settings, state=State.CLOSED)
    end = AtTable(closed.id, Reconfigure(closed, site.make_staff(site.sign_up("Olive")).id))

    def ask(runner, command):
        with suppress(Refusal):
            runner.ask(command)

    both = [(game, end), (tournament, Start())][:: 1 if ends_first else -1]
    gevent.joinall([gevent.spawn(ask, *each) for each in both], raise_error=True)
    settle(site)
    if payments:
        club.play(id, "2030-01-01 00:00:30")
        club.end()
    assert tournament.tournament.stage == ("finished" if payments else "cancelled")
    assert (site.sql("SELECT night, amount FROM payments"), site.faults()) == (payments, [])


def test_the_next_dates_controls_show_to_the_host_and_not_to_a_stand_in(site, club):
    ada, sam = club.people
    site.sql(f"UPDATE games SET host_id = {sam.id}, stands_in_for = {ada.id}")
    for browser, may_run in (club.host, True), (club.guest, False):
        assert ("/tournaments/2/cancel" in browser.get("/tournaments/2").text) is may_run
        assert browser.get("/tournaments/2/cancel").status_code == (200 if may_run else 403)


def test_removing_someone_names_each_entry_that_it_ends(site, club):
    club.enter(2)
    go_to(site, "2030-01-01 20:00")
    club.enter(3)
    asked = words(club.host.get(f"{club.book}/players/{club.people[1].id}/remove"))
    assert "are blinded away" in asked
    assert "is refunded" in asked


def test_an_entrant_to_a_skipped_date_is_promised_nothing_from_the_ledger(site, club):
    club.enter(2)
    submit(club.host, f"{PAGE}/skip?day=2030-01-01", is_open="yes")
    assert dict(told(site))["Ada"].endswith("You owe nothing for it.")
