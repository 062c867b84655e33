"""A league's seasons, each of which lasts until the next starts, and their formulas for points."""

from datetime import date, datetime, time, timedelta, tzinfo
from itertools import zip_longest
from typing import NamedTuple

from sqlalchemy import Connection, delete, insert, select, update

from poker.league.points import Formula
from poker.store.models.league import LeagueRow, SeasonRow
from poker.text.refusal import Refusal

MOST_SEASONS = 200
LONGEST_NAME = 30


class Season(NamedTuple):
    id: int
    name: str
    first_day: date
    last_day: date | None  # the latest has none
    starts_at: datetime
    ends_at: datetime | None
    formula: Formula

    def has(self, moment: datetime) -> bool:
        return self.starts_at <= moment and (self.ends_at is None or moment < self.ends_at)


def of_game(connection: Connection, game_id: str) -> list[Season]:
    """The latest first."""
    query = select(SeasonRow).filter_by(game_id=game_id).order_by(SeasonRow.first_day)
    rows = connection.execute(query).all()
    found = [
        Season(
            row.id,
            row.name,
            row.first_day,
            following.first_day - timedelta(days=1) if following else None,
            row.starts_at,
            following.starts_at if following else None,
            Formula(row.formula),
        )
        for row, following in zip_longest(rows, rows[1:])
    ]
    return found[::-1]


def save(
    connection: Connection,
    game_id: str,
    season_id: int | None,
    typed_name: str,
    first_day: date,
    zone: tzinfo,
) -> None:
    """Without an id it is a new one, which starts with the latest one's formula."""
    name, every = " ".join(typed_name.split()), of_game(connection, game_id)
    if not 0 < len(name) <= LONGEST_NAME:
        raise Refusal("season_name_length", most=LONGEST_NAME)
    others = [each for each in every if each.id != season_id]
    if season_id is None and any((x.name, x.first_day) == (name, first_day) for x in others):
        return None  # a second tap
    for other in others:
        if other.first_day == first_day:
            raise Refusal("season_starts_then", name=other.name)
        if other.name.casefold() == name.casefold():
            raise Refusal("season_name_in_use", name=other.name)
    # A host in another time zone who only renames it must not move it.
    as_before = (x.starts_at for x in every if (x.id, x.first_day) == (season_id, first_day))
    starts_at = next(as_before, datetime.combine(first_day, time(), zone))
    row = {"name": name, "first_day": first_day, "starts_at": starts_at}
    if season_id is not None:
        return _change(connection, game_id, season_id, row)
    if len(every) >= MOST_SEASONS:
        raise Refusal("too_many_seasons", most=MOST_SEASONS)
    formula = every[0].formula if every else all_time_formula(connection, game_id)
    connection.execute(insert(SeasonRow), row | {"game_id": game_id, "formula": formula})
    return None


def remove(connection: Connection, game_id: str, season_id: int) -> None:
    """Its nights then belong to the season before."""
    connection.execute(delete(SeasonRow).filter_by(game_id=game_id, id=season_id))


def all_time_formula(connection: Connection, game_id: str) -> Formula:
    chosen = connection.scalar(select(LeagueRow.formula).filter_by(game_id=game_id))
    return Formula(chosen or Formula.OUTLASTED)


def choose_formula(
    connection: Connection, game_id: str, season_id: int | None, formula: Formula
) -> None:
    """For that season, or for all time. So a new formula takes no past champion's title."""
    if season_id is None:
        row = {"game_id": game_id, "formula": formula}
        connection.execute(insert(LeagueRow).prefix_with("OR REPLACE"), row)
    else:
        _change(connection, game_id, season_id, {"formula": formula})


def _change(connection: Connection, game_id: str, season_id: int, row: dict[str, object]) -> None:
    season = update(SeasonRow).filter_by(game_id=game_id, id=season_id)
    if not connection.execute(season, row).rowcount:
        raise Refusal("season_gone")
