"""Opening a home game, and what any of its members can do there."""

from dataclasses import replace
from datetime import datetime
from hashlib import sha256

from sqlalchemy import Connection

from poker.home_game.commands import (
    CallOffMove,
    MoveTo,
    OpenTable,
    TakeApprovedSeat,
    TakeHostingBack,
    WithdrawRequest,
)
from poker.live.site import Site
from poker.operations.writing import write
from poker.services.home_games import games
from poker.services.tables.seeds import fresh_secret
from poker.table.seat import Person
from poker.table.settings import Settings


def create(
    site: Site, host: Person, key: str, table: Settings, *, needs_approval: bool, is_settled: bool
) -> str:
    """Returns its id. That follows from `key`, so that a second tap finds the first one's game."""
    id = f"game-{sha256(f'{host.id}:{key}'.encode()).hexdigest()[:12]}"

    def job(db: Connection, now: datetime) -> None:
        if games.find(db, id) is None:
            games.check_may_open(db, host.id, now)
            games.create(db, replace(table, id=id), host, now, needs_approval, is_settled)

    write(site, job)
    return id


def reopen(site: Site, game_id: str, by: int) -> None:
    """For another night. One that is not over is open already, or has an open seed to reveal."""
    if (game := site.home_games.find(game_id)) is None or game.is_over:
        write(site, lambda db, now: games.reopen(db, game_id, by, now))


def open_table(site: Site, game_id: str, by: Person, number: int) -> None:
    site.home_games.runner_of(game_id).ask(OpenTable(by, number, fresh_secret()))


def move_to(site: Site, game_id: str, person_id: int, table: int, seat: int | None = None) -> None:
    """With their stack, after any hand that they are in."""
    site.home_games.runner_of(game_id).ask(MoveTo(person_id, table, seat))


def call_off_move(site: Site, game_id: str, person_id: int) -> None:
    site.home_games.runner_of(game_id).ask(CallOffMove(person_id))


def take_approved_seat(site: Site, game_id: str, person_id: int) -> None:
    site.home_games.runner_of(game_id).ask(TakeApprovedSeat(person_id))


def withdraw_request(site: Site, game_id: str, person_id: int) -> None:
    site.home_games.runner_of(game_id).ask(WithdrawRequest(person_id))


def take_hosting_back(site: Site, game_id: str, person: Person) -> None:
    """From whoever has stood in for them."""
    site.home_games.runner_of(game_id).ask(TakeHostingBack(person))
