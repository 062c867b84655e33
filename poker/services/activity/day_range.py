"""The days that a report covers, and the weeks or months that they fall into."""

from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from enum import StrEnum, auto
from itertools import groupby
from typing import Any

from sqlalchemy import ColumnElement, SQLColumnExpression

from poker.text.refusal import Refusal

MOST_DAYS = 3660
EARLIEST = date(2000, 1, 1)


class Step(StrEnum):
    DAY = auto()
    WEEK = auto()  # from Monday
    MONTH = auto()

    def start_of(self, day: date) -> date:
        if self is Step.MONTH:
            return day.replace(day=1)
        return day - timedelta(days=day.weekday() if self is Step.WEEK else 0)


@dataclass(frozen=True)
class DayRange:
    """In UTC, with both ends included."""

    first: date
    last: date

    def __post_init__(self) -> None:
        if min(self.first, self.last) < EARLIEST:
            raise Refusal("range_too_early", year=str(EARLIEST.year))
        if self.last < self.first:
            raise Refusal("range_backwards")
        if len(self) > MOST_DAYS:
            raise Refusal("range_too_long", most=MOST_DAYS)

    def __len__(self) -> int:
        return (self.last - self.first).days + 1

    @property
    def begins(self) -> datetime:
        return datetime.combine(self.first, time.min, UTC)

    def split(self, step: Step) -> list["DayRange"]:
        """The first and the last part can be short."""
        days = (self.first + timedelta(days=later) for later in range(len(self)))
        parts = (list(part) for _, part in groupby(days, step.start_of))
        return [DayRange(part[0], part[-1]) for part in parts]

    def has_day(self, day: SQLColumnExpression[str]) -> ColumnElement[bool]:
        return day.between(self.first.isoformat(), self.last.isoformat())

    def has_moment(self, moment: SQLColumnExpression[Any]) -> ColumnElement[bool]:
        return moment.between(self.begins, datetime.combine(self.last, time.max, UTC))


class Preset(StrEnum):
    THIS_MONTH = auto()
    LAST_MONTH = auto()
    LAST_7_DAYS = auto()
    LAST_30_DAYS = auto()

    def on(self, today: date) -> DayRange:
        """All but last month end with today."""
        if self is Preset.THIS_MONTH:
            return DayRange(today.replace(day=1), today)
        if self is Preset.LAST_MONTH:
            last = today.replace(day=1) - timedelta(days=1)
            return DayRange(last.replace(day=1), last)
        return DayRange(today - timedelta(days=6 if self is Preset.LAST_7_DAYS else 29), today)
