"""The board of a recurring event, over all its dates."""

from datetime import datetime
from typing import NamedTuple

from sqlalchemy import Connection, func, select

from poker.services.leaderboards import months
from poker.services.leaderboards.scope import Scope
from poker.store.models.series import SeriesRow
from poker.store.models.tournaments import TournamentRow


class Recurring(NamedTuple):
    id: int
    name: str
    game_id: str | None  # then its points are in that game's standings
    group_id: int | None


_ALL = select(SeriesRow.id, SeriesRow.name, SeriesRow.game_id, SeriesRow.group_id)


def find(connection: Connection, id: int) -> Recurring | None:
    row = connection.execute(_ALL.filter_by(id=id)).first()
    return Recurring._make(row) if row else None


def of_house(connection: Connection) -> list[Recurring]:
    """That with the latest tournament first, so those that have stopped sink."""
    latest = select(func.max(TournamentRow.id)).where(TournamentRow.series_id == SeriesRow.id)
    query = _ALL.filter_by(game_id=None).order_by(latest.scalar_subquery().desc(), SeriesRow.id)
    return [Recurring._make(row) for row in connection.execute(query)]


def scope_of(connection: Connection, id: int, now: datetime) -> Scope:
    """It is scored as this month is, but with no end it counts every result."""
    scoring = months.at(connection, now).rules.scoring._replace(best_of=0)
    return Scope(scoring, series_ids=(id,))
