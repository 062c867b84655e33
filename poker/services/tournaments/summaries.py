"""Tournaments and entries in a line each, for a home game and for the console."""

from datetime import datetime
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, case, func, select

from poker.rules.money import Cents
from poker.rules.units import Unit
from poker.services.home_games import members, nights
from poker.store.models import UserRow
from poker.store.models.tournaments import PAID, WON, EntryRow, TournamentRow
from poker.tournament.state import Stage

_IS_OPEN = TournamentRow.ended_at.is_(None)
_TRUE_START = case(
    (TournamentRow.starts_at.is_(None), TournamentRow.starts_at),
    else_=func.coalesce(TournamentRow.started_at, TournamentRow.starts_at),
)
# Those who were still in when it was cancelled are stored in order of chips, but won no place.
WAS_STILL_IN = (TournamentRow.stage == Stage.CANCELLED) & (
    EntryRow.exit_round > TournamentRow.round
)
PLACE_WON = case((WAS_STILL_IN, None), else_=EntryRow.place)

# For a query of tournaments.
IS_ITS_ENTRY = (EntryRow.tournament_id == TournamentRow.id) & ~EntryRow.is_refunded
ENTRIES = select(func.count()).where(IS_ITS_ENTRY).scalar_subquery()
PAID_OUT = select(func.coalesce(func.sum(WON), 0)).where(IS_ITS_ENTRY).scalar_subquery()
WINNERS = (  # several, after a deal between equal stacks
    select(func.aggregate_strings(members.name_at(TournamentRow.game_id), ", "))
    .join_from(EntryRow, UserRow)
    .where(IS_ITS_ENTRY, EntryRow.place == 1)
    .scalar_subquery()
)


class Summary(NamedTuple):
    id: int
    name: str
    buy_in: Cents
    fee: Cents
    currency: Unit
    game_id: str | None
    starts_at: datetime | None
    repeats: bool
    ended_at: datetime | None
    entries: int
    stage: Stage

    @property
    def state(self) -> str:
        return self.stage.capitalize()


class OwnEntry(NamedTuple):
    tournament_id: int
    name: str
    game_id: str | None
    currency: Unit
    entered_at: datetime
    ended_at: datetime | None
    is_refunded: bool
    cost: Cents  # with rebuys and the add-on
    place: int | None
    prize: Cents  # with bounties
    was_still_in: bool


def one(connection: Connection, id: int) -> Summary:
    return _summaries(connection, TournamentRow.id == id)[0]


def all_open(connection: Connection) -> list[Summary]:
    return _summaries(connection, _IS_OPEN)


def ended(connection: Connection, before: int | None, most: int) -> list[Summary]:
    earlier = [] if before is None else [TournamentRow.id < before]
    return _summaries(connection, ~_IS_OPEN, *earlier, most=most)


def of_night(connection: Connection, game_id: str, night: int) -> list[Summary]:
    return _summaries(connection, TournamentRow.game_id == game_id, TournamentRow.night == night)


def to_join(connection: Connection, game_id: str) -> Summary | None:
    """Of a game's open ones, where a newcomer should go: the next to start.

    A series always has one waiting, which would keep a latecomer from the one that is being played.
    """
    row = TournamentRow
    query = select(row.id).filter_by(game_id=game_id).where(_IS_OPEN)
    if nights.has_tournament_under_way(connection, game_id):
        query = query.where(row.night.is_not(None))
    order = row.stage != Stage.REGISTERING, row.starts_at.nulls_first(), row.id
    id = connection.scalar(query.order_by(*order))
    return one(connection, id) if id else None


def entries_of(connection: Connection, user_id: int, most: int, skip: int = 0) -> list[OwnEntry]:
    """The latest first."""
    query = select(
        EntryRow.tournament_id, TournamentRow.name, TournamentRow.game_id, TournamentRow.currency
    )
    query = query.add_columns(EntryRow.entered_at, EntryRow.ended_at, EntryRow.is_refunded)
    query = query.add_columns(PAID, EntryRow.place, WON, WAS_STILL_IN)
    query = query.join_from(EntryRow, TournamentRow).where(EntryRow.user_id == user_id)
    rows = connection.execute(query.order_by(EntryRow.id.desc()).offset(skip).limit(most))
    return list(map(OwnEntry._make, rows))


def _summaries(
    connection: Connection, *which: ColumnElement[bool], most: int | None = None
) -> list[Summary]:
    """The newest first."""
    columns: list[Any] = [getattr(TournamentRow, name) for name in Summary._fields[:-2]]
    columns[Summary._fields.index("starts_at")] = _TRUE_START
    columns += [ENTRIES, TournamentRow.stage]
    query = select(*columns).where(*which).order_by(TournamentRow.id.desc()).limit(most)
    return [Summary._make((*row[:-1], Stage(row[-1]))) for row in connection.execute(query)]
