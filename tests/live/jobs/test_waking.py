"""A site that is frozen or asleep, and one whose date is set."""

import itertools
import re
from contextlib import closing
from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest

from poker.live.channels.channel import Viewer
from poker.live.channels.outbox import CloseCode
from poker.live.channels.tournament_cards import start_of
from poker.rules.actions import Verb
from poker.services.audit.audit_runs import Run, Verdict
from poker.services.clock import BEAT, Clock
from poker.services.protection import limits
from poker.store.instance import Instance
from poker.table.commands import JoinWaitingList, Leave, SitOut
from poker.tournament.entering import GRACE
from poker.tournament.state import Stage
from tests.live.runners.test_tournaments import HEADS_UP, begin, register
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
        opened.live.schedule.stop()  # or its own look could come first, and end after the test's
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


def sleep(site, seconds=HOUR):
    site.clock.freeze(seconds)
    wake(site)


def banks(site):
    return [(seat.time_bank, seat.timed_out) for seat in site.table.seats.values()]


def time_to_act(site):
    return site.table.phase_ends and site.table.phase_ends - site.clock.seconds()


def test_a_short_freeze_takes_no_turn_bank_or_seat_and_pages_are_told_the_time_left(site):
    ada, _ = site.deal_heads_up()
    cy = site.sit(site.sign_up("Cy"), 3)
    site.runner.ask(SitOut(cy.id))
    acting, idle = site.watch(ada), site.watch(cy)
    site.wait(14)
    site.clock.freeze(3)
    assert site.live.health.faults() == []
    wake(site)
    assert (acting.closed_with, idle.closed_with) == (None, None)
    assert last_countdown(acting, "clock") == pytest.approx(31 - BEAT, abs=0.1)
    assert last_countdown(idle) == pytest.approx(586 - BEAT, abs=0.1)
    site.act(Verb.CALL)
    assert banks(site) == [(30, False)] * 3


@pytest.mark.parametrize(("frozen_for", "left"), [(3, 50 - BEAT), (HOUR, 60)])
def test_a_freeze_does_not_end_the_hold_on_a_seat(site, frozen_for, left):
    site.table_id = "hu50"
    ada, _ = (site.sit(site.sign_up(name), n, 20_00) for n, name in enumerate(("Ada", "Bob"), 1))
    cy = site.sign_up("Cy")
    site.runner.ask(JoinWaitingList(cy))
    site.live.online.join(elsewhere := Viewer(Screen(), cy.id))
    site.runner.ask(Leave(ada.id))
    site.wait(10)
    sleep(site, frozen_for)
    assert last_countdown(elsewhere.line) == pytest.approx(left, abs=0.1)


@pytest.mark.parametrize("frozen_for", [3, HOUR])
def test_a_freeze_does_not_run_the_level_clock(site, frozen_for):
    runner, ada, _ = begin(site)
    id = runner.tournament.id
    boards = (
        site.live.tournament_pages.page(id),
        site.live.tournament_pages.table(id, site.table_id),
    )
    viewers = [Viewer(Screen(), ada.id) for _ in boards]
    for board, viewer in zip(boards, viewers, strict=True):
        board.join(viewer)
    left = last_countdown(viewers[0].line)
    site.wait(5)
    sleep(site, frozen_for)
    assert runner.tournament.period.number == 1
    for viewer in viewers:
        first, again = (each.count("data-left") for each in viewer.line.messages)
        assert again == first
        assert last_countdown(viewer.line) == pytest.approx(left - 5 - BEAT, abs=0.2)


@pytest.mark.parametrize("slept", [6, 60, 9 * HOUR])
@pytest.mark.parametrize(("thought_for", "bank"), [(10, 30), (38, 7 - BEAT)])
def test_a_sleep_costs_no_turn_while_the_network_comes_back(site, slept, thought_for, bank):
    """Asleep, the server heard of no close, so it still has both sockets."""
    ada, bob = site.deal_heads_up()
    screens = site.watch(ada), site.watch(bob)
    site.wait(thought_for)
    site.clock.freeze(slept)
    assert site.live.health.faults() == []
    wake(site)
    assert [each.closed_with for each in screens] == [CloseCode.RESTART] * 2
    site.wait(12), site.watch(ada), site.wait(60)
    assert (site.table.turn.seat, time_to_act(site)) == (1, None)
    assert banks(site) == [(pytest.approx(bank), False), (30, False)]
    site.watch(bob)
    assert time_to_act(site) == pytest.approx(15 + bank)


def test_a_sleep_closes_a_socket_away_from_the_tables_and_spares_one_opened_since(site):
    ada, _ = site.deal_heads_up()
    site.live.online.join(in_lobby := Viewer(Screen()))
    site.clock.freeze(HOUR)
    site.settle()
    back = site.watch(ada)
    wake(site)
    assert (in_lobby.line.closed_with, back.closed_with) == (CloseCode.RESTART, None)


def test_a_page_that_came_back_and_is_lost_again_stops_no_clock(site):
    ada, bob = site.deal_heads_up()
    sleep(site)
    site.watch(ada), site.watch(bob)
    for viewer in site.live.online.viewers_of(ada.id):
        site.runner.leave(viewer)
    site.wait(5)
    assert time_to_act(site) == pytest.approx(40)


@pytest.mark.parametrize("cut_off", [sleep, OpenSite.restart])
def test_the_next_hand_is_not_dealt_before_there_are_two_back_for_it(site, cut_off):
    ada, bob = site.deal_heads_up()
    site.watch(ada), site.watch(bob)
    site.act(Verb.FOLD)
    site.away = {ada.id, bob.id}
    cut_off(site)
    site.wait(60), site.watch(bob), site.wait(50)
    assert (site.table.running, banks(site)) == (None, [(30, False)] * 2)
    site.watch(ada), site.wait_for_turn()
    assert time_to_act(site) == pytest.approx(45)


def test_the_next_hand_waits_for_one_who_had_folded_before_a_sleep(site):
    ada, bob, cy = (site.sit(site.sign_up(x), n) for n, x in enumerate(("Ada", "Bob", "Cy"), 1))
    site.act(Verb.FOLD)
    site.away = {ada.id}
    sleep(site)
    site.watch(bob), site.watch(cy)
    assert time_to_act(site) == pytest.approx(45)
    site.act(Verb.FOLD)
    site.wait_for_turn()
    assert time_to_act(site) is None
    site.watch(ada)
    assert time_to_act(site) == pytest.approx(45)


def test_a_sleep_starts_an_idle_seats_minutes_again(site):
    cy = site.sit(site.sign_up("Cy"), 3)
    site.runner.ask(SitOut(cy.id))
    site.wait(595)
    sleep(site)
    site.wait(12)
    assert last_countdown(site.watch(cy)) == pytest.approx(588)


def test_the_clock_waits_after_a_sleep_though_the_site_could_not_save_at_first(site):
    site.deal_heads_up()
    site.wait(20)
    site.sql(
        "CREATE TRIGGER broken_seats BEFORE UPDATE ON seats "
        "BEGIN SELECT abs(-9223372036854775807 - 1); END"
    )
    sleep(site)
    assert site.runner.trouble is not None
    site.mend_writes()
    site.wait(2), site.wait(100)
    assert (site.table.turn.seat, time_to_act(site), site.live.health.faults()) == (1, None, [])


@pytest.mark.parametrize("steps", range(7))
@pytest.mark.parametrize("comes_back", [True, False])
def test_a_table_never_sticks_after_a_sleep(site, steps, comes_back):
    ada, bob = site.deal_heads_up()
    site.watch(ada), site.watch(bob)
    if steps:
        site.act(Verb.RAISE, 10_00 if steps > 2 else 50)
    if steps > 1:
        site.act(Verb.CALL)
    site.wait(max(0, steps - 3) * 1.7)
    sleep(site)
    if comes_back:
        site.wait(3), site.watch(ada), site.watch(bob)
    site.wait(260)
    assert site.sql("SELECT ended_at IS NOT NULL FROM hands WHERE number = 1") == [(1,)]
    assert (site.runner.trouble, site.faults()) == (None, [])


@pytest.mark.parametrize("cut_off", [sleep, OpenSite.restart])
@pytest.mark.parametrize("is_between_hands", [False, True])
def test_a_tournaments_table_waits_too(site, cut_off, is_between_hands):
    _, ada, bob = begin(site)
    site.watch(ada), site.watch(bob)
    site.wait_for_turn()
    if is_between_hands:
        site.act(Verb.FOLD)
    before = banks(site)
    cut_off(site)
    site.wait(100)
    assert (time_to_act(site), banks(site)) == (None, before)
    site.watch(ada), site.watch(bob)
    assert time_to_act(site) is not None


def test_seeds_and_departures_grow_old_during_a_sleep(site):
    site.use_open_seed()
    ada, _ = site.deal_heads_up()
    site.act(Verb.FOLD)
    site.runner.ask(Leave(ada.id))
    seed = site.table.seeds.current
    site.clock.freeze(HOUR + 1)
    wake(site)
    assert site.revealed == [seed]
    assert site.table.departures[ada.id].counts_until < site.clock.seconds()


def test_seeds_and_departures_last_no_longer_for_a_date_that_was_put_back(site):
    site.use_open_seed()
    ada, _ = site.deal_heads_up()
    site.act(Verb.FOLD)
    site.runner.ask(Leave(ada.id))
    set_date(site, days=-1)
    site.restart()
    assert site.table.seed_retires_at == site.clock.seconds() + 300
    assert site.table.departures[ada.id].counts_until == site.clock.seconds() + HOUR


def schedule(site, minutes):
    starts_at = site.clock.now() + timedelta(minutes=minutes)
    runner = site.open_tournament(replace(HEADS_UP, most_entrants=4), starts_at=starts_at)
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


@pytest.mark.parametrize(("minutes", "stage"), [(10, Stage.RUNNING), (66, Stage.CANCELLED)])
def test_a_tournament_passed_over_in_a_sleep_waits_as_after_a_restart(site, minutes, stage):
    runner, _ = schedule(site, minutes=5)
    sleep(site, 60 * minutes)
    for seconds, then in (GRACE - 1, Stage.REGISTERING), (1.01, stage):
        site.clock.elapsed += seconds
        runner.stir(), site.settle()
        assert (runner.tournament.stage, site.live.health.faults()) == (then, [])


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
    site.keep_time()
    site.clock.freeze(60 * asleep)
    set_date(site, minutes=moved)
    for seconds, checks in (299, []), (2, ["5"]):
        site.wait(seconds)
        site.keep_time()
        assert re.findall(r"played for (\d+) min", screen.text) == checks


def test_an_audit_that_ran_under_a_fast_clock_does_not_put_off_the_next(site):
    auditor = site.live.auditor
    auditor.latest = Run(site.clock.now(), Verdict.BALANCED, "")
    assert not auditor.is_due
    set_date(site, days=-365)
    assert auditor.is_due
