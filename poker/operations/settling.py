"""Keeping track of who has paid whom after a home game. No money moves."""

from datetime import datetime

from sqlalchemy import Connection

from poker.live.site import Site
from poker.operations.writing import write
from poker.services.home_games import game_book, games, members, pay_notes, payments
from poker.services.home_games.payments import Mark
from poker.text.refusal import Refusal


def mark(site: Site, game_id: str, by: int, payment_id: int, what: Mark, is_on: bool) -> None:
    """Someone who is out of the game can still tick their own."""

    def job(db: Connection, now: datetime) -> None:
        _check_may_read(db, game_id, by)
        game = games.find(db, game_id)
        runs_it = game and game.is_run_by(by) and members.person_in(db, game_id, by)
        payments.mark(db, game_id, payment_id, what, is_on, None if runs_it else by)

    write(site, job)


def carry(site: Site, game_id: str, by: int, first: int, last: int) -> None:
    """The unpaid of those nights, into the next settle-up."""

    def job(db: Connection, now: datetime) -> None:
        games.check_runs(db, game_id, by)
        payments.carry(db, game_id, first, last)

    write(site, job)


def take_in(site: Site, game_id: str, by: int, night: int) -> None:
    """The unpaid of earlier nights, into the settle-up of one that has just ended."""

    def job(db: Connection, now: datetime) -> None:
        games.check_runs(db, game_id, by)
        payments.take_in(db, game_id, night)

    write(site, job)


def receive_all(site: Site, game_id: str, by: int, before_night: int) -> None:
    def job(db: Connection, now: datetime) -> None:
        games.check_runs(db, game_id, by)
        payments.receive_all(db, game_id, before_night)

    write(site, job)


def say_how_to_pay(site: Site, game_id: str, by: int, typed: str) -> None:
    def job(db: Connection, now: datetime) -> None:
        _check_may_read(db, game_id, by)
        pay_notes.keep(db, game_id, by, typed)

    write(site, job)


def _check_may_read(db: Connection, game_id: str, user_id: int) -> None:
    if not (members.person_in(db, game_id, user_id) or game_book.nights_kept(db, game_id, user_id)):
        raise Refusal("no_longer_in_game")
