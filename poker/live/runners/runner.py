"""The only writer of a house table, a home game or a tournament: one command at a time."""

import logging
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from typing import Generic, NamedTuple, Protocol, TypeVar

import gevent
from gevent.event import AsyncResult, Event
from gevent.queue import Full, Queue
from sqlalchemy import Connection

from poker.live.channels.channel import Render
from poker.live.channels.company import Company
from poker.live.channels.faces import Sources
from poker.live.channels.home_game import GamePages
from poker.live.channels.lobby import Lobby
from poker.live.channels.online import Online
from poker.live.channels.table import TableChannel, Trouble
from poker.rules.units import Unit
from poker.services.clock import Clock
from poker.services.protection.admission import Barred, Denied, Verdict
from poker.store.database import Database, WriteFailed
from poker.table.commands import RestartClock, Tick, Wake
from poker.table.settings import Seconds
from poker.table.state import Table
from poker.text.refusal import Refusal

log = logging.getLogger(__name__)

MOST_QUEUED = 200
RETRY_WRITE_AFTER = 1.0
STUCK_AFTER = 10.0

Command = TypeVar("Command")


class Shared(NamedTuple):
    """What all the tables of a site have in common."""

    database: Database
    clock: Clock
    render: Render
    hand_numbers: Iterator[int]
    lobby: Lobby
    online: Online
    company: Company
    game_pages: GamePages
    of_faces: Sources
    is_dealing: Callable[[], bool]
    currency: Callable[[], Unit]
    drop_stale_sockets: Callable[[], None]

    def channel_for(self, table: Table) -> TableChannel:
        return TableChannel(
            table, self.render, self.lobby, self.online, self.company, self.of_faces
        )


class Change(Protocol):
    """What one command did, ready to be written."""

    def ask_admission(self, connection: Connection) -> Verdict | None: ...
    def store(self, connection: Connection) -> None: ...


class _Request(NamedTuple, Generic[Command]):
    command: Command
    asked_at: Seconds
    answer: AsyncResult


class Runner(ABC, Generic[Command]):
    def __init__(
        self, name: str, shared: Shared, trouble: Trouble | None, most_queued: int = MOST_QUEUED
    ) -> None:
        self.trouble = trouble
        self._name, self._shared = name, shared
        self._queue = Queue(most_queued)
        self._stirred = Event()
        self._retry_at, self._slept = 0.0, shared.clock.slept
        self._stopping = False
        self._greenlet = gevent.spawn(self._run)

    @property
    def is_stuck(self) -> bool:
        """Something is long overdue, and not for a reason that staff have been told."""
        if self.trouble is Trouble.HALTED or self._stopping:
            return False
        wakes_at, now = self._wakes_at(), self._shared.clock.seconds()
        return self._greenlet.dead or (wakes_at is not None and now > wakes_at + STUCK_AFTER)

    def ask(self, command: Command) -> None:
        """Return once the command is stored and shown. Raises `Refusal` if it changed nothing."""
        if self._stopping:
            raise Refusal("site_restarting")
        answer = AsyncResult()
        try:
            self._queue.put_nowait(_Request(command, self._shared.clock.seconds(), answer))
        except Full:
            raise Refusal("table_busy") from None
        self._stirred.set()
        if refusal := answer.get():
            raise refusal

    def stir(self) -> None:
        """Have it look again at who is there, and at what the site has set."""
        self._stirred.set()

    def stop(self) -> None:
        """Answer what is queued, and end."""
        self._stopping = True
        self._stirred.set()
        self._greenlet.join()

    @abstractmethod
    def _wakes_at(self) -> Seconds | None: ...

    @abstractmethod
    def _deadline_of(self, command: Command) -> Seconds | None: ...

    @abstractmethod
    def _due(self, now: Seconds) -> Command | None:
        """What has to be done with nobody asking."""

    @abstractmethod
    def _standing_up(self, barred: Barred) -> Command: ...

    @abstractmethod
    def _apply(self, command: Command | Tick | RestartClock | Wake) -> Verdict | None:
        """Handle it and `_store` it. Only if there is no verdict against it, adopt it and tell."""

    @abstractmethod
    def _report(self, trouble: Trouble) -> None: ...

    def _refuse(self, command: object, denied: Denied) -> Refusal:
        """The answer for whoever gave the command."""
        return denied.refusal

    def _store(self, change: Change | None) -> Verdict | None:
        """Admission is asked in the same transaction, so it misses no limit set just before."""
        if change is None:
            return None

        def store_if_admitted(connection: Connection) -> Verdict | None:
            if (verdict := change.ask_admission(connection)) is None:
                change.store(connection)
            return verdict

        if (verdict := self._shared.database.write(store_if_admitted)) is None:
            self.trouble = None
        return verdict

    def _run(self) -> None:
        # What was restored may have a deal to schedule or idle timers to start.
        self._attempt(Tick())
        while not (self._stopping and self._queue.empty()):
            self._stirred.clear()
            own = None if self._next_request_was_in_time() else self._own_command()
            if own and self._attempt_own(own):
                # It is still due, and trying again at once would never let another table run.
                self._retry_at = self._shared.clock.seconds() + RETRY_WRITE_AFTER
                if self.trouble is None:
                    self._get_into(Trouble.CANNOT_SAVE)
            if not self._queue.empty():
                request = self._queue.get()
                request.answer.set(self._attempt(request.command))
            elif own is None:
                self._stirred.wait(self._seconds_to_sleep())

    def _next_request_was_in_time(self) -> bool:
        """Then it goes first, though a slow commit may have kept it queued past the deadline."""
        if self._queue.empty():
            return False
        request: _Request[Command] = self._queue.peek()
        deadline = self._deadline_of(request.command)
        return deadline is not None and request.asked_at < deadline

    def _own_command(self) -> Command | Wake | None:
        clock = self._shared.clock
        now = clock.seconds()
        if self.trouble is Trouble.HALTED or now < self._retry_at:
            return None
        if clock.slept == self._slept:
            return self._due(now)
        self._shared.drop_stale_sockets()  # first, or their pages would be counted as back
        return Wake(clock.slept - self._slept)

    def _seconds_to_sleep(self) -> float | None:
        now = self._shared.clock.seconds()
        wakes_at = self._retry_at if now < self._retry_at else self._wakes_at()
        if wakes_at is None or self.trouble is Trouble.HALTED:
            return None
        return max(0, wakes_at - now)

    def _attempt_own(self, command: Command | Wake) -> Refusal | None:
        """A sleep stays due until its `Wake` has been stored."""
        slept, refusal = self._shared.clock.slept, self._attempt(command)
        if refusal is None and isinstance(command, Wake):
            self._slept = slept
        return refusal

    def _attempt(self, command: Command | Tick | RestartClock | Wake) -> Refusal | None:
        if self.trouble is Trouble.HALTED:
            return Refusal(self.trouble.text)
        try:
            verdict = self._apply(command)
        except Refusal as refusal:
            return refusal
        except WriteFailed as failure:
            log.error("%s cannot save: %s", self._name, failure)
            self._retry_at = self._shared.clock.seconds() + RETRY_WRITE_AFTER
            if not isinstance(command, RestartClock):
                self._attempt(RestartClock())
            return Refusal(Trouble.CANNOT_SAVE.text)
        except Exception:
            log.exception("%s halted", self._name)
            self._get_into(Trouble.HALTED)
            return Refusal(Trouble.HALTED.text)
        if isinstance(verdict, Barred):
            return self._attempt(self._standing_up(verdict))
        return self._refuse(command, verdict) if verdict else None

    def _get_into(self, trouble: Trouble) -> None:
        self.trouble = trouble
        self._report(trouble)
