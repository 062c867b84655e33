"""A league's standings, for a season or for all time."""

import json
from collections import defaultdict
from collections.abc import Iterator
from decimal import Decimal
from typing import Any, NamedTuple

from sqlalchemy import Connection, func, select

from poker.league import points, standings
from poker.league.players import Player
from poker.league.points import Formula, Score
from poker.league.standings import Nets, Standing
from poker.rules.units import Unit
from poker.services.league import names, nights, seasons
from poker.services.league.nights import Night
from poker.services.league.seasons import Season
from poker.services.money.spreadsheets import BYTE_ORDER_MARK, Cell, as_csv
from poker.store.models.league import (
    LeagueNameRow,
    LeagueNightRow,
    LeaguePlaceRow,
    LeagueResultRow,
    LeagueTournamentRow,
)

CSV_HEADINGS = (
    *("Rank", "Player", "Currency", "For fun", "Net", "Nights", "Best night", "Worst night"),
    *("Points", "Tournaments", "Wins"),
)


class Board(NamedTuple):
    """The nights that can be added together: in one unit, and all settled or all for fun."""

    unit: Unit
    is_for_fun: bool
    nights: list[Night]
    rows: list[Standing]


class Standings(NamedTuple):
    boards: list[Board]  # the one with the most nights first
    nets: dict[int, Nets]  # by player, of all time
    scores: list[Score]
    tournaments: int
    formula: Formula


def read(connection: Connection, game_id: str, season: Season | None) -> Standings:
    everyone = names.players_of(connection, game_id)
    every = nights.of_game(connection, game_id)
    counted = [night for night in every if season.has(night.began_at)] if season else every
    by_name = _by_name(connection, game_id, LeagueResultRow.night_id, LeagueResultRow.net)
    nets = [(player, standings.nets_of(player, by_name)) for player in everyone]
    boards = [
        Board(own[0].currency, own[0].is_for_fun, own, standings.table(nets, [n.id for n in own]))
        for own in _by_unit(counted)
    ]
    formula = season.formula if season else seasons.all_time_formula(connection, game_id)
    entries = _entries(connection, game_id, {night.id for night in counted})
    scores = (
        points.table(_places(connection, game_id, everyone), entries, formula) if entries else []
    )
    return Standings(boards, {each.id: own for each, own in nets}, scores, len(entries), formula)


def csv_of(found: Standings) -> str:
    return BYTE_ORDER_MARK + as_csv([CSV_HEADINGS, *_lines(found)])


def _lines(found: Standings) -> Iterator[tuple[Cell, ...]]:
    """Points belong to no currency, so they are on a player's first line only."""
    scores = {each.player.id: (each.points, each.played, each.wins) for each in found.scores}
    for unit, is_for_fun, _, rows in found.boards:
        kind = "chips" if unit.is_chips else unit.symbol, "yes" if is_for_fun else "no"
        for row in rows:
            net, best, worst = (
                Decimal(each).scaleb(0 if unit.is_chips else -2)
                for each in (row.net, row.best, row.worst)
            )
            score = scores.pop(row.player.id, (None, None, None))
            yield row.rank, row.player.name, *kind, net, row.nights, best, worst, *score


def _by_unit(counted: list[Night]) -> list[list[Night]]:
    alike: defaultdict[tuple[Unit, bool], list[Night]] = defaultdict(list)
    for night in counted:
        alike[night.currency, night.is_for_fun].append(night)
    return sorted(alike.values(), key=len, reverse=True)


def _entries(connection: Connection, game_id: str, night_ids: set[int]) -> dict[int, int]:
    event = LeagueTournamentRow
    query = select(event.id, event.entries, event.night_id).join(LeagueNightRow)
    rows = connection.execute(query.where(LeagueNightRow.game_id == game_id))
    return {id: entries for id, entries, night_id in rows if night_id in night_ids}


def _places(
    connection: Connection, game_id: str, everyone: list[Player]
) -> list[tuple[Player, points.Places]]:
    by_name = _by_name(connection, game_id, LeaguePlaceRow.tournament_id, LeaguePlaceRow.place)
    return [(player, points.places_of(player, by_name)) for player in everyone]


def _by_name(
    connection: Connection, game_id: str, key: Any, value: Any
) -> dict[int, dict[int, int]]:
    """Two arrays for each name, since making a row of each result would take most of the time."""
    name_id = key.table.c.name_id
    own = select(LeagueNameRow.id).filter_by(game_id=game_id)
    query = select(name_id, func.json_group_array(key), func.json_group_array(value))
    rows = connection.execute(query.where(name_id.in_(own)).group_by(name_id)).all()
    return {
        id: dict(zip(json.loads(keys), json.loads(values), strict=True))
        for id, keys, values in rows
    }
