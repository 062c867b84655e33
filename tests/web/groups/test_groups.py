"""Groups, and the tables and tournaments that are kept for them."""

import re
from dataclasses import replace
from datetime import timedelta

import pytest

from poker.cli.main import main
from poker.live.channels.channel import Viewer
from poker.operations import cash_nights
from poker.operations.staff import cash_nights as announcing
from poker.operations.staff import house_tables, players
from poker.operations.tournaments import playing, reminders
from poker.rules.actions import Verb
from poker.services.cash_nights import attendance, nights
from poker.services.leaderboards import board
from poker.services.leaderboards.scope import Scope, Scoring
from poker.services.protection import restrictions
from poker.services.recurrence import DAY, Recurrence
from poker.services.reminders import asking, giving
from poker.services.staff.roles import Role
from poker.services.tournaments import opening
from poker.table.commands import JoinWaitingList
from poker.table.settings import State
from poker.text.refusal import Refusal
from poker.tournament.presets import HOUSE_SIT_AND_GO
from tests.site import Screen
from tests.web.client import HANDSHAKE, submit, words
from tests.web.members.lists import bring
from tests.web.staff.desk import Desk, logged
from tests.web.tournaments.forms import create, send

EDIT = "/staff/tables/nl10/edit"


def kept_event(club, **changes):
    return replace(HOUSE_SIT_AND_GO, name="Inner Circle", group_id=club.id, **changes)


def register(club, name, id):
    return submit(club.browsers[name], f"/tournaments/{id}/register", f"/tournaments/{id}")


def test_a_club_without_groups_is_not_asked_about_them(site):
    desk = Desk(site)
    assert "Groups" not in desk.read(f"/staff/players/{desk.id}")
    for is_asked in (False, True):
        for path in (EDIT, "/tournaments/new"):
            assert ("Who may play" in desk.read(path)) == is_asked
        desk.post("/staff/groups", name="Regulars")
    assert "Who may play" not in desk.read("/tournaments/new?private")
    assert "Another group has that name" in desk.refused("/staff/groups", name="regulars")


def test_pasted_names_are_added_and_those_not_found_are_named(club):
    page = club.desk.refused(club.page, names="cy, ADA\r\n<Nobody>\tOlive;;")
    assert "2 members are added. No open account has these names: <Nobody>." in page
    assert "4 members" in page
    assert "at most 500" in club.desk.refused(club.page, names="a," * 501)
    club.remove(club.cy)
    assert "Cy is in Regulars" in club.desk.do(f"{club.page}/members/{club.cy.id}/add")


def test_an_outsider_can_neither_find_nor_watch_nor_sit_at_its_table(site, club):
    lobby = Viewer(Screen())
    site.live.lobby.join(lobby)
    assert send(club.desk.client, EDIT, group=club.id).status_code == 303
    assert "kept Violet for the group Regulars" in logged(site)
    assert re.search('id="table-nl10"[^>]* hidden', lobby.line.messages[-1])
    lobby.line.messages.clear()
    site.sit(club.ada, 1)
    site.live.lobby.join(lobby)
    site.live.lobby.names.join(lobby)
    assert not re.search("nl10|Ada", lobby.line.text)

    assert club.who_sees("Violet", "/") == ["Ada", "Bob"]
    assert club.who_sees("Violet", "/login?next=/tables/nl10") == []
    cy = club.browsers["Cy"]
    assert "only for the members of Regulars" in words(cy.get("/tables/nl10"))
    assert cy.get("/tables/nl10/ws", headers=HANDSHAKE).status_code == 403
    assert "nl10" not in cy.get("/play").location
    assert "nl10" in club.browsers["Bob"].get("/play").location
    assert club.desk.get("/tables/nl10").status_code == 200
    for outsider in (club.cy, club.cy._replace(id=club.desk.id)):
        with pytest.raises(Refusal, match="only for the members"):
            site.sit(outsider, 2)
    site.sit(club.cy, 1, 30_00, table="nl50")
    assert site.live.company.view(site.live.tables["nl50"].table, club.cy.id).other is None


def test_a_removed_member_finishes_the_hand_and_is_then_out(site, club):
    club.keep_table()
    site.sit(club.ada, 1)
    site.sit(club.bob, 2)
    site.wait_for_turn()
    screen = site.watch(club.bob)
    club.remove(club.bob)
    assert site.table.running
    assert site.table.seat_of(club.bob.id)
    assert not screen.closed_with
    assert club.browsers["Bob"].get("/tables/nl10").status_code == 200
    site.act(Verb.FOLD)
    site.wait(10)
    site.live.groups.see_outsiders_out()
    assert site.table.seat_of(club.bob.id) is None
    assert screen.closed_with
    assert "a group that you are not in" in words(club.browsers["Bob"].get("/"))
    assert not site.faults()


def test_the_deal_itself_stands_up_an_outsider_whom_nothing_else_did(site, club):
    club.keep_table()
    site.sit(club.ada, 1)
    site.sql(f"UPDATE group_members SET removed_at = added_at WHERE user_id = {club.ada.id}")
    site.sit(club.bob, 2)
    site.wait(5)
    assert [seat.person for seat in site.table.seats.values()] == [club.bob]
    assert site.sql("SELECT count(*) FROM hands") == [(0,)]


def test_a_removed_member_leaves_the_waiting_list(site, club):
    house_tables.change(site.live, club.desk.id, "nl10", lambda x: replace(x, seat_count=2))
    club.keep_table()
    club.desk.do(club.page, names="Cy")
    site.sit(club.ada, 1)
    site.sit(club.bob, 2)
    site.runner.ask(JoinWaitingList(club.cy))
    club.remove(club.cy)
    assert site.table.waiting_list == ()


def test_neither_deleting_a_group_nor_an_old_form_opens_its_table(site, club):
    club.keep_table()
    assert "These are for this group: Violet" in club.desk.refused(f"{club.page}/delete")
    house_tables.set_state(site.live, club.desk.id, "nl10", State.CLOSED)
    club.desk.do(f"{club.page}/delete")
    assert send(club.desk.client, EDIT, name="Lilac").status_code == 303
    assert send(club.desk.client, EDIT, group=None, name="Mauve").status_code == 303
    assert send(club.desk.client, EDIT, group="99").status_code == 422
    house_tables.set_state(site.live, club.desk.id, "nl10", State.OPEN)
    site.restart()
    assert (site.table.settings.name, site.table.settings.group_id) == ("Mauve", club.id)
    with pytest.raises(Refusal):
        site.sit(club.ada, 1)


def test_the_command_adds_a_table_for_a_group(site, club, capsys):
    site.close()
    add = ["table", "add", "back", "--name=Back", "--seats=6", "--blinds=1/2", "--instance"]
    assert main([*add, str(site.instance.folder), "--group", "Nobody"]) != 0
    assert main([*add, str(site.instance.folder), "--group", "regulars"]) == 0
    assert "No group is called Nobody" in capsys.readouterr().err
    site.restart()
    assert site.live.tables["back"].table.settings.group_id == club.id


def test_a_cash_night_is_for_whom_its_table_is(site, club):
    club.keep_table()
    when = Recurrence.starting(site.clock.now() + DAY, "UTC", is_weekly=True)
    announcing.announce(site.live, club.desk.id, nights.Plan("Late Game", when, "nl10"))
    for path in ("/", "/cash-nights/1", "/cash-nights/1.ics"):
        assert club.who_sees("Late Game", path) == ["Ada", "Bob"]
    assert not site.live.cash_nights.for_players.public
    with pytest.raises(Refusal):
        cash_nights.join(site.live, club.cy.id, 1, when.first_day)
    for each in (club.ada, club.bob):
        cash_nights.join(site.live, each.id, 1, when.first_day)
    club.remove(club.bob)
    with site.live.database.read() as db:
        coming = attendance.by_day(db, nights.find(db, 1), site.clock.now())
    assert coming == {when.first_day: [club.ada]}


def test_a_series_is_hidden_and_a_removed_member_is_refunded_and_not_reminded(site, club):
    now = site.clock.now()
    weekly = Recurrence.starting(now + DAY, "UTC", is_weekly=True)
    id = site.write(lambda db: opening.create_series(db, kept_event(club), now, weekly))
    page = f"/tournaments/{id}"
    for path in ("/", "/tournaments", page, f"{page}.ics", "/series/1", "/leaderboards"):
        assert club.who_sees("Inner Circle", path) == ["Ada", "Bob"], path
    assert club.browsers["Cy"].get(f"{page}/ws", headers=HANDSHAKE).status_code == 403
    with pytest.raises(Refusal, match="only for the members"):
        playing.register(site.live, id, club.cy, "a" * 24, None)

    for each in (club.ada, club.bob):
        register(club, each.name, id)
        reminders.ask(site.live, each.id, id, asking.Wish(15, False, "UTC"))
    club.remove(club.bob)
    assert (site.balance(club.ada), site.balance(club.bob)) == (994_50, 1000_00)
    due = site.write(lambda db: giving.give(db, now + DAY - timedelta(minutes=5)))
    assert [each.player for each in due] == ["Ada"]

    club.desk.do(f"/series/1/skip?day={weekly.first_day}", is_open="yes")
    assert site.sql("SELECT group_id FROM tournaments WHERE series_id = 1") == [(club.id,)] * 2
    assert club.who_sees(f'href="{page}"', "/tournaments") == ["Ada"]


def test_keeping_a_tournament_for_a_group_refunds_the_others(site, club):
    id = create(site, club.desk.client).tournament.id
    register(club, "Ada", id)
    register(club, "Cy", id)
    assert send(club.desk.client, f"/tournaments/{id}/edit", group=club.id).status_code == 303
    assert (site.balance(club.ada), site.balance(club.cy)) == (989_00, 1000_00)


def test_a_sit_and_go_repeats_for_its_group_and_whoever_is_in_it_plays_on(site, club):
    runner = site.open_tournament(kept_event(club, most_entrants=2, least_entrants=2), repeats=True)
    id = runner.tournament.id
    register(club, "Ada", id)
    table = register(club, "Bob", id).location
    assert runner.tournament.is_under_way
    assert site.sql(f"SELECT group_id FROM tournaments WHERE id > {id}") == [(club.id,)]
    club.remove(club.bob)
    statuses = [each.get(table).status_code for each in club.browsers.values()]
    assert statuses == [200, 200, 403]

    every = Scope(Scoring(), counts_sit_and_gos=True)
    with site.live.database.read() as db:
        assert board.read(db, every, club.ada.id).in_play == 0
        assert board.read(db, every._replace(tournament_ids=(id,)), club.ada.id).in_play == 1


def test_an_import_can_add_its_new_members_to_a_group(site, club):
    assert "has been deleted" in words(bring(club.desk.client, "Name\nDee\nEli", group="9"))
    assert "2 members are imported" in words(bring(club.desk.client, "Name\nDee\nEli", group="1"))
    assert re.search("4 members Ada .* Bob .* Dee .* Eli", club.desk.read(club.page))
    ((eli,),) = site.sql("SELECT id FROM users WHERE name = 'Eli'")
    assert site.live.groups.of(eli) == {club.id}


def test_the_rules_name_its_table_only_to_its_members(site, club):
    club.keep_table()
    for path in ("/rules", "/learn"):
        assert club.who_sees("Violet", path) == ["Ada", "Bob"]
    site.sql(f"UPDATE tables SET group_id = {club.id}")
    site.restart()
    rules = words(site.app.test_client().get("/rules"))
    assert "A members’ table" in rules
    assert not re.search("Violet|Duel", rules)


@pytest.mark.parametrize("loses_it_by", ["dismissal", "break"])
def test_staff_watch_only_while_they_have_their_role(site, club, loses_it_by):
    club.keep_table()
    mo = site.make_staff(site.sign_up("Mo"), "moderator")
    at_table, in_lobby = site.watch(mo), Screen()
    site.live.lobby.of_group[club.id].join(Viewer(in_lobby, mo.id))
    site.live.groups.see_outsiders_out()
    assert (at_table.closed_with, in_lobby.closed_with) == (None, None)
    if loses_it_by == "dismissal":
        players.set_role(site.live, None, mo.id, Role.CASHIER)
    else:
        now = site.clock.now()
        site.write(lambda db: restrictions.impose(db, mo.id, restrictions.Kind.BREAK, DAY, now))
    site.live.groups.see_outsiders_out()
    assert at_table.closed_with
    assert in_lobby.closed_with
