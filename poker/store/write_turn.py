"""Taking turns to write, between the site and a command that runs beside it.

SQLite lets go of its own lock before the checkpoint that follows a commit. Before 3.51.3 (and the
backports 3.44.6 and 3.50.7), another connection's commit at that instant can damage the database:
https://sqlite.org/wal.html#walresetbug. A turn lasts until the checkpoint is over. It is taken on
every version, since the two processes need not have the same one.
"""

import fcntl
import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import gevent

TRIES, RETRY_AFTER = 2500, 0.002  # often, since a busy site is seldom between two turns


class WriteTurn:
    def __init__(self, database: Path) -> None:
        # On the folder: closing a descriptor of the database would drop SQLite's own locks, and a
        # new file made by a command run as root would shut the site out.
        self._folder = database.parent
        self._descriptor: int | None = None  # kept, so that a write never lacks for one

    @contextmanager
    def taken(self) -> Iterator[None]:
        """The system ends the turn of a process that is killed."""
        if (descriptor := self._descriptor) is None:
            descriptor = self._descriptor = os.open(self._folder, os.O_RDONLY)
        for _ in range(TRIES):
            try:
                fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
                break
            except BlockingIOError:
                gevent.sleep(RETRY_AFTER)
        else:
            raise sqlite3.OperationalError("another process is writing to the database")
        try:
            yield
        finally:
            fcntl.flock(descriptor, fcntl.LOCK_UN)

    def close(self) -> None:
        if self._descriptor is not None:
            os.close(self._descriptor)
            self._descriptor = None
