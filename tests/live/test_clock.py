"""A site that is frozen or asleep, and one whose date is set."""

import itertools
import re
from contextlib import closing
from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest

from poker.live.audience import Viewer
from poker.live.event_cards import start_of
from poker.rules.actions import Verb
from poker.services import limits
from poker.services.audit_runs import Run, Verdict
from poker.services.clock import BEAT, Clock
from poker.store.instance import Instance
from poker.table.commands import JoinWaitingList, Leave, SitOut
from poker.tournament.state import Stage
from tests.live.test_tournaments import HEADS_UP, begin, register
from tests.site import OpenSite, Screen, give_database

HOUR = 3600


class Machine(Clock):
    """The real clock, on a machine whose time the test moves."""

    def __init__(self):
        self.date, self._uptime = datetime(2030, 1, 1, tzinfo=UTC), 1000.0
        super().__init__()

    def now(self):
        return self.date

    def uptime(self):
        return self._uptime

    def freeze(self, seconds):
        self._uptime += seconds
        self.date += timedelta(seconds=seconds)

    @property
    def elapsed(self):
        return self.seconds()

    @elapsed.setter
    def elapsed(self, until):
        while (left := until - self.seconds()) > 0:
            self.freeze(max(min(left, 2 * BEAT), 1e-9))


@pytest.fixture
def site(tmp_path):
    give_database(instance := Instance(tmp_path / "instance"))
    with closing(OpenSite(instance, Machine())) as opened:
        yield opened


def wake(site):
    site.settle()  # the table goes first, before anything has looked for a freeze
    site.live.waking.look()
    site.settle()


def set_date(site, **by):
    site.clock.date += timedelta(**by)
    wake(site)


def last_countdown(screen, kind="countdown"):
    return float(re.findall(rf'class="{kind}"[^>]* data-left="([\d.]+)"', screen.text)[-1])


def test_timers_count_a_busy_moment_but_no_freeze_and_always_move():
    clock = Machine()
    readings = [clock.seconds()]
    for gap in 0.9, 60, 0, 2, 2:
        clock.freeze(gap)
        readings.append(clock.seconds())
    steps = [later - earlier for earlier, later in itertools.pairwise(readings)]
    assert steps == pytest.approx([0.9, BEAT, 0, BEAT, BEAT])


@pytest.mark.parametrize("frozen_for", [3, 60, 9 * HOUR])
def test_a_freeze_takes_no_turn_bank_or_seat_and_pages_are_told_the_time_left(site, frozen_for):
    ada, _ = site.deal_heads_up()
    cy = site.sit(site.sign_up("Cy"), 3)
    site.runner.ask(SitOut(cy.id))
    acting, idle = site.watch(ada), site.watch(cy)
    site.wait(14)
    site.clock.freeze(frozen_for)
    assert site.live.health.faults() == []
    wake(site)
    assert last_countdown(acting, "clock") == pytest.approx(31 - BEAT, abs=0.1)
    assert last_countdown(idle) == pytest.approx(586 - BEAT, abs=0.1)
    site.act(Verb.CALL)
    assert [(seat.time_bank, seat.timed_out) for seat in site.table.seats.values()] == [
        (30, False)
    ] * 3


def test_a_freeze_does_not_end_the_hold_on_a_seat(site):
    site.table_id = "hu50"
    ada, _ = (site.sit(site.sign_up(name), n, 20_00) for n, name in enumerate(("Ada", "Bob"), 1))
    cy = site.sign_up("Cy")
    site.runner.ask(JoinWaitingList(cy))
    site.live.people.join(elsewhere := Viewer(Screen(), cy.id))
    site.runner.ask(Leave(ada.id))
    site.wait(10)
    site.clock.freeze(HOUR)
    wake(site)
    assert last_countdown(elsewhere.line) == pytest.approx(50 - BEAT, abs=0.1)


def test_a_freeze_does_not_run_the_level_clock(site):
    runner, ada, _ = begin(site)
    page = site.live.hall.page(runner.tournament.id)
    page.join(viewer := Viewer(Screen(), ada.id))
    left = last_countdown(viewer.line)
    site.wait(5)
    site.clock.freeze(HOUR)
    wake(site)
    assert runner.tournament.period.number == 1
    assert last_countdown(viewer.line) == pytest.approx(left - 5 - BEAT, abs=0.2)


def test_the_clock_waits_for_a_page_that_was_lost_to_a_sleep_and_for_no_other(site):
    ada, bob = site.deal_heads_up()
    site.watch(ada), site.watch(bob)

    def lose_page(person):
        for viewer in site.live.people.viewers_of(person.id):
            site.runner.leave(viewer)
        site.settle()

    site.wait(43)
    site.clock.freeze(60)
    lose_page(ada)
    site.wait(30)
    assert (site.table.turn.seat, site.table.phase_ends) == (1, None)
    site.watch(ada)
    assert site.table.phase_ends - site.clock.seconds() == pytest.approx(15 + 2 - BEAT)
    site.act(Verb.CALL)
    site.wait(40)
    site.act(Verb.CHECK)
    site.wait(15)
    site.act(Verb.CHECK)
    site.wait(10)
    site.act(Verb.CHECK)
    site.wait(15)
    site.act(Verb.CHECK)
    site.wait(12)
    lose_page(ada)
    assert site.table.phase_ends is not None


def test_seeds_and_departures_grow_old_during_a_sleep(site):
    ada, _ = site.deal_heads_up()
    site.act(Verb.FOLD)
    site.runner.ask(Leave(ada.id))
    seed = site.table.seed
    site.clock.freeze(HOUR + 1)
    wake(site)
    assert site.table.revealed.secret == seed.secret
    assert site.table.departures[ada.id].counts_until < site.clock.seconds()


def test_seeds_and_departures_last_no_longer_for_a_date_that_was_put_back(site):
    ada, _ = site.deal_heads_up()
    site.act(Verb.FOLD)
    site.runner.ask(Leave(ada.id))
    set_date(site, days=-1)
    site.restart()
    assert site.table.seed_retires_at == site.clock.seconds() + 300
    assert site.table.departures[ada.id].counts_until == site.clock.seconds() + HOUR


def schedule(site, minutes):
    starts_at = site.clock.now() + timedelta(minutes=minutes)
    runner = site.live.tournaments.open(replace(HEADS_UP, most_entrants=4), starts_at=starts_at)
    register(runner, site.sign_up("Ada"), site.sign_up("Bob"))
    return runner, starts_at


@pytest.mark.parametrize(("moved", "asleep"), [(40, 0), (-120, 0), (0, 40)])
def test_a_tournament_starts_at_its_time_however_the_date_has_moved(site, moved, asleep):
    runner, starts_at = schedule(site, minutes=45)
    site.clock.freeze(60 * asleep)
    set_date(site, minutes=moved)
    assert start_of(runner.tournament) == starts_at
    assert starts_at.isoformat()[:19] in site.app.test_client().get("/").text
    for seconds, stage in (-1, Stage.REGISTERING), (0.01, Stage.RUNNING):
        site.clock.elapsed += (starts_at - site.clock.now()).total_seconds() + seconds
        runner.stir(), site.settle()
        assert runner.tournament.stage is stage


@pytest.mark.parametrize(("minutes", "stage"), [(40, Stage.RUNNING), (66, Stage.CANCELLED)])
def test_a_start_that_the_date_jumps_over_is_made_unless_it_is_an_hour_late(site, minutes, stage):
    runner, _ = schedule(site, minutes=5)
    set_date(site, minutes=minutes)
    assert (runner.tournament.stage, site.live.health.faults(), site.faults()) == (stage, [], [])


@pytest.mark.parametrize(("moved", "asleep"), [(40, 0), (-120, 0), (0, 40)])
def test_a_reality_check_counts_the_time_that_was_played(site, moved, asleep):
    ada, kind = site.sign_up("Ada"), limits.Kind.REALITY_CHECK
    site.live.database.write(lambda db: limits.ask_for(db, ada.id, kind, 5, site.clock.now()))
    screen = site.watch(site.sit(ada, 1))
    site.live.warden.keep_time()
    site.clock.freeze(60 * asleep)
    set_date(site, minutes=moved)
    for seconds, checks in (299, []), (2, ["5"]):
        site.wait(seconds)
        site.live.warden.keep_time()
        assert re.findall(r"played for (\d+) min", screen.text) == checks


def test_an_audit_that_ran_under_a_fast_clock_does_not_put_off_the_next(site):
    auditor = site.app.extensions["auditor"]
    auditor.latest = Run(site.clock.now(), Verdict.BALANCED, "")
    assert not auditor.is_due
    set_date(site, days=-365)
    assert auditor.is_due
