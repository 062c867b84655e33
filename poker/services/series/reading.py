"""What a series is, and where each of its dates stands."""

from datetime import date, datetime, timedelta
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, bindparam, select, union_all

from poker.services import stored_dates
from poker.services.recurrence import DAY, Recurrence
from poker.services.stored_dates import DATES_OFFERED
from poker.services.tournaments import columns
from poker.store.models.series import SeriesRow, SeriesSkipRow
from poker.store.models.tournaments import TournamentRow
from poker.text.message import Text
from poker.tournament.structure import Structure

SKIPS = stored_dates.Skips(SeriesSkipRow.series_id, SeriesSkipRow.day)
OFFERED_FOR = timedelta(weeks=3)  # or a daily one could be skipped only a week ahead
# Not by its stage, which is stored after the rest of a start.
IS_WAITING = TournamentRow.started_at.is_(None) & TournamentRow.ended_at.is_(None)
_DATES = (
    select(TournamentRow.id, TournamentRow.series_day, TournamentRow.starts_at)
    .add_columns(IS_WAITING, TournamentRow.started_at.is_not(None))
    .filter_by(series_id=bindparam("id"))
)
# Each half has an index. With OR or an order, SQLite goes through every date that there has been.
_OPENED = union_all(
    _DATES.where(IS_WAITING),
    _DATES.where(~IS_WAITING, TournamentRow.series_day >= bindparam("since")),
)


class Series(NamedTuple):
    id: int
    game_id: str | None
    structure: Structure  # of the dates that have yet to open
    when: Recurrence
    is_stopped: bool
    held_because: Text | None  # why the next has not opened

    @property
    def link(self) -> str:
        return f"/series/{self.id}"


class Opened(NamedTuple):
    """The tournament of one date."""

    id: int
    day: date
    starts_at: datetime  # which an edit may have moved from that day
    is_waiting: bool
    has_started: bool


class Coming(NamedTuple):
    day: date
    starts_at: datetime
    is_skipped: bool
    tournament_id: int | None  # once it is open


def find(connection: Connection, id: int) -> Series | None:
    return next(iter(_series(connection, SeriesRow.id == id)), None)


def one(connection: Connection, id: int) -> Series:
    return _series(connection, SeriesRow.id == id)[0]


def of_tournament(connection: Connection, id: int) -> Series | None:
    its = select(TournamentRow.series_id).filter_by(id=id)
    return next(iter(_series(connection, SeriesRow.id.in_(its))), None)


def day_of(connection: Connection, tournament_id: int) -> date | None:
    return connection.scalar(select(TournamentRow.series_day).filter_by(id=tournament_id))


def going_on(connection: Connection, *which: ColumnElement[bool]) -> list[Series]:
    return _series(connection, SeriesRow.stopped_at.is_(None), *which)


def of_games(connection: Connection, *game_ids: str) -> list[Series]:
    return going_on(connection, SeriesRow.game_id.in_(game_ids))


def of_house(connection: Connection) -> list[Series]:
    return going_on(connection, SeriesRow.game_id.is_(None))


def opened(connection: Connection, series_id: int, now: datetime) -> dict[date, Opened]:
    """All that are waiting, and any other whose day may yet be to come."""
    found = connection.execute(_OPENED, {"id": series_id, "since": (now - 2 * DAY).date()})
    return {each.day: each for each in sorted(map(Opened._make, found), key=lambda x: x.day)}


def waiting(connection: Connection, series_id: int, now: datetime) -> list[Opened]:
    return [each for each in opened(connection, series_id, now).values() if each.is_waiting]


def coming(connection: Connection, series: Series, now: datetime) -> list[Coming]:
    """The soonest first. A date whose tournament was cancelled beforehand counts as skipped."""
    taken, skipped = opened(connection, series.id, now), SKIPS.of(connection, series.id)
    found = [Coming(x.day, x.starts_at, False, x.id) for x in taken.values() if x.is_waiting]
    for day in () if series.is_stopped else series.when.days_after(now):
        start = series.when.start_on(day)
        if len(found) >= DATES_OFFERED and start > now + OFFERED_FOR:
            break
        if day not in taken:
            found.append(Coming(day, start, day in skipped, None))
        elif not (taken[day].is_waiting or taken[day].has_started):
            found.append(Coming(day, start, True, None))
    return sorted(found, key=lambda each: each.starts_at)


def _series(connection: Connection, *which: ColumnElement[bool]) -> list[Series]:
    return [
        Series(
            row.id,
            row.game_id,
            columns.to_structure(row),
            stored_dates.recurrence_of(row),
            row.stopped_at is not None,
            row.held_because,
        )
        for row in connection.execute(select(SeriesRow).where(*which).order_by(SeriesRow.id))
    ]
