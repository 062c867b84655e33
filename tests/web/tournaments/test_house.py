"""Staff create and run the house's tournaments, and see them in the console."""

from dataclasses import replace
from datetime import UTC, datetime

import pytest

from poker.live.channels.table import Trouble
from poker.rules.actions import Verb
from poker.tournament.commands import Unregister
from poker.tournament.presets import PRESETS
from poker.tournament.state import Stage
from tests.live.runners.test_tournaments import begin, play_out, register
from tests.web.client import words
from tests.web.hands.past import signed_in
from tests.web.staff.desk import Desk, logged
from tests.web.tournaments.forms import NEW, Filled, create, send


@pytest.fixture
def desk(site):
    return Desk(site, role="staff")


def test_the_form_refuses_saying_where_loses_nothing_and_creates_once(site, desk):
    desk.client.set_cookie("zone", "America/New_York")
    typed = Filled(desk.get(NEW)).values | {"start": "time", "starts_at": "2030-07-04T20:00"}
    typed |= {
        "name": "<b>Fourth</b>",
        "payouts": "70 30",
        "levels": "10/20\n5/10",
        "preset": "deep",
    }
    page = desk.client.post(NEW, data=typed)
    assert page.status_code == 422
    assert 'id="levels-note">Level 2: the blinds are lower' in page.text
    kept = Filled(page).values
    assert {name for name in typed if kept[name] != typed[name]} - {"csrf_token"} == {
        *("filled_from", "starting_chips", "minutes", "break_every", "late_levels")
    }

    kept |= {"levels": "10/20\n20/40", "late_levels": ""}
    pages = [desk.client.post(NEW, data=kept) for _ in range(2)]
    assert [each.location for each in pages] == ["/tournaments/2"] * 2
    structure = site.live.tournaments.find(2).structure
    assert (structure.starting_chips, structure.levels[1]) == (10_000, (20, 40, 0, 15))
    with site.live.database.read() as db:
        starts = db.exec_driver_sql("SELECT starts_at FROM tournaments WHERE id = 2").scalar()
    assert datetime.fromisoformat(starts).replace(tzinfo=UTC) == datetime(2030, 7, 5, tzinfo=UTC)
    assert "created tournament 2 <b>Fourth</b>: $10.00 + $1.00, starts" in desk.read("/staff/log")
    copy = create(site, desk.client, f"{NEW}?copy=2", start="full")
    assert copy.tournament.structure == structure

    usual = create(site, desk.client).tournament.structure
    regular = replace(PRESETS["regular"], buy_in=10_00, fee=1_00, most_entrants=9)
    assert usual == replace(regular, name="House Tournament")
    outlook = words(send(desk.client, step="outlook", preset="turbo"))
    assert "About 30 min for 9, as a rule of thumb" in outlook
    assert "1st $45.00 2nd $27.00 3rd $18.00" in outlook
    assert len(site.live.tournaments.runners) == 4


def test_cancelling_pays_what_it_said_and_not_on_terms_that_have_changed(site, desk):
    assert "This ends the series" in desk.read("/tournaments/1/cancel")
    runner = create(site, desk.client, payouts="70 30", late_levels="")
    people = site.sign_up("Ada"), site.sign_up("Bob")
    register(runner, *people)
    path = "/tournaments/2/cancel"
    assert "Ada $11.00 Bob $11.00" in desk.read(path)
    desk.do("/tournaments/2/start")
    assert "It has started since" in desk.refused(path, reason="Storm", has_started="no")
    [site.table_id] = runner.tables
    site.clock.elapsed += 10
    site.settle()
    site.act(Verb.FOLD)
    desk.do("/tournaments/2/pause")
    said = desk.read(path)
    assert "still in gets $6.00" in said
    assert "Give a reason" in desk.refused(path, has_started="yes")
    site.make_staff(people[0])
    assert "Only the operator" in desk.refused(path, reason="Storm", has_started="yes")
    site.make_staff(people[0], "player")
    desk.do(path, reason="Storm", has_started="yes")
    paid = {site.balance(each) - 989_00: each.name for each in people}
    assert f"{paid[10_02]} 3,010 $10.02 {paid[9_98]} 2,990 $9.98" in said
    actions = "created", "started", "paused", "cancelled"
    assert logged(site) == [f"{action} tournament 2" for action in actions]
    assert site.faults() == []


def test_the_console_counts_fees_and_pools_and_never_chips(site, desk):
    register(waiting := site.live.tournaments.runners[1], cy := site.sign_up("Cy"))
    waiting.ask(Unregister(cy.id))
    runner, ada, _ = begin(site)
    site.wait_for_turn()
    overview, table = desk.read("/staff"), f"/staff/tables/{site.table_id}"
    for figure in "$2.00 today", "In prize pools $20.00", "Money held $3,998.00", "0 of 4 tables":
        assert figure in overview
    assert "tourney" not in desk.get("/staff/tables").text
    assert "Duel $10 + $1 No. 2 · 2 entries · Sit-and-go Running" in desk.read("/staff/tournaments")
    assert "$" not in desk.read(table).partition("Console")[2] + desk.read("/staff/hands/1")[200:]
    for action in "edit", "pause", "close", "cash-out":
        assert desk.post(f"{table}/{action}").status_code == 403
    assert " chips" in desk.read(f"/staff/players/{ada.id}")

    assert "Play goes on" in desk.read("/tournaments/2/cancel")
    runner._get_into(Trouble.HALTED)
    assert "Play goes on" not in desk.read("/tournaments/2/cancel")
    assert desk.read("/staff").count("has halted") == 1
    desk.do("/staff/tournaments/2/restart")
    assert logged(site) == ["restarted the halted tournament 2"]
    play_out(site)
    left_open = desk.client.get("/tournaments/2/cancel", headers={"HX-Request": "true"})
    assert "This tournament is over." in desk.read(left_open.headers["HX-Redirect"])
    assert "Duel $11.00" in desk.read(f"/staff/players/{ada.id}/entries")
    assert "only a hand at a house table" in words(desk.get("/staff/hands/1/void"))
    with desk.get("/staff/cashier/entries.csv") as sheet:
        lines = [line.split(",", 5)[5] for line in sheet.text.splitlines()[1:]]
    assert sorted(lines) == [
        f"{line},0.00,0.00"
        for line in ("10.00,1.00,0.00,2,no", "10.00,1.00,20.00,1,no", "5.00,0.50,0.00,,yes")
    ]
    with signed_in(site, "Ada").get("/account/data.json") as data:
        [entry] = data.json["tournament_entries"]
    assert (entry["name"], entry["cost"]) == ("Duel", 11_00)
    assert site.live.tournaments.find(2).stage is Stage.FINISHED


def test_a_reality_check_counts_the_entry_and_not_the_chips(site):
    _, ada, _ = begin(site)
    site.sql(f"INSERT INTO limits (user_id, kind, value) VALUES ({ada.id}, 'reality_check', 5)")
    site.clock.elapsed += 300
    site.keep_time()
    assert site.live.online.parts(ada.id)["reality"] == (5, -11_00)
