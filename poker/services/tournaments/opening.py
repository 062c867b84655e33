"""Creating a tournament."""

from dataclasses import replace
from datetime import datetime

from sqlalchemy import Connection, func, insert, select

from poker.services import events
from poker.services.home_games import nights
from poker.services.money import ledger
from poker.services.tournaments import columns, money
from poker.store.models.tournaments import TournamentRow
from poker.text.refusal import Refusal
from poker.tournament.state import Tournament
from poker.tournament.structure import Fault, Structure

MOST_OPEN_IN_A_GAME = 3
MOST_OPEN_AT_THE_HOUSE = 100


def create(
    connection: Connection,
    structure: Structure,
    at: datetime,
    *,
    starts_at: datetime | None = None,
    game_id: str | None = None,
    repeats: bool = False,
) -> int:
    """With no `starts_at`, a sit-and-go. With a `game_id`, private to that home game."""
    structure.check()
    if starts_at and starts_at <= at:
        raise Fault("starts_at", "time_has_passed")
    if repeats and (starts_at or game_id):
        raise Fault("repeats", "repeats_house_only")
    if game_id and structure.fee:
        raise Fault("fee", "no_fee_at_home")
    if game_id and (structure.guarantee or structure.added):
        raise Fault("guarantee" if structure.guarantee else "added", "no_house_money_at_home")
    most = MOST_OPEN_IN_A_GAME if game_id else MOST_OPEN_AT_THE_HOUSE
    if count_open(connection, game_id) >= most:
        raise Refusal("too_many_tournaments", most=most)
    night = nights.latest(connection, game_id) if game_id else None
    row = {"starts_at": starts_at, "game_id": game_id, "night": night, "repeats": repeats}
    return _insert(connection, structure, row | {"created_at": at})


def open_again(connection: Connection, tournament: Tournament, at: datetime) -> None:
    """If it is a sit-and-go that repeats."""
    if connection.scalar(select(TournamentRow.repeats).filter_by(id=tournament.id)):
        _insert(connection, tournament.structure, {"repeats": True, "created_at": at})


def count_open(connection: Connection, game_id: str | None) -> int:
    query = select(func.count()).select_from(TournamentRow)
    return connection.execute(query.filter_by(game_id=game_id, ended_at=None)).scalar_one()


def _insert(connection: Connection, structure: Structure, row: columns.Columns) -> int:
    structure = replace(structure, currency=nights.currency(connection, row.get("game_id")))
    row |= columns.of_structure(structure) | columns.of_progress(Tournament(0, structure))
    id = connection.execute(insert(TournamentRow).returning(TournamentRow.id), row).scalar_one()
    ledger.open_account(connection, money.pool(id, row.get("game_id")))
    events.add(connection, events.TournamentCreated(id))
    if game_id := row.get("game_id"):
        events.add(connection, events.GameChanged(game_id))
    return id
