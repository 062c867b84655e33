"""Who may create a tournament, and the game that a private one needs. Each is one transaction."""

from dataclasses import replace
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import Connection, select, update

from poker.home_game.tables import home_table
from poker.services.home_games import games
from poker.services.home_games.games import Game
from poker.services.protection import admission
from poker.services.recurrence import Recurrence
from poker.services.series import changing, game_nights
from poker.services.staff import site_settings, staff_log
from poker.services.tables import stored_tables
from poker.services.tournaments import opening
from poker.store.models.tournaments import TournamentRow
from poker.table.seat import Person
from poker.table.settings import State
from poker.text.message import Message
from poker.text.refusal import Refusal
from poker.tournament.structure import Structure


class Plan(NamedTuple):
    key: str  # the same for a repeat of the same form
    structure: Structure
    starts_at: datetime | None = None
    repeats: bool = False
    is_settled: bool = True  # for a game that is made with it
    series: Recurrence | None = None  # whose first date is `starts_at`


class Made(NamedTuple):
    id: int
    is_repeat: bool = False


def for_the_house(connection: Connection, plan: Plan, staff_id: int, at: datetime) -> Made:
    if earlier := _earlier(connection, plan):
        return earlier
    changing.check_may_fund(connection, staff_id, [plan.structure])
    id, structure = _create(connection, plan, None, at), plan.structure
    if plan.series and plan.starts_at:
        when = Message("series_from", rule=plan.series.rule_in_words, date=plan.starts_at)
    else:
        when = changing.start_in_words(plan.starts_at, plan.repeats)
    detail = changing.terms(connection, structure, when)
    staff_log.record(
        connection, staff_id, Message("log_created_tournament", number=id), at, detail=detail
    )
    return Made(id)


def private(
    connection: Connection, plan: Plan, host: Person, game_id: str | None, at: datetime
) -> Made:
    """In a new game, without a `game_id`. A game that has ended is opened for another night."""
    if earlier := _earlier(connection, plan):
        return earlier
    game = games.find(connection, game_id) if game_id else None
    check_may_host(connection, host.id, game, at)
    if game:
        games.reopen(connection, game_id := game.id, host.id, at)
    else:
        table = home_table(game_id := games.fresh_id(), plan.structure.name)
        table = replace(table, currency=site_settings.currency(connection))
        games.create(connection, table, host, at, is_settled=plan.is_settled)
    if plan.series and not game_nights.is_host(connection, game_id, host.id):
        raise Refusal("series_needs_own_host")
    return Made(_create(connection, plan, game_id, at))


def check_may_host(connection: Connection, user_id: int, game: Game | None, at: datetime) -> None:
    if game is None or not game.is_open:
        return games.check_may_open(connection, user_id, at, game.id if game else None)
    if not site_settings.load(connection).allows_home_games:
        raise Refusal("home_games_off")
    if not game.is_hosted_by(user_id):
        raise Refusal("tournament_needs_host")
    if all(table.state is State.CLOSED for table in stored_tables.of_game(connection, game.id)):
        raise Refusal("game_is_ending")
    return admission.check_not_stopped(connection, user_id, at)


def _earlier(connection: Connection, plan: Plan) -> Made | None:
    id = connection.scalar(select(TournamentRow.id).filter_by(key=plan.key))
    return Made(id, is_repeat=True) if id else None


def _create(connection: Connection, plan: Plan, game_id: str | None, at: datetime) -> int:
    key, structure, starts_at, repeats, _, series = plan
    if series:
        id = opening.create_series(connection, structure, at, series, game_id)
    else:
        id = opening.create(
            connection, structure, at, starts_at=starts_at, game_id=game_id, repeats=repeats
        )
    connection.execute(update(TournamentRow).filter_by(id=id).values(key=key))
    return id
