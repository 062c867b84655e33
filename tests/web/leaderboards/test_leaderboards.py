"""Of four players the square root gives 20, 14, 12 and 10 points; of five, 22, 16, 13, 11, 10."""

from datetime import timedelta

import pytest
from flask import render_template

from poker.services.accounts import closing
from poker.tournament.commands import Start
from tests.live.runners.test_tournaments import play_out, register
from tests.services.restore.club import write
from tests.tournament.hall import TURBO
from tests.web.client import signed_up, submit
from tests.web.guests.party import Party
from tests.web.leaderboards.club import NOW, Club
from tests.web.staff.desk import Desk, logged
from tests.web.tournaments.forms import Filled

FOUR = "Ada Bob Cy Di"
MONTHS, NEW = "/staff/leaderboards/months", "/staff/leaderboards/new"


@pytest.fixture
def club(site):
    return Club(site)


@pytest.fixture
def desk(site, club):
    return Desk(site, role="staff")


def filled(desk, path, **changes):
    """None unticks a box."""
    values = Filled(desk.get(path)).values | changes
    return {name: value for name, value in values.items() if value is not None}


def save(desk, path, **changes):
    return desk.do(path, **filled(desk, path, **changes))


def test_a_tournament_that_is_really_played_counts_once_it_has_finished(site, club):
    runner = site.open_tournament(TURBO, starts_at=site.clock.now() + timedelta(hours=1))
    register(runner, *map(site.sign_up, ("Bob", "Cy", "Di", "Ed")))
    runner.ask(Start())
    [site.table_id] = runner.tables
    assert "0 tournaments counted · 1 still in play" in club.read()
    play_out(site)
    [(winner,)] = site.sql(
        "SELECT name FROM entries JOIN users u ON u.id = user_id WHERE place = 1"
    )
    assert (club.lines()[0], len(club.lines())) == (f"1 {winner} 20 1 1", 4)


def test_points_add_up_equal_ones_share_a_rank_and_no_money_shows(club):
    club.played(FOUR)
    club.played("Bob Ada Di Cy*")
    assert club.lines() == ["1 Ada 34 2 1", "1 Bob 34 2 1", "3 Cy Staff 22 2 0", "3 Di 22 2 0"]
    page = club.read()
    assert "You are 1st of 4, with 34 points." in page
    assert "Of 9 players, the winner gets 30, the second 21 and the last 10." in page
    assert "midnight, UTC time" in page
    assert "777" not in page


@pytest.mark.parametrize(
    ("order", "lines"),
    [
        ("Ada Bob Ada Ada Cy Bob Di", "1 Ada 20 1 1, 2 Bob 14 1 0, 3 Cy 12 1 0, 4 Di 10 1 0"),
        ("Ada=Bob Cy Di", "1 Ada 20 1 1, 1 Bob 20 1 1, 3 Cy 12 1 0, 4 Di 10 1 0"),
        ("Bob Ada! Cy Di Ada", "1 Bob 20 1 1, 2 Cy 12 1 0, 3 Di 10 1 0"),
        ("Ada Bob Cy Ada Bob Cy", ""),
    ],
    ids=["re-entries", "a deal", "a disqualification", "too few players"],
)
def test_one_tournament(club, order, lines):
    club.played(order)
    assert ", ".join(club.lines()) == lines


def test_what_a_month_leaves_out(site, club, desk):
    club.played(FOUR, stage="cancelled")
    club.played(FOUR, starts_at=None, buy_in=0)
    club.played("Bob Ada Cy Di", starts_at=None)
    club.played("Ada Bob")
    refunded = club.played("Cy Ada Bob Di Ed", buy_in=0)
    site.sql(
        f"UPDATE entries SET is_refunded = 1, place = NULL WHERE place = 5 "
        f"AND tournament_id = {refunded}"
    )
    assert club.lines()[0] == "1 Cy 20 1 1"
    assert "1 tournament counted · 1 had fewer than 4 players" in club.read()
    assert "1st of 2 players Too few players" in club.read()
    save(desk, MONTHS, counts_sit_and_gos="y")
    assert club.lines()[0] == "1 Bob 32 2 1"
    save(desk, MONTHS, counts_free=None)
    assert club.lines()[0] == "1 Bob 20 1 1"
    site.sql("""INSERT INTO site_settings VALUES ('play_money_until', '"2030-02-06T00:00Z"')""")
    assert club.lines() == []


def test_only_the_best_results_count_if_staff_say_so(club, desk):
    for order in (FOUR, "Bob Cy Di Ada", "Cy Bob Ada Di"):
        club.played(order)
    save(desk, MONTHS, best_of="2", formula="top_six")
    assert club.lines() == ["1 Bob 17 3 1", "1 Cy 17 3 1", "3 Ada 15 3 1", "4 Di 8 3 0"]
    assert "4th of 4 players 3, not in your best 2" in club.read()


def test_new_rules_leave_past_months_alone_and_no_tournament_between_two(site, club, desk):
    club.played(FOUR, "2030-01-31 23:59")
    club.played("Bob Ada Cy Di", "2030-02-01 00:00")
    save(desk, MONTHS, zone="America/New_York", formula="outlasted")
    club.played("Bob Ada Cy Di", "2030-03-01 04:59")
    club.played("Cy Ada Bob Di", "2030-03-01 05:00")
    site.clock.elapsed += 9 * 86400 + 3600  # it is March in UTC only
    assert "February 2030" in club.read()
    assert "begins at midnight, UTC time, and ends at midnight, America/New York" in club.read()
    site.clock.elapsed += 86400
    firsts = [club.lines(f"/leaderboards?month=2030-0{month}")[0] for month in (1, 2, 3)]
    assert firsts == ["1 Ada 20 1 1", "1 Bob 8 2 2", "1 Cy 4 1 1"]
    assert logged(site) == ["changed the monthly leaderboard"]
    statuses = {"month=2030-04": 404, "month=2030-13": 400, "month=0001-01": 400, "page=x": 400}
    assert {x: club.ada.get(f"/leaderboards?{x}").status_code for x in statuses} == statuses


def test_opting_out_closes_the_gap_on_every_board_and_can_be_undone(site, club, desk):
    series = club.series("Tuesday")
    club.played("Bob Ada Cy Di", series_id=series)
    save(desk, NEW, name="Winter", first_day="2030-01-01")
    left = submit(club.ada, "/account/leaderboards/leave", "/account", **{"from": "/account"})
    assert "Put me back on the leaderboards" in club.read(left.location)
    for path in ("/leaderboards", "/leaderboards/1", f"/leaderboards/series/{series}"):
        assert club.lines(path, desk.client) == ["1 Bob 20 1 1", "2 Cy 12 1 0", "3 Di 10 1 0"]
        assert "Ada" not in desk.get(path).text
        assert "You would be 2nd , with 14 points. Only you can see this." in club.read(path)
    back = submit(club.ada, "/account/leaderboards/rejoin", "/account", **{"from": "//a.test"})
    assert back.location == "/leaderboards"
    write(site, closing.close_own, club.id_of("Bob"))
    assert club.lines(client=desk.client) == ["1 Ada 14 1 0", "2 Cy 12 1 0", "3 Di 10 1 0"]


def test_ones_own_line_is_a_tap_away_on_a_long_board(club):
    club.played(" ".join([*(f"P{number}" for number in range(54)), "Ada"]))
    assert len(club.lines()) == 50
    club.played("P53 P52 P51 P50")
    club.played("P49 P48 P47 P46")
    club.played(" ".join(f"P{number}" for number in range(46)))
    assert 'href="/leaderboards?page=2#you"' in club.ada.get("/leaderboards").text
    assert 'id="you"' in club.ada.get("/leaderboards?page=2").text
    assert club.lines("/leaderboards?page=9")[-1] == "55 Ada 10 1 0"


def test_a_named_series_counts_what_was_chosen_between_its_dates(site, club, desk):
    tuesday, friday = club.series("Tuesday"), club.series("Friday")
    club.played(FOUR, "2030-01-09 23:30", series_id=tuesday)  # the 10th in Berlin
    club.played(FOUR, "2030-02-10 23:30", series_id=tuesday)  # and the 11th
    club.played("Di Cy Bob Ada", series_id=friday)
    final, _ = club.played("Ada Bob Cy Di Ed", name="Final"), club.played("Ed Di Cy Bob Ada")
    plan = {"name": "<b>Winter</b>", "first_day": "2030-01-10", "last_day": "2030-02-10"}
    save(desk, NEW, **plan, zone="Europe/Berlin", series_ids=tuesday, tournament_ids=final)
    assert club.lines("/leaderboards/1")[0] == "1 Ada 42 2 2"
    assert "<b>Winter" not in club.ada.get("/leaderboards/1").text
    assert "<b>Winter</b> Over" in club.read()

    edit = "/staff/leaderboards/1/edit"
    stale = filled(desk, edit, series_ids=friday)
    save(desk, edit, series_ids=None, tournament_ids=None)
    assert "4 tournaments counted" in club.read("/leaderboards/1")
    assert "Recurring events is now 0 events" in desk.refused(edit, **stale)
    assert "This cannot be undone" in desk.read("/staff/leaderboards/1/delete")
    desk.do("/staff/leaderboards/1/delete")
    assert club.ada.get("/leaderboards/1").status_code == 404
    assert [each.split()[0] for each in logged(site)] == ["created", "edited", "deleted"]


def test_a_series_form_says_what_is_wrong_and_keeps_what_was_typed(site, club, desk):
    early = club.played(FOUR, "2030-01-01 20:00", name="Early")
    save(desk, NEW, name="Winter")
    for changes, why in (
        ({"name": " "}, "Give it a name"),
        ({"name": "WINTER"}, "already a series called Winter"),
        ({"last_day": "2030-02-19"}, "The last day is before the first"),
        ({"last_day": "9999-12-31"}, "Give a date"),
        ({"first_day": "soon"}, "Give a date"),
        ({"least_players": "1"}, "from 2 to 200"),
        ({"best_of": "²"}, "from 1 to 999"),
        ({"tournament_ids": str(early)}, "Early does not start between those dates"),
    ):
        typed = filled(desk, NEW, **{"name": "Spring"} | changes)
        assert why in desk.refused(NEW, **typed)
        kept = Filled(desk.post(NEW, **typed)).values
        assert {name: kept[name].strip() for name in changes} == {
            name: value.strip() for name, value in changes.items()
        }
    for odd in ({"series_ids": "x"}, {"tournament_ids": "1"}, {"formula": "x"}, {"zone": "x"}):
        desk.refused(NEW, **filled(desk, NEW, name="Spring", **odd))
    assert site.sql("SELECT name FROM named_series") == [("Winter",)]


def excerpt(site, client, series_id):
    with client:
        client.get("/terms")
        return render_template("leaderboards/of_series.html", series_id=series_id)


def test_a_recurring_events_board_is_for_players_and_a_private_ones_for_its_members(site):
    site.clock.start = NOW
    party = Party(site)
    club = Club(site, party.browser)
    guest, outsider = party.guest(), signed_up(site, "Out")
    public, private = club.series("Tuesday"), club.series("Ours", party.id)
    club.played("Bob Ada Cy Di", "2030-01-01 20:00", series_id=public)
    club.played(FOUR, series_id=private, game_id=party.id)
    assert club.lines() == []
    assert "Ours" not in club.read()
    assert "You are <b>2nd</b> of 4" in excerpt(site, club.ada, public)
    assert "Bob" not in excerpt(site, site.app.test_client(), public)
    assert excerpt(site, guest, public).strip() == excerpt(site, outsider, private).strip() == ""
    assert f"{party.book}/standings" in excerpt(site, guest, private)
    path = f"/leaderboards/series/{private}"
    assert club.ada.get(path).location == f"{party.book}/standings#points"
    assert outsider.get(path).status_code == 404
