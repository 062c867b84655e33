"""The nightly audit. It is a child process, since on a thread its loops would stall the tables."""

import logging
import os
import subprocess
import sys
from contextlib import suppress
from datetime import timedelta
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO

import gevent
from gevent.event import Event

from poker.live.site import Site
from poker.services import audit_runs, staff_log
from poker.services.audit_runs import Run, Verdict
from poker.services.clock import Clock

log = logging.getLogger(__name__)

HOUR = 4  # UTC
LOOK_EVERY = 300  # seconds, and so a site that has just started is left to settle
LONGEST_RUN = 2 * 3600
LONGEST_REPORT = 8000  # bytes
NICENESS = 10


class Auditor:
    def __init__(self, site: Site) -> None:
        self._site = site
        self._wanted = Event()
        with site.database.read() as connection:
            self.latest = audit_runs.latest(connection)

    @property
    def is_running(self) -> bool:
        return bool(self._wanted.is_set())

    @property
    def is_due(self) -> bool:
        now = self._site.clock.now()
        last_night = now.replace(hour=HOUR, minute=0, second=0, microsecond=0)
        last_night -= timedelta(days=last_night > now)
        # One that is dated ahead was run before the date was put back.
        return self.latest is None or not last_night <= self.latest.started_at <= now

    def ask(self, staff_id: int) -> None:
        """While one is running, that one is the answer."""
        if not self.is_running:
            self._wanted.set()
            now = self._site.clock.now()
            self._site.database.write(
                lambda db: staff_log.record(db, staff_id, "ran the audit", now)
            )

    def keep_watch(self) -> None:
        """A chore, to be repeated."""
        if self._wanted.wait(LOOK_EVERY) or self.is_due:
            self._wanted.set()
            try:
                self._run()
            finally:
                self._wanted.clear()

    def _run(self) -> None:
        site = self._site
        # Kept here first, so that a failure shows even if the database can no longer be written.
        run = self.latest = Run(site.clock.now(), *_audit(site.instance.folder, site.clock))
        if run.alarm:
            log.error("%s\n%s", run.alarm, run.report)
        for staff_id in site.database.write(lambda db: audit_runs.store(db, run, site.clock.now())):
            site.people.refresh(staff_id)


def _audit(instance: Path, clock: Clock) -> tuple[Verdict, str]:
    try:
        with TemporaryFile() as output, TemporaryFile() as errors:
            status = _wait_for_child(instance, clock, output, errors)
            report, complaint = _start_of(output), _start_of(errors)
    except OSError as error:
        return Verdict.UNFINISHED, f"It could not be run: {error}"
    # Python also exits with 1 when it crashes, but then there is no report.
    if status in (0, 1) and report:
        return Verdict.UNBALANCED if status else Verdict.BALANCED, report
    return Verdict.UNFINISHED, complaint or f"It stopped with status {status}."


def _wait_for_child(instance: Path, clock: Clock, output: IO[bytes], errors: IO[bytes]) -> int:
    child = subprocess.Popen(
        [sys.executable, "-Xutf8", "-m", "poker.cli", "audit", "--instance", instance.resolve()],
        cwd=Path(__file__).parents[2],  # so that it runs this very code, installed or not
        stdin=subprocess.DEVNULL,
        stdout=output,
        stderr=errors,
    )
    try:
        with suppress(OSError):
            os.setpriority(os.PRIO_PROCESS, child.pid, NICENESS)
        give_up_at = clock.seconds() + LONGEST_RUN
        while (status := child.poll()) is None:
            if clock.seconds() > give_up_at:
                raise TimeoutError(f"it took more than {LONGEST_RUN // 3600} hours.")
            gevent.sleep(0.1)
        return status
    finally:
        if child.poll() is None:  # the site is closing, or the time is up
            child.kill()
            child.wait()


def _start_of(file: IO[bytes]) -> str:
    file.seek(0)
    text = file.read(LONGEST_REPORT).decode(errors="replace").strip()
    return f"{text}…\n`fairfelt audit` prints the rest." if file.read(1) else text
