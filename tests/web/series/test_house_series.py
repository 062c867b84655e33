"""The house's recurring tournaments."""

import sqlite3

import pytest

from tests.live.runners.test_tournaments import play_out, register
from tests.web.client import signed_up, submit, words
from tests.web.series.weeks import PAGE, TUESDAYS, go_to, look, settle, told, waiting
from tests.web.staff.desk import Desk, logged
from tests.web.tournaments.forms import Filled, create, send


@pytest.fixture
def desk(site):
    return Desk(site, role="staff")


def test_the_next_opens_as_one_starts_and_only_once_whatever_restarts(site, desk):
    runner = create(site, desk.client, **TUESDAYS)
    assert "every Tuesday at 20:00 London time, from 2030-01-01 20:00" in desk.read("/staff/log")
    register(runner, site.sign_up("Ada"), site.sign_up("Bob"))
    look(site)
    assert waiting(site) == {2: "2030-01-01 20:00"}
    go_to(site, "2030-01-01 20:00")
    assert waiting(site) == {3: "2030-01-08 20:00"}
    assert site.live.tournaments.find(3).structure == runner.tournament.structure

    site.restart()
    look(site)
    assert waiting(site) == {3: "2030-01-08 20:00"}
    with pytest.raises(sqlite3.IntegrityError):
        site.sql("UPDATE tournaments SET series_day = '2030-01-01' WHERE id = 3")
    [site.table_id] = site.live.tournaments.runners[2].tables
    go_to(site, "2030-01-01 20:02")
    play_out(site)
    page = signed_up(site, "Cy").get(PAGE)
    assert "<b>Tuesday</b>" not in page.text
    assert "Won by" in words(page)
    assert "2 entries · $20 in prizes" in words(page)
    assert "Skip" not in words(page)
    assert (waiting(site), site.faults()) == ({3: "2030-01-08 20:00"}, [])


def test_months_of_downtime_leave_no_backlog_and_the_time_follows_the_clocks(site, desk):
    ada = site.sign_up("Ada")
    register(create(site, desk.client, **TUESDAYS, weekdays=["1", "4"]), ada)
    site.close()
    site.clock.elapsed += 86 * 24 * 3600
    site.open()
    go_to(site, "2030-03-28 00:02")
    assert (waiting(site), site.balance(ada)) == ({3: "2030-03-29 20:00"}, 1000_00)
    go_to(site, "2030-03-29 20:00")
    assert waiting(site) == {4: "2030-04-02 19:00"}
    assert "Cancelled: too few registered" in words(signed_up(site, "Cy").get(PAGE))


def test_a_clock_that_was_a_year_ahead_loses_no_later_date(site, desk):
    create(site, desk.client, **TUESDAYS)
    start = site.clock.start
    site.clock.start = start.replace(year=2031)
    settle(site)
    site.clock.start = start
    look(site)
    assert waiting(site) == {3: "2031-01-07 20:00", 4: "2030-01-08 20:00"}


def test_a_date_is_skipped_and_put_back_whether_or_not_it_is_open(site, desk):
    ada = site.sign_up("Ada")
    register(create(site, desk.client, **TUESDAYS), ada)
    assert "That date is skipped" in desk.do(f"{PAGE}/skip?day=2030-01-08")
    first = f"{PAGE}/skip?day=2030-01-01"
    assert "It has 1 entrant" in desk.read(first)
    assert "has opened since" in desk.refused(first, is_open="no")
    assert desk.do(first, is_open="yes").count("Skipped") == 2
    assert (waiting(site), site.balance(ada)) == ({3: "2030-01-15 20:00"}, 1000_00)
    assert "this date is skipped" in told(site)[0][1]

    for _ in range(2):
        desk.do(f"{PAGE}/put-back", day="2030-01-01")
    assert waiting(site) == {3: "2030-01-15 20:00", 4: "2030-01-01 20:00"}
    desk.do(f"{PAGE}/put-back", day="2030-01-08")
    assert len(waiting(site)) == 2
    go_to(site, "2030-01-01 20:00")
    assert waiting(site) == {3: "2030-01-15 20:00", 5: "2030-01-08 20:00"}
    for day in "2030-01-01", "2030-01-09", "9999-12-31":
        assert "not one of its coming dates" in desk.do(f"{PAGE}/put-back", day=day)
        assert "not one of its coming dates" in desk.do(f"{PAGE}/skip?day={day}")
    assert [each.split()[0] for each in logged(site)] == [
        *("created", "skipped", "cancelled", "put", "put")
    ]


@pytest.mark.parametrize("also", [{}, {"cancel": "y"}])
def test_a_stopped_series_opens_no_more(site, desk, also):
    create(site, desk.client, **TUESDAYS | {"how_often": "daily"})
    assert "Every day at 20:00 London time" in words(site.app.test_client().get("/tournaments"))
    assert submit(signed_up(site, "Ada"), f"{PAGE}/stop", "/account").status_code == 403
    assert "no more dates will open" in desk.do(f"{PAGE}/stop", **also)
    assert len(waiting(site)) == (0 if also else 1)
    go_to(site, "2030-01-01 20:00")
    look(site)
    assert waiting(site) == {}
    assert logged(site)[1] == "stopped the series <b>Tuesday</b>"


def test_the_form_refuses_days_that_leave_out_the_start_and_a_sit_and_go_ignores_them(site, desk):
    page = send(desk.client, **TUESDAYS, weekdays=["3"])
    assert "It starts on a Tuesday. Choose that day too" in words(page)
    assert (page.status_code, Filled(page).values["weekdays"]) == (422, "3")
    for wrong in {"weekdays": ["9"]}, {"weekdays": ["x"]}, {"how_often": "hourly"}:
        assert send(desk.client, **TUESDAYS | wrong).status_code == 422
    create(site, desk.client, **TUESDAYS | {"start": "full"})
    assert site.sql("SELECT count(*) FROM series") == [(0,)]


def test_unfinished_ones_do_not_pile_up_and_staff_are_told_once(site, desk):
    runner = create(site, desk.client, **TUESDAYS)
    for id in 2, 3, 4:
        runner = site.live.tournaments.runners[id]
        register(runner, site.sign_up(f"Ada{id}"), site.sign_up(f"Bob{id}"))
        desk.do(f"/tournaments/{id}/start")
        settle(site)
    look(site)
    [(name, news)] = told(site)
    assert (name, waiting(site)) == ("Olive", {})
    assert "because 3 earlier ones have not finished" in news
    desk.do("/tournaments/2/cancel", reason="Stuck", has_started="yes")
    assert waiting(site) == {5: "2030-01-22 20:00"}
    assert "Olive" not in dict(told(site))


def test_a_failure_in_opening_the_next_stops_neither_this_one_nor_its_prizes(site, desk, caplog):
    register(runner := create(site, desk.client, **TUESDAYS), *map(site.sign_up, ("Ada", "Bob")))
    site.sql(
        "CREATE TRIGGER broken BEFORE INSERT ON accounts WHEN new.kind = 'pool'"
        " BEGIN SELECT raise(ABORT, 'broken'); END"
    )
    go_to(site, "2030-01-01 20:00")
    [site.table_id] = runner.tables
    go_to(site, "2030-01-01 20:00:10")
    play_out(site)
    assert (runner.tournament.stage, waiting(site)) == ("finished", {})
    assert "Series 1 cannot open its next date" in caplog.text
    site.sql("DROP TRIGGER broken")
    look(site)
    assert (waiting(site), site.faults()) == ({3: "2030-01-08 20:00"}, [])


def test_its_page_gives_its_prize_terms_and_folds_the_later_dates_unless_one_is_skipped(site, desk):
    create(site, desk.client, **TUESDAYS | {"how_often": "daily"}, guarantee="100", bounty="5")
    assert "$10 + $1 · $100 guaranteed · Bounties" in desk.read(PAGE)
    shown, _, folded = desk.get(PAGE).text.partition('<details class="later-dates">')
    assert (shown.count("/skip?"), "/skip?day=2030-01-12" in folded) == (4, True)
    desk.do(f"{PAGE}/skip?day=2030-01-12", day="2030-01-12")
    assert '<details class="later-dates" open>' in desk.get(PAGE).text
