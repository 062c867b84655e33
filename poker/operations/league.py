"""Keeping a home game's league. Its members ask for names; all else is for those who run it."""

from collections.abc import Collection
from datetime import date, datetime, tzinfo
from typing import TypeVar

from sqlalchemy import Connection

from poker.league.points import Formula
from poker.live.site import Site
from poker.operations.writing import Job, write
from poker.services.home_games import games
from poker.services.league import (
    careers,
    imports,
    name_requests,
    names,
    nights,
    played_nights,
    seasons,
    typed_nights,
)
from poker.services.league.preview import Preview
from poker.services.league.typed_nights import TypedNight

T = TypeVar("T")


def catch_up(site: Site, game_id: str) -> None:
    """Before the league is read, so that it has every night that has ended."""
    with site.database.read() as connection:
        is_behind = played_nights.is_behind(connection, game_id)
    while is_behind:
        is_behind = write(site, lambda db, _: played_nights.copy_some(db, game_id))


def merge(site: Site, game_id: str, by: int, key: str, into_key: str) -> int:
    """Returns on how many nights both had played."""

    def job(db: Connection, _: datetime) -> int:
        together = careers.nights_together(db, game_id, key, into_key)
        name_requests.merge(db, game_id, key, into_key)
        return together

    return _as_host(site, game_id, by, job)


def undo_merge(site: Site, game_id: str, by: int, name_id: int) -> None:
    _as_host(site, game_id, by, lambda db, _: names.undo_merge(db, game_id, name_id))


def rename(site: Site, game_id: str, by: int, key: str, typed: str) -> None:
    _as_host(site, game_id, by, lambda db, _: names.rename(db, game_id, key, typed))


def undo_rename(site: Site, game_id: str, by: int, name_id: int) -> None:
    _as_host(site, game_id, by, lambda db, _: names.undo_rename(db, game_id, name_id))


def ask_for_name(site: Site, game_id: str, by: int, name_id: int) -> None:
    write(site, lambda db, now: name_requests.ask(db, game_id, by, name_id, now))


def withdraw_request(site: Site, game_id: str, by: int, name_id: int) -> None:
    write(site, lambda db, _: name_requests.withdraw(db, game_id, by, name_id))


def answer_request(
    site: Site, game_id: str, by: int, asker: str, name_id: int, is_yes: bool
) -> None:
    def job(db: Connection, now: datetime) -> None:
        name_requests.answer(db, game_id, asker, name_id, is_yes, now)

    _as_host(site, game_id, by, job)


def approve_requests(site: Site, game_id: str, by: int, seen: Collection[str]) -> None:
    _as_host(site, game_id, by, lambda db, now: name_requests.approve_all(db, game_id, seen, now))


def save_season(
    site: Site, game_id: str, by: int, season_id: int | None, name: str, day: date, zone: tzinfo
) -> None:
    _as_host(site, game_id, by, lambda db, _: seasons.save(db, game_id, season_id, name, day, zone))


def remove_season(site: Site, game_id: str, by: int, season_id: int) -> None:
    _as_host(site, game_id, by, lambda db, _: seasons.remove(db, game_id, season_id))


def choose_formula(
    site: Site, game_id: str, by: int, season_id: int | None, formula: Formula
) -> None:
    _as_host(
        site, game_id, by, lambda db, _: seasons.choose_formula(db, game_id, season_id, formula)
    )


def add_typed_night(site: Site, game_id: str, by: int, night: TypedNight) -> None:
    _as_host(site, game_id, by, lambda db, _: typed_nights.add(db, game_id, night))


def remove_night(site: Site, game_id: str, by: int, night_id: int) -> None:
    _as_host(site, game_id, by, lambda db, _: nights.remove_one(db, game_id, night_id))


def import_nights(site: Site, game_id: str, by: int, key: str, preview: Preview) -> int:
    """Returns how many."""
    return _as_host(site, game_id, by, lambda db, now: imports.add(db, game_id, key, preview, now))


def undo_import(site: Site, game_id: str, by: int, import_id: int) -> None:
    _as_host(site, game_id, by, lambda db, _: imports.undo(db, game_id, import_id))


def _as_host(site: Site, game_id: str, by: int, job: Job[T]) -> T:
    def checked(connection: Connection, now: datetime) -> T:
        games.check_keeps_league(connection, game_id, by)
        return job(connection, now)

    return write(site, checked)
