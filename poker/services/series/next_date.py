"""Keeping a series' next date open.

It goes only by what is stored and by the date, so it can be asked at any time and any number of
times. A date that has passed is never opened, and a unique key allows each date one tournament.
"""

import logging
from datetime import date, datetime

from sqlalchemy import Connection, func, select, update
from sqlalchemy.exc import OperationalError

from poker.services.messages import inbox
from poker.services.series import game_nights, reading
from poker.services.series.reading import SKIPS, Series
from poker.services.staff import site_settings
from poker.services.staff.roles import Duty, holders_of
from poker.services.tournaments import adding
from poker.store.models.series import SeriesRow
from poker.store.models.tournaments import TournamentRow
from poker.text.message import Message

log = logging.getLogger(__name__)

MOST_UNDER_WAY = 3  # or a daily one that is always left paused would pile up without end


def keep_open(connection: Connection, series_id: int, now: datetime) -> None:
    """Or else tell its owners why not, once."""
    series = reading.one(connection, series_id)
    day = _day_due(connection, series, now)
    obstacle = _obstacle(connection, series, now) if day else None
    if obstacle != series.held_because:
        _hold(connection, series, obstacle, now)
    if day and not obstacle:
        open_on(connection, series, day, now)


def try_to_keep_open(connection: Connection, series_id: int, now: datetime) -> None:
    """Its failure must hold up no start, no prize and no other series. A later look tries again."""
    try:
        with connection.begin_nested():
            keep_open(connection, series_id, now)
    except OperationalError:  # the disk's, after which the whole transaction may be gone
        raise
    except Exception:
        log.exception("Series %d cannot open its next date", series_id)


def needs_a_look(connection: Connection, series: Series, now: datetime) -> bool:
    """Whether `keep_open` would do anything."""
    if _day_due(connection, series, now) is None:
        return series.held_because is not None
    return series.held_because is None or _obstacle(connection, series, now) != series.held_because


def open_on(connection: Connection, series: Series, day: date, now: datetime) -> int:
    """A home game's is in no night until it starts: see `game_nights.py`."""
    row = {"series_id": series.id, "series_day": day, "starts_at": series.when.start_on(day)}
    row |= {"game_id": series.game_id, "repeats": False, "created_at": now}
    return adding.add(connection, series.structure, row)


def _day_due(connection: Connection, series: Series, now: datetime) -> date | None:
    """Its first free date, unless one that is waiting comes before that."""
    if series.is_stopped:
        return None
    taken, skipped = reading.opened(connection, series.id, now), SKIPS.of(connection, series.id)
    day = next(x for x in series.when.days_after(now) if x not in taken and x not in skipped)
    start = series.when.start_on(day)
    return None if any(x.is_waiting and x.starts_at < start for x in taken.values()) else day


def _obstacle(connection: Connection, series: Series, now: datetime) -> Message | None:
    if series.game_id and not site_settings.load(connection).allows_home_games:
        return Message("held_home_games_off")
    if series.game_id and not game_nights.has_a_host(connection, series.game_id, now):
        return Message("held_no_host")
    unfinished = select(func.count(TournamentRow.started_at))
    unfinished = unfinished.filter_by(series_id=series.id, ended_at=None)
    if connection.execute(unfinished).scalar_one() >= MOST_UNDER_WAY:
        return Message("held_too_many_under_way", most=MOST_UNDER_WAY)
    return None


def _hold(connection: Connection, series: Series, because: Message | None, now: datetime) -> None:
    connection.execute(update(SeriesRow).filter_by(id=series.id).values(held_because=because))
    owners = _owners(connection, series)
    inbox.take_back_about(connection, owners, series.link)
    for user_id in owners if because else ():
        news = Message("series_is_held", name=series.structure.name, because=because)
        inbox.tell(connection, user_id, news, now, link=series.link)


def _owners(connection: Connection, series: Series) -> list[int]:
    if series.game_id:
        return [each.person.id for each in game_nights.hosts(connection, series.game_id)]
    return holders_of(connection, Duty.TOURNAMENTS)
