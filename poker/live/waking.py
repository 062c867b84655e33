"""Catching up after the site has stood still, or the date has been set.

No timer depends on this: the clock itself leaves such time out.
"""

from collections.abc import Callable, Iterable
from typing import Protocol

import gevent

from poker.services.clock import Clock
from poker.tournament.commands import WALL_TOLERANCE


class Pages(Protocol):
    def resend_countdowns(self) -> None: ...


class Waking:
    def __init__(
        self, clock: Clock, stir: Callable[[], None], pages: Callable[[], Iterable[Pages]]
    ) -> None:
        self._clock, self._stir, self._pages = clock, stir, pages
        self._wall_ahead, self._stalls = clock.instant().wall_ahead, clock.stalls

    def look(self) -> None:
        """A chore, to be repeated."""
        ahead, stalls = self._clock.instant().wall_ahead, self._clock.stalls
        if stalls == self._stalls and abs(ahead - self._wall_ahead) <= WALL_TOLERANCE:
            return
        self._wall_ahead, self._stalls = ahead, stalls
        self._stir()
        # Browsers have gone on counting down. One on this machine has also felt the date move.
        for each in list(self._pages()):
            each.resend_countdowns()
            gevent.sleep(0.001)  # so that this is not the next stall
