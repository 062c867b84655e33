"""Who first sat down when. Every download of a night agrees on it, however early it was made."""

from collections.abc import Collection, Iterable
from datetime import UTC, datetime

from poker.services.home_games import game_book


def of(sittings: Iterable[tuple[str, datetime]]) -> list[str]:
    """From each sitting's player and start. A spreadsheet drops the seconds, so this does too."""
    first: dict[str, datetime] = {}
    for player, started_at in sittings:
        first[player] = min(started_at, first.get(player, started_at))
    return [f"{at.astimezone(UTC):%Y%m%d%H%M} {player}" for player, at in first.items()]


def in_book(rows: Iterable[game_book.Row]) -> list[str]:
    """The same as in that night's CSV."""
    return of((str(row.person.id), row.started_at) for row in rows)


def are_of_one_night(one: Collection[str], other: Collection[str]) -> bool:
    """Most of the fewer are shared. Not all need be, since a spreadsheet spoils some ids."""
    return 2 * len({*one} & {*other}) > min(len(one), len(other))
