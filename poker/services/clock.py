"""The site's one source of time, so that tests can put another in its place."""

import sys
import time
from datetime import UTC, datetime
from typing import NamedTuple

BEAT = 0.25  # a running site reads its clock at least this often
STALL = 1.0  # so with no reading for this long, it was not running
SLEEP = 5.0  # and after this long, no socket can be trusted to have a page behind it

# These go on while the machine sleeps, so that a sleep is noticed. `time.monotonic` does not.
_UPTIME: int = getattr(time, "CLOCK_BOOTTIME" if sys.platform == "linux" else "CLOCK_MONOTONIC")


class Instant(NamedTuple):
    """One moment on both clocks, by which stored dates become timers again."""

    date: datetime
    seconds: float

    @property
    def wall_ahead(self) -> float:
        """The same from one instant to the next, until the date is set or the site stalls."""
        return self.date.timestamp() - self.seconds

    def seconds_at(self, past: datetime) -> float:
        """Never later than now, though the date may have been put back since."""
        return self.seconds - max(0, (self.date - past).total_seconds())


class Clock:
    stalls = 0  # so far, of any length
    slept = 0.0  # seconds so far, in those longer than `SLEEP`

    def __init__(self) -> None:
        self._read_at, self._left_out = self.uptime(), 0.0

    def now(self) -> datetime:
        """For records, and for what is due on a date."""
        return datetime.now(UTC)

    def uptime(self) -> float:
        return time.clock_gettime(_UPTIME)

    def seconds(self) -> float:
        """For timers: the time that the site has been running. Setting the date does not move it.

        A freeze is left out by the first reading after it, so no timer can see it, whichever
        wakes first.
        """
        uptime = self.uptime()
        gap, self._read_at = uptime - self._read_at, uptime
        if gap > STALL:
            self._left_out += gap - BEAT  # or a machine that always stalls would never deal
            self.stalls += 1
            if gap > SLEEP:
                self.slept += gap - BEAT
        return uptime - self._left_out

    def instant(self) -> Instant:
        return Instant(self.now(), self.seconds())
