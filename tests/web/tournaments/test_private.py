"""A private tournament, and the home game that it belongs to."""

import re

import pytest

from poker.live.channels.channel import Viewer
from poker.live.channels.outbox import CloseCode
from poker.rules.actions import Verb
from poker.rules.shuffle import NO_CLIENT_SEED
from poker.services.accounts import guests
from poker.table.commands import ComeBack, GiveClientSeed
from poker.tournament.state import Stage
from tests.live.runners.test_tournaments import play_out, register
from tests.site import Screen
from tests.web.client import signed_up, submit, words
from tests.web.guests.party import code_on, come_back, person_of
from tests.web.staff.desk import Desk
from tests.web.tournaments.forms import NEW, create, send

DAY = 24 * 3600


class Evening:
    """Ada has made a tournament, and with it a game. She and the guest Sam have registered."""

    def __init__(self, site, **terms):
        self.site, self.host = site, signed_up(site, "Ada")
        self.runner = create(site, self.host, late_levels="", **terms)
        self.game_id, self.page = self.runner.tournament.game_id, "/tournaments/2"
        self.book = f"/games/{self.game_id}"
        self.link = re.search(r'(/invite/[^"]+)"', self.host.get(self.page).text)[1]
        self.guest = site.app.test_client()
        assert submit(self.guest, self.link, name="Sam", adult="y").location == self.page
        self.ada, self.sam = person_of(site, self.host), person_of(site, self.guest)
        register(self.runner, self.ada, self.sam)
        self.settle()

    def post(self, browser, path, **fields):
        page = submit(browser, path, "/games", **fields)
        self.settle()
        return page

    def start(self):
        self.post(self.host, f"{self.page}/start")
        [self.site.table_id] = self.runner.tables
        self.site.clock.elapsed += 10
        self.site.settle()
        self.site.wait_for_turn()

    def settle(self):
        self.site.live.tables[self.game_id].stir()
        for _ in range(3):
            self.site.settle()

    @property
    def stage(self):
        return self.site.live.tournaments.find(2).stage


@pytest.fixture
def evening(site):
    return Evening(site)


def test_the_night_is_settled_in_the_games_book_once_the_pool_is_paid(site, evening):
    assert evening.guest.get(f"{NEW}?game={evening.game_id}").status_code == 403
    assert evening.post(evening.guest, f"{evening.page}/start").status_code == 403
    assert "has a tournament open" in words(evening.post(evening.host, f"{evening.book}/end"))
    evening.start()
    book = words(evening.guest.get(evening.book))
    assert "$20.00 is in a prize pool" in book
    assert "Total $20.00 $0.00 $20.00 $0.00" in book
    csv = f"{evening.book}/nights/1.csv"
    assert evening.host.get(csv).text.count(",1000,0,1000,0") == 2

    play_out(site)
    evening.settle()
    assert re.search(r"\w+ pays \w+ \$10.00", words(evening.guest.get(evening.book)))
    assert ",1000,2000,0,1000" in evening.host.get(csv).text
    assert (site.balance(evening.ada), site.faults()) == (1000_00, [])
    assert evening.post(evening.host, f"{evening.book}/end").status_code == 200
    assert create(site, evening.host, f"{NEW}?copy=2").tournament.game_id == evening.game_id
    assert site.sql("SELECT night FROM tournaments WHERE game_id NOT NULL") == [(1,), (2,)]


def test_a_pause_does_not_hang_on_the_host_and_the_game_is_not_abandoned(site, evening):
    evening.start()
    site.live.online.join(at_home := Viewer(Screen(), evening.ada.id))
    for is_away, wait in (False, 3600), (True, 300):
        if is_away:
            site.live.online.leave(at_home)
        evening.post(evening.host, f"{evening.page}/pause")
        for passing, stage in (wait - 1, Stage.PAUSED), (1, Stage.RUNNING):
            site.clock.elapsed += passing
            evening.post(evening.guest, f"{evening.page}/resume")
            assert evening.stage is stage
    evening.post(evening.host, f"{evening.page}/pause")
    site.restart()
    for _ in range(2):
        evening.settle()
        site.clock.elapsed += 8 * DAY
    evening.settle()
    desk = Desk(site)
    assert "tournament under way" in desk.refused(f"/staff/tables/{evening.game_id}/close")
    assert desk.post("/staff/tournaments/2/resume").status_code == 403
    desk.do("/staff/tournaments/2/cancel", reason="Stale", has_started="yes")
    assert (evening.stage, site.faults()) == (Stage.CANCELLED, [])


def test_an_abandoned_game_cancels_what_is_still_filling(site, evening):
    site.clock.elapsed += 8 * DAY
    evening.settle()
    assert evening.stage is Stage.CANCELLED
    site.sql("DELETE FROM sign_ins")
    site.live.database.write(lambda db: guests.sweep(db, site.clock.now()))
    assert site.sql("SELECT name FROM users WHERE role = 'guest'") == [("Sam",)]
    assert site.faults() == []


def test_a_removed_member_is_refunded_or_blinded_away(site, evening):
    submit(cy := site.app.test_client(), evening.link, name="Cy", adult="y")
    register(evening.runner, person := person_of(site, cy))
    evening.post(evening.host, f"{evening.book}/players/{person.id}/remove")
    assert evening.runner.tournament.entrants == 2
    evening.start()
    screen = site.watch(evening.sam)
    evening.post(evening.host, f"{evening.book}/players/{evening.sam.id}/remove")
    assert screen.closed_with is CloseCode.SIGNED_OUT
    for path in evening.page, f"/tables/{site.table_id}":
        assert evening.guest.get(path).status_code == 404
    for _ in range(4):
        site.act(Verb.RAISE, site.wait_for_turn().raise_to.most)
        site.wait(10)
    assert site.table.seat_of(evening.sam.id).stack < 3000
    assert (evening.runner.trouble, site.faults()) == (None, [])


def test_someone_who_is_let_back_in_is_called_to_their_tournament_seat(site, evening):
    evening.start()
    table = f"/tables/{site.table_id}"
    player = f"{evening.book}/players/{evening.sam.id}"
    evening.post(evening.host, f"{player}/remove")
    assert f"{player}/readmit" in evening.host.get(evening.page).text
    evening.post(evening.host, f"{player}/readmit")
    assert "the host removed you" not in words(evening.guest.get(table))
    assert f'href="{table}"' in evening.guest.get("/games").text
    site.runner.ask(ComeBack(evening.sam.id))
    assert not site.table.seat_of(evening.sam.id).sitting_out


def test_a_reclaimed_name_does_not_get_the_cards_already_dealt(site, evening):
    evening.start()
    table, card = f"/tables/{site.table_id}", r"of (spades|hearts|clubs|diamonds)"
    site.runner.ask(GiveClientSeed(evening.sam.id, "old browser"))
    assert re.search(card, evening.guest.get(table).text)
    submit(new := site.app.test_client(), evening.link, name="Sam", adult="y", claim="y")
    assert "says that they are Sam" in words(evening.host.get(f"{evening.page}/manage"))
    assert evening.post(evening.guest, f"{evening.page}/hosting", do="approve-claim", claim=1)
    assert new.get("/claim/state").json == {"state": "pending"}
    evening.post(evening.host, f"{evening.page}/hosting", do="approve-claim", claim=1)
    assert submit(new, "/claim").location == evening.page
    assert not re.search(card, new.get(table).text)
    site.restart()
    assert site.table.seat_of(evening.sam.id).client_seed == NO_CLIENT_SEED
    assert site.table.running.reclaimed == (site.table.seat_of(evening.sam.id).number,)


def test_the_operators_switches_stop_entries_and_new_ones(site, evening):
    site.sit(evening.sam, 1, table=evening.game_id)
    evening.post(evening.guest, f"{evening.page}/unregister")
    for switch, refusal in ("guests", "does not take guests"), ("home_games", "games off"):
        site.change_settings(**{switch: False})
        evening.post(evening.guest, f"{evening.page}/register", request="a" * 24)
        assert refusal in words(evening.guest.get(evening.page))
    assert "turned off" in words(evening.host.get(f"{NEW}?game={evening.game_id}"))
    assert send(evening.host).status_code != 303


def test_signing_out_as_a_guest_says_what_becomes_of_the_entry(site, evening):
    def warning():
        return words(submit(evening.guest, "/logout", "/games"))

    assert "You stay registered for" in warning()
    evening.start()
    said = warning()
    assert ("your blinds are still paid" in said, "cashed out" in said) == (True, False)
    code = code_on(submit(evening.guest, "/logout", "/games"))
    submit(evening.guest, "/logout", "/games", sure="y")
    assert site.table.seat_of(evening.sam.id).sitting_out
    assert come_back(evening.guest, "Sam", code).location == evening.page
    site.runner.ask(ComeBack(evening.sam.id))
    site.act(Verb.FOLD)
    site.wait_for_turn()
    assert not site.table.seat_of(evening.sam.id).sitting_out


def test_staff_are_marked_in_the_houses_tournaments_and_not_among_friends(site):
    host = signed_up(site, "Ada")
    create(site, host)
    site.make_staff(person_of(site, host))
    for page in "/tournaments/1", "/tournaments/2":
        submit(host, f"{page}/register", page)
    entrants = [site.live.tournaments.find(id).entries.values() for id in (1, 2)]
    assert [[entry.is_staff for entry in each] for each in entrants] == [[True], [False]]
    assert "Entrants Ada" in words(host.get("/tournaments/2"))
