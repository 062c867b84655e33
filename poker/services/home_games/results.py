"""What each person won or lost in a night, as it is settled and added to the standings."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from sqlalchemy import Connection

from poker.home_game.currency import in_money
from poker.rules.money import Cents
from poker.rules.units import Unit
from poker.services.home_games import game_book, nights
from poker.services.home_games.nights import Night
from poker.table.seat import Person


class Results(NamedTuple):
    unit: Unit  # money, unless the night was in chips that have no rate
    nets: dict[Person, Cents]  # the largest first; they sum to zero


def of_night(connection: Connection, game_id: str, number: int) -> Results:
    totals = game_book.totals(game_book.rows(connection, game_id, number))
    return of_totals(totals, nights.one(connection, game_id, number).currency)


def of_nights(connection: Connection, game_id: str, *numbers: int) -> dict[Night, Results]:
    """The latest first."""
    rows: defaultdict[int, list[game_book.Row]] = defaultdict(list)
    for row in game_book.rows(connection, game_id, *numbers):
        rows[row.night].append(row)
    return {
        night: of_totals(game_book.totals(rows[night.number]), night.currency)
        for night in nights.of_game(connection, game_id, *numbers)
    }


def of_totals(totals: Iterable[game_book.Total], unit: Unit) -> Results:
    nets = in_money({each.person: each.net for each in totals}, unit)
    return Results(unit.paid_in, dict(sorted(nets.items(), key=lambda each: -each[1])))
