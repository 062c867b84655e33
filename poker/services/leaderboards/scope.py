"""Which of the house's tournaments a board covers, and how it scores them."""

from datetime import UTC, date, datetime, time
from typing import NamedTuple
from zoneinfo import ZoneInfo

from poker.league.points import Formula

FIRST_DAY, LAST_DAY = date(2000, 1, 1), date(2999, 12, 31)


class Scoring(NamedTuple):
    formula: Formula = Formula.SQUARE_ROOT
    least_players: int = 4  # or two friends could hand each other wins
    best_of: int = 0  # how many of a player's results count; 0 for all


class Scope(NamedTuple):
    """A tournament belongs to the time at which it started, however late it ends."""

    scoring: Scoring
    since: datetime | None = None
    before: datetime | None = None
    # With neither, every one.
    series_ids: tuple[int, ...] = ()
    tournament_ids: tuple[int, ...] = ()
    counts_free: bool = True
    counts_sit_and_gos: bool = False  # never a free one, which can be played without end


def midnight(day: date, zone: str) -> datetime:
    return datetime.combine(day, time(), ZoneInfo(zone)).astimezone(UTC)
