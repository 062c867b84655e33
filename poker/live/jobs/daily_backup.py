"""The daily backup."""

import logging
from collections.abc import Callable
from datetime import datetime
from typing import TypeVar, TypeVarTuple

from gevent.threadpool import ThreadPool

from poker.live.jobs.audit_process import audit_copy
from poker.services.audit.audit_runs import Verdict
from poker.services.clock import Clock
from poker.store.backup import Backups, Series
from poker.text.message import Message, Text
from poker.text.refusal import Refusal

log = logging.getLogger(__name__)

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")


class DailyBackup:
    def __init__(self, backups: Backups, kept: int, clock: Clock) -> None:
        backups.check_folder()
        self._backups, self._kept, self._clock = backups, kept, clock
        self._thread = ThreadPool(1)  # SQLite copies without the interpreter's lock
        self.failure: Text = ""

    def take_if_due(self) -> None:
        try:
            self.failure = self._take_if_due(self._clock.now()) if self._kept else ""
        except Refusal as refusal:
            self.failure = refusal.message
        except OSError as error:
            self.failure = str(error)
        if self.failure:
            log.error("No daily backup: %s", self.failure)

    def close(self) -> None:
        self._thread.kill()

    def _take_if_due(self, now: datetime) -> Text:
        """Returns why today has no good copy, if it has none."""
        backups = self._backups
        if self._aside(backups.todays, now) is None:
            copy = self._aside(backups.take_unchecked, now)
            # A restore would refuse it otherwise, so it must not push out one that would do.
            if audit_copy(copy, self._clock)[0] is Verdict.BALANCED:
                self._aside(backups.accept, copy, self._kept, now)
            else:
                self._aside(backups.reject, copy, now)
        if (todays := self._aside(backups.todays, now)) and todays.series == Series.FAILED:
            return Message("backup_failed_audit", file=todays.path.name)
        return ""

    def _aside(self, work: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        def attempt() -> T | Refusal:
            try:
                return work(*arguments)
            except Refusal as refusal:
                return refusal  # the pool would print it, if it were raised

        result: T | Refusal = self._thread.apply(attempt)
        if isinstance(result, Refusal):
            raise result
        return result
