"""Who first sat down when. Every download of a night agrees on it, however early it was made."""

from collections.abc import Collection, Iterable
from datetime import UTC, datetime
from typing import NamedTuple

from sqlalchemy import Connection, select

from poker.services.money import sittings
from poker.store.models import SittingRow
from poker.store.models.tournaments import EntryRow, TournamentRow


class Start(NamedTuple):
    """Of a sitting here, or of an entry, whose tournament may start days later or never."""

    user_id: int
    came_at: datetime
    played_at: datetime | None


def starts_of_night(connection: Connection, game_id: str, number: int) -> list[Start]:
    sat_at = SittingRow.started_at
    sat = select(SittingRow.user_id, sat_at, sat_at.label("played_at"))
    sat = sat.where(sittings.are_in(game_id), SittingRow.night == number)
    entered = select(EntryRow.user_id, EntryRow.entered_at, TournamentRow.started_at)
    entered = entered.join_from(EntryRow, TournamentRow).filter_by(game_id=game_id, night=number)
    both = sat.union_all(entered.where(~EntryRow.is_refunded))
    return list(map(Start._make, connection.execute(both)))


def of(starts: Iterable[tuple[str, datetime]]) -> list[str]:
    """From each sitting's player and start. A spreadsheet drops the seconds, so this does too."""
    first: dict[str, datetime] = {}
    for player, started_at in starts:
        first[player] = min(started_at, first.get(player, started_at))
    return [f"{at.astimezone(UTC):%Y%m%d%H%M} {player}" for player, at in first.items()]


def in_book(starts: Iterable[Start]) -> list[str]:
    """The same as in that night's CSV."""
    return of((str(each.user_id), each.came_at) for each in starts)


def are_of_one_night(one: Collection[str], other: Collection[str]) -> bool:
    """Most of the fewer are shared. Not all need be, since a spreadsheet spoils some ids."""
    return 2 * len({*one} & {*other}) > min(len(one), len(other))
