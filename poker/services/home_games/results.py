"""What each person won or lost in a night, as it is settled and added to the standings."""

from typing import NamedTuple

from sqlalchemy import Connection, select

from poker.rules.money import Cents
from poker.rules.units import Unit
from poker.services.home_games import game_book
from poker.store.models.games import NightRow
from poker.table.seat import Person


class Results(NamedTuple):
    unit: Unit
    nets: dict[Person, Cents]  # the largest first; they sum to zero


def of_night(connection: Connection, game_id: str, number: int) -> Results:
    unit = select(NightRow.currency).filter_by(game_id=game_id, number=number)
    totals = game_book.totals(game_book.rows(connection, game_id, number))
    nets = {each.person: each.net for each in totals}
    return Results(connection.execute(unit).scalar_one(), nets)
