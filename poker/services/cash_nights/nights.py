"""What a cash night is, and reading them."""

from collections.abc import Iterator
from datetime import date, datetime, timedelta
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, select

from poker.rules.money import Cents
from poker.services import stored_dates
from poker.services.recurrence import DAY, Recurrence
from poker.store.models import TableRow
from poker.store.models.cash_nights import CashNightRow, SkipRow
from poker.text.refusal import Refusal

LASTS = timedelta(hours=4)  # on the lobby and in a calendar. Nothing ends at the tables.
SKIPS = stored_dates.Skips(SkipRow.night_id, SkipRow.day)


class Blinds(NamedTuple):
    small: Cents
    big: Cents


class Plan(NamedTuple):
    title: str
    when: Recurrence
    where: str | Blinds  # a house table's id, or any table at these stakes


class Night(NamedTuple):
    id: int
    plan: Plan
    skipped: frozenset[date]
    uid: str
    revision: int
    changed_at: datetime
    is_cancelled: bool
    group_id: int | None = None  # its table's

    def days(self, now: datetime) -> Iterator[date]:
        """Those that are not over, skipped ones too."""
        return iter(()) if self.is_cancelled else self.plan.when.days_after(now - LASTS)

    def next_day(self, now: datetime) -> date | None:
        return next((day for day in self.days(now) if day not in self.skipped), None)

    def has(self, day: date, now: datetime) -> bool:
        """Whether it is to be held on that day, or is on now."""
        when = self.plan.when
        is_planned = when.falls_on(day) and day not in self.skipped and not self.is_cancelled
        return is_planned and now < when.start_on(day) + LASTS


def find(connection: Connection, id: int) -> Night | None:
    return next(iter(_nights(connection, CashNightRow.id == id)), None)


def still_to_come(connection: Connection, id: int, now: datetime) -> Night:
    night = find(connection, id)
    if night is None or night.next_day(now) is None:
        raise Refusal("cash_night_is_off")
    return night


def upcoming(connection: Connection, now: datetime) -> list[Night]:
    """The soonest first."""
    row = CashNightRow
    is_recent = (row.weekdays != "") | (row.first_day >= (now - 2 * DAY).date())
    starts = [
        (night.plan.when.start_on(day), night.id, night)
        for night in _nights(connection, ~row.is_cancelled & is_recent)
        if (day := night.next_day(now))
    ]
    return [night for _, _, night in sorted(starts)]


def columns_of(plan: Plan) -> dict[str, Any]:
    title, when, where = plan
    table_id, small, big = (where, None, None) if isinstance(where, str) else (None, *where)
    place = {"table_id": table_id, "small_blind": small, "big_blind": big}
    return {"title": title, **stored_dates.columns_of(when), **place}


def _nights(connection: Connection, which: ColumnElement[bool]) -> list[Night]:
    found = []
    query = select(CashNightRow, TableRow.group_id).outerjoin(TableRow).where(which)
    for row in connection.execute(query).all():
        when, skipped = stored_dates.recurrence_of(row), SKIPS.of(connection, row.id)
        plan = Plan(row.title, when, row.table_id or Blinds(row.small_blind, row.big_blind))
        stamps = row.uid, row.revision, row.changed_at
        found.append(Night(row.id, plan, skipped, *stamps, row.is_cancelled, row.group_id))
    return found
