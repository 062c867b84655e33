"""Creating a tournament, and the one that follows it."""

from datetime import datetime

from sqlalchemy import Connection, func, insert, select

from poker.services import stored_dates
from poker.services.home_games import nights
from poker.services.recurrence import Recurrence
from poker.services.series import game_nights, next_date, reading, sit_and_gos
from poker.services.tournaments import adding, columns
from poker.store.models.series import SeriesRow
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
    check_terms(structure, starts_at, game_id, at)
    if repeats and (starts_at or game_id):
        raise Fault("repeats", "repeats_house_only")
    _check_room(connection, game_id)
    night = nights.latest(connection, game_id) if game_id else None
    row = {"starts_at": starts_at, "game_id": game_id, "night": night, "repeats": repeats}
    return adding.add(connection, structure, row | {"created_at": at})


def create_series(
    connection: Connection,
    structure: Structure,
    at: datetime,
    when: Recurrence,
    game_id: str | None = None,
) -> int:
    """Returns the id of its first tournament."""
    check_terms(structure, when.start_on(when.first_day), game_id, at)
    _check_room(connection, game_id)
    row = columns.of_structure(structure) | stored_dates.columns_of(when) | {"game_id": game_id}
    id = connection.execute(insert(SeriesRow).returning(SeriesRow.id), row).scalar_one()
    return next_date.open_on(connection, reading.one(connection, id), when.first_day, at)


def check_terms(
    structure: Structure, starts_at: datetime | None, game_id: str | None, at: datetime
) -> None:
    structure.check()
    if starts_at and starts_at <= at:
        raise Fault("starts_at", "time_has_passed")
    if game_id and structure.group_id:
        raise Refusal("no_group_at_home")
    if game_id and structure.fee:
        raise Fault("fee", "no_fee_at_home")
    if game_id and (structure.guarantee or structure.added):
        raise Fault("guarantee" if structure.guarantee else "added", "no_house_money_at_home")


def open_again(connection: Connection, tournament: Tournament, at: datetime) -> None:
    """In the transaction that starts it: the next of its series, or of a repeating sit-and-go."""
    if connection.scalar(select(TournamentRow.repeats).filter_by(id=tournament.id)):
        structure = sit_and_gos.take_usual(connection, tournament.id) or tournament.structure
        adding.add(connection, structure, {"repeats": True, "created_at": at})
    if tournament.game_id:
        game_nights.join_night(connection, tournament.id, tournament.game_id, at)
    go_on_after(connection, tournament.id, at)


def go_on_after(connection: Connection, id: int, at: datetime) -> None:
    """Once its row says that it has started, ended or moved: its series' next date is open."""
    if series_id := connection.scalar(select(TournamentRow.series_id).filter_by(id=id)):
        next_date.try_to_keep_open(connection, series_id, at)


def count_open(connection: Connection, game_id: str | None) -> int:
    """A series counts as one until it is stopped, so that nothing can take its next one's place."""
    going_on = select(SeriesRow.id).filter_by(game_id=game_id, stopped_at=None)
    series = connection.scalars(going_on).all()
    query = select(func.count()).select_from(TournamentRow)
    query = query.filter_by(game_id=game_id, ended_at=None)
    by_itself = TournamentRow.series_id.is_(None) | TournamentRow.series_id.not_in(going_on)
    return len(series) + connection.execute(query.where(by_itself)).scalar_one()


def _check_room(connection: Connection, game_id: str | None) -> None:
    most = MOST_OPEN_IN_A_GAME if game_id else MOST_OPEN_AT_THE_HOUSE
    if count_open(connection, game_id) >= most:
        raise Refusal("too_many_tournaments", most=most)
