"""A date to delete by, which follows a leap of the system's clock only slowly.

So a clock that is a year ahead for an evening destroys no sign-in and no guest.
"""

from datetime import datetime, timedelta

from sqlalchemy import Connection, insert, select

from poker.services.clock import Clock
from poker.store.models.accounts import SteadyTimeRow

# At each reading, besides the time that has really passed. It makes up for time switched off.
CATCH_UP = timedelta(hours=1)


class SteadyTime:
    def __init__(self, clock: Clock) -> None:
        self._clock, self._read_at = clock, clock.seconds()

    def read(self, connection: Connection) -> datetime:
        """In a write. It is never later than the system's date."""
        now, seconds = self._clock.now(), self._clock.seconds()
        passed, self._read_at = timedelta(seconds=seconds - self._read_at), seconds
        before = connection.scalar(select(SteadyTimeRow.reached)) or now
        reached = min(now, before + passed + CATCH_UP)
        row = {"id": 1, "reached": max(before, reached)}
        connection.execute(insert(SteadyTimeRow).prefix_with("OR REPLACE"), row)
        return reached
