"""Everything that the site does by itself, and how often."""

import gc
import logging
from collections.abc import Callable, Iterable
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

import gevent
from gevent.pool import Group

from poker.live.jobs import (
    cash_nights,
    housekeeping,
    member_imports,
    next_nights,
    reminders,
    series,
    welcome_mail,
)
from poker.services.clock import BEAT
from poker.store.database import WriteFailed

if TYPE_CHECKING:
    from poker.live.site import Site

log = logging.getLogger(__name__)

SECOND, MINUTE, HOUR = 1, 60, 3600


class Job(NamedTuple):
    every: float  # seconds, from the end of one run to the start of the next
    work: Callable[[], object]
    first_after: float = 0


def jobs(site: "Site") -> list[Job]:
    """A nightly job looks every few minutes whether `jobs/nightly.py` says that it is due."""
    return [
        Job(BEAT, site.lag.beat),
        Job(BEAT, site.waking.look),
        Job(BEAT, site.lookout.look),
        Job(SECOND, site.dispatcher.forget_finished),
        Job(SECOND, site.enforcement.end_timed_sessions),
        Job(SECOND, site.reality_checks.make_due),
        Job(SECOND, site.debt_collector.collect),
        Job(SECOND, site.tournaments.mind_cash_seats),
        Job(SECOND, site.tournament_pages.refresh),
        Job(SECOND, site.lobby.count_heads),
        Job(SECOND, site.groups.see_outsiders_out),
        Job(SECOND, site.cash_nights.refresh),
        Job(SECOND, site.company.refresh),
        Job(SECOND, site.left_pauses.look),
        Job(SECOND, site.webhooks.send_due),
        Job(15, partial(member_imports.finish, site)),
        Job(15, site.home_games.follow_all),
        Job(15, site.cash_nights.follow, first_after=15),
        Job(15, partial(cash_nights.remind, site), first_after=15),
        Job(15, partial(next_nights.look, site), first_after=15),
        Job(15, partial(reminders.look, site), first_after=15),
        Job(15, partial(reminders.send_mail, site), first_after=16),
        Job(welcome_mail.EVERY, partial(welcome_mail.send_some, site), first_after=17),
        Job(15, partial(series.look, site), first_after=15),
        Job(15, site.online.drop_stale_notices, first_after=15),
        Job(MINUTE, site.enforcement.close_ended_sockets, first_after=MINUTE),
        Job(MINUTE, site.home_games.drop_ended, first_after=MINUTE),
        Job(MINUTE, site.tournaments.drop_ended, first_after=MINUTE),
        Job(MINUTE, partial(housekeeping.lapse_claims, site), first_after=MINUTE),
        Job(MINUTE, partial(housekeeping.look_for_chip_flows, site), first_after=MINUTE),
        Job(5 * MINUTE, site.auditor.run_if_due, first_after=5 * MINUTE),
        Job(10 * MINUTE, partial(housekeeping.forget_old, site)),
        Job(10 * MINUTE, partial(housekeeping.remind_to_confirm_addresses, site)),
        Job(10 * MINUTE, site.daily_backup.take_if_due, first_after=MINUTE),
        Job(HOUR, partial(housekeeping.forget_guests, site), first_after=2 * MINUTE),
    ]


# For a server, which has the process to itself. `cli/interpreter.py` gives the reason.
GARBAGE_COLLECTION = (
    Job(0.1, partial(gc.collect, 1)),
    Job(30 * MINUTE, gc.collect, first_after=30 * MINUTE),
)


class Schedule:
    def __init__(self) -> None:
        self._running = Group()

    def start(self, jobs: Iterable[Job]) -> None:
        for job in jobs:
            self._running.spawn(_repeat, job)

    def stop(self) -> None:
        self._running.kill()


def _repeat(job: Job) -> None:
    if job.first_after:
        gevent.sleep(job.first_after)
    while True:
        try:
            job.work()
        except WriteFailed as failure:
            log.error("Cannot save: %s", failure)
        except Exception:
            log.exception("A scheduled job failed")
        gevent.sleep(job.every)
