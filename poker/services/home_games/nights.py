"""A home game's nights, each of which is settled by itself."""

from datetime import datetime
from typing import NamedTuple

from sqlalchemy import Connection, func, insert, select, update

from poker.rules.units import Unit
from poker.services.staff import site_settings
from poker.store.models import HandRow, SittingRow, TableRow
from poker.store.models.games import GameRow, NightRow
from poker.store.models.series import SeriesRow
from poker.store.models.tournaments import TournamentRow


class Night(NamedTuple):
    number: int
    opened_at: datetime
    ended_at: datetime | None
    is_settled: bool
    currency: Unit
    after_hand: int
    has_payments: bool = False


_NIGHTS = select(*(getattr(NightRow, name) for name in Night._fields))
# For a query on `sittings`. Null at the house's tables.
UNIT_OF_SITTING = (
    select(NightRow.currency)
    .join(TableRow, TableRow.game_id == NightRow.game_id)
    .where(TableRow.id == SittingRow.table_id, NightRow.number == SittingRow.night)
    .correlate(SittingRow)
    .scalar_subquery()
)


def latest(connection: Connection, game_id: str) -> int:
    """Its number. 0 if there is no such game."""
    return connection.scalar(select(GameRow.night).filter_by(id=game_id)) or 0


def of_game(connection: Connection, game_id: str, *numbers: int) -> list[Night]:
    """Those, or else all. The latest first."""
    query = _NIGHTS.filter_by(game_id=game_id).order_by(NightRow.number.desc())
    query = query.where(NightRow.number.in_(numbers)) if numbers else query
    return list(map(Night._make, connection.execute(query)))


def one(connection: Connection, game_id: str, number: int) -> Night:
    return Night._make(connection.execute(_NIGHTS.filter_by(game_id=game_id, number=number)).one())


def currency(connection: Connection, game_id: str | None) -> Unit:
    """Of a game's latest night, or without a game of the site."""
    if game_id is None:
        return site_settings.currency(connection)
    query = select(NightRow.currency).filter_by(game_id=game_id).order_by(NightRow.number.desc())
    return connection.execute(query.limit(1)).scalar_one()


def has_stakes(connection: Connection, game_id: str) -> bool:
    """Whether the latest night has an amount in its unit: a buy-in, or a tournament.

    A series holds the unit between its nights too.
    """
    number = latest(connection, game_id)
    sat = select(SittingRow.key).filter_by(night=number).join(TableRow).filter_by(game_id=game_id)
    tournaments = select(TournamentRow.id).filter_by(game_id=game_id, night=number)
    waiting = select(TournamentRow.id).filter_by(game_id=game_id, ended_at=None)
    series = select(SeriesRow.id).filter_by(game_id=game_id, stopped_at=None)
    return any(connection.scalar(select(x.exists())) for x in (sat, tournaments, waiting, series))


def has_tournament_under_way(connection: Connection, game_id: str) -> bool:
    unfinished = select(func.count(TournamentRow.started_at))
    return bool(connection.scalar(unfinished.filter_by(game_id=game_id, ended_at=None)))


def is_settled_for(connection: Connection, tournament_id: int) -> bool:
    """Whether the night of a game's tournament is settled. One to come is like the latest."""
    event = TournamentRow
    number = func.coalesce(event.night, NightRow.number)
    is_its_night = (NightRow.game_id == event.game_id) & (NightRow.number == number)
    query = select(NightRow.is_settled).join(event, is_its_night).where(event.id == tournament_id)
    return bool(connection.scalar(query.order_by(NightRow.number.desc()).limit(1)))


def begin(
    connection: Connection, game_id: str, number: int, at: datetime, is_settled: bool, unit: Unit
) -> None:
    last_hand = connection.scalar(select(func.max(HandRow.number))) or 0
    night = Night(number, at, None, is_settled, unit, last_hand)
    connection.execute(insert(NightRow), {"game_id": game_id, **night._asdict()})


def change_tonight(connection: Connection, game_id: str, **columns: object) -> None:
    connection.execute(update(NightRow).filter_by(game_id=game_id, ended_at=None), columns)
