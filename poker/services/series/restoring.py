"""Across a restore, what was called off or played since the copy is not held after all.

A guarantee would cost the house again. Times go with the ids, which a lost database may have used.
"""

from datetime import date, datetime
from typing import NamedTuple

from sqlalchemy import Connection, func, select, update

from poker.services.clock import Instant
from poker.services.series import next_date
from poker.services.series.reading import IS_WAITING, SKIPS
from poker.services.tournaments import calling_off
from poker.store.models.series import SeriesRow, SeriesSkipRow
from poker.store.models.tournaments import TournamentRow
from poker.table.reasons import Reason
from poker.text.message import Text
from poker.tournament.commands import Cancel


class Ending(NamedTuple):
    """Of a tournament that was cancelled beforehand, or played."""

    id: int
    created_at: datetime
    ended_at: datetime
    series_id: int | None
    day: date | None
    was_played: bool
    because: Text | None


class CalledOff(NamedTuple):
    series: dict[tuple[int, datetime], datetime | None]  # when it stopped, by id and beginning
    skips: list[tuple[int, date]]
    endings: list[Ending]


NOTHING = CalledOff({}, [], [])


def read(connection: Connection) -> CalledOff:
    row = TournamentRow
    ended = select(row.id, row.created_at, row.ended_at, row.series_id, row.series_day)
    ended = ended.add_columns(row.started_at.is_not(None), row.cancelled_because)
    # A date that was put back has given up its day. A repeating sit-and-go's copy is the next one.
    is_last = row.started_at.is_(None) | ~row.repeats
    is_off = row.series_day.is_not(None) | (row.series_id.is_(None) & is_last)
    return CalledOff(
        _series(connection),
        list(connection.execute(select(SeriesSkipRow.series_id, SeriesSkipRow.day))),
        list(map(Ending._make, connection.execute(ended.where(row.ended_at.is_not(None), is_off)))),
    )


def carry(connection: Connection, off: CalledOff) -> None:
    """Stops and skips go first, since a date that is cancelled opens the next."""
    shared = {key[0]: off.series[key] for key in _series(connection).keys() & off.series.keys()}
    for id, stopped_at in shared.items():
        if stopped_at:
            going_on = update(SeriesRow).filter_by(id=id, stopped_at=None)
            connection.execute(going_on.values(stopped_at=stopped_at))
            next_date.keep_open(connection, id, stopped_at)  # which takes back any word of a hold
    dates = {(x.series_id, x.day): x for x in off.endings if x.series_id in shared and x.day}
    _skip(connection, [each for each in (*off.skips, *dates) if each[0] in shared])

    row, same = TournamentRow, {(x.id, x.created_at): x for x in off.endings}
    waiting = select(row.id, row.created_at, row.series_id, row.series_day).where(IS_WAITING)
    for own in connection.execute(waiting).all():
        ending = same.get((own.id, own.created_at)) or dates.get((own.series_id, own.series_day))
        if ending and ending.id >= own.id:  # or else the copy is the later, and has put it back
            because = Reason.SITE_RESTORED.because if ending.was_played else ending.because or ""
            calling_off.cancel(connection, own.id, Cancel(because), Instant(ending.ended_at, 0))


def _skip(connection: Connection, dates: list[tuple[int, date]]) -> None:
    """Those that have yet to open."""
    opened = connection.execute(
        select(TournamentRow.series_id, TournamentRow.series_day).distinct()
    )
    for series_id, day in set(dates).difference(map(tuple, opened)):
        SKIPS.add(connection, series_id, day)


def _series(connection: Connection) -> dict[tuple[int, datetime], datetime | None]:
    query = select(SeriesRow.id, func.min(TournamentRow.created_at), SeriesRow.stopped_at)
    query = query.join_from(SeriesRow, TournamentRow).group_by(SeriesRow.id)
    return {(id, began_at): stopped_at for id, began_at, stopped_at in connection.execute(query)}
