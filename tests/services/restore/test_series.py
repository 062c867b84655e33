from dataclasses import replace
from datetime import datetime, timedelta

import pytest

from poker.services.recurrence import Recurrence
from poker.services.tournaments import opening
from poker.tournament.commands import Cancel, Start
from tests.live.runners.test_tournaments import HEADS_UP, play_out, register
from tests.services.restore.club import restored
from tests.web.series.weeks import PAGE, TUESDAYS, look, waiting
from tests.web.staff.desk import Desk
from tests.web.tournaments.forms import create


def test_a_restore_cancels_the_date_in_play_and_leaves_the_next_open_once(site, command):
    now = site.clock.now()
    when = Recurrence.starting(now + timedelta(hours=2), "UTC", is_weekly=True)
    id = site.write(lambda db: opening.create_series(db, HEADS_UP, now, when))
    register(runner := site.live.tournaments.runners[id], site.sign_up("Ada"), site.sign_up("Bob"))
    runner.ask(Start())
    next_week = waiting(site)
    assert command("backup")[0] == 0
    restored(site, command)
    look(site)
    assert site.live.tournaments.find(id).is_over
    assert (len(next_week), waiting(site), site.faults()) == (1, next_week, [])


class Daily:
    """A guaranteed series, in a backup. Its dates are counted from 0, which is tournament 2."""

    def __init__(self, site, command):
        self.site, self.command, self.desk = site, command, Desk(site, role="staff")
        self.first = site.clock.now().date() + timedelta(2)
        when = {"starts_at": f"{self.first}T12:00", "how_often": "daily", "guarantee": "100"}
        self.runner = create(site, self.desk.client, **TUESDAYS | when)
        register(self.runner, site.sign_up("Ada"), site.sign_up("Bob"))
        command("backup")

    def skip(self, date):
        self.desk.do(f"{PAGE}/skip?day={self.first + timedelta(date)}", is_open="yes")

    def open_after_restore(self):
        restored(self.site, self.command)
        look(self.site)
        assert self.site.faults() == []
        starts = map(datetime.fromisoformat, waiting(self.site).values())
        return [(each.date() - self.first).days for each in starts]


@pytest.fixture
def daily(site, command):
    return Daily(site, command)


@pytest.mark.parametrize(("also", "left"), [({}, [0]), ({"cancel": "y"}, [])])
def test_a_series_that_was_stopped_since_the_copy_stays_stopped(site, daily, also, left):
    daily.desk.do(f"{PAGE}/stop", **also)
    assert daily.open_after_restore() == left
    assert site.sql("SELECT stopped_at NOT NULL FROM series") == [(1,)]


def test_dates_that_were_skipped_since_stay_so_whether_or_not_they_were_open(site, daily):
    for date in 2, 0, 1:
        daily.skip(date)
    assert daily.open_after_restore() == [3]
    assert site.live.tournaments.find(2).entrants == 0


@pytest.mark.parametrize(("is_skipped_again", "left"), [(False, [0]), (True, [1])])
def test_a_date_that_was_put_back_since_is_as_it_was_left(daily, is_skipped_again, left):
    daily.skip(0)
    daily.desk.do(f"{PAGE}/put-back", day=str(daily.first))
    if is_skipped_again:
        daily.skip(0)
    assert daily.open_after_restore() == left


def test_a_date_that_was_played_since_is_not_held_again(site, daily):
    daily.runner.ask(Start())
    [site.table_id] = daily.runner.tables
    site.clock.elapsed += 10
    play_out(site)
    site.table_id = "nl10"
    assert daily.open_after_restore() == [1]


def test_a_single_tournament_that_was_cancelled_since_stays_cancelled(site, command):
    id = site.open_tournament(HEADS_UP, starts_at=site.clock.now() + timedelta(1)).tournament.id
    register(site.live.tournaments.runners[id], ada := site.sign_up("Ada"))
    command("backup")
    site.live.tournaments.cancel(id, Cancel("Too dear"))
    restored(site, command)
    assert site.live.tournaments.find(id).cancelled_because == "Too dear"
    assert (site.balance(ada), site.faults()) == (1000_00, [])


@pytest.mark.parametrize(("repeats", "stage"), [(False, "cancelled"), (True, "registering")])
def test_one_that_was_played_since_is_held_again_only_if_it_repeats(site, command, repeats, stage):
    runner = site.open_tournament(replace(HEADS_UP, guarantee=100_00), repeats=repeats)
    command("backup")
    register(runner, site.sign_up("Ada"), site.sign_up("Bob"))
    [site.table_id] = runner.tables
    site.clock.elapsed += 10
    play_out(site)
    site.table_id = "nl10"
    restored(site, command)
    assert (site.live.tournaments.find(2).stage, site.faults()) == (stage, [])
