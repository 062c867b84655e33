"""A night's currency or chips: changing it, and what chips come to in money."""

from poker.home_game import ending
from poker.home_game.orders import Change
from poker.home_game.payments import Nets
from poker.home_game.state import HomeGame
from poker.rules.money import Cents
from poker.rules.units import PLAIN_CHIPS, Unit
from poker.rules.values import replace
from poker.table import managing
from poker.table.seat import Person
from poker.text.message import Message
from poker.text.refusal import Refusal


def change_unit(game: HomeGame, host: str, order: Change) -> HomeGame:
    """Only while nothing is counted in the old one. Storage knows of those who have left, too."""
    unit = order.settings.currency
    # Or real debts could be run up in chips that no player's limit counts.
    if unit == PLAIN_CHIPS and (game.is_settled if order.is_settled is None else order.is_settled):
        raise Refusal("chips_have_no_rate")
    if unit == game.unit:
        return game
    ending.check_is_not_ending(game)
    if any(game.seats) or game.requests or game.commitment:
        raise Refusal("unit_is_fixed")
    tables = (managing.use_currency(table, unit) for table in game.tables.values())
    game = game.with_tables(*(replace(table, departures={}) for table in tables))
    return game.announcing(Message("host_sets_unit", host=host, unit=unit.text))


def in_money(nets: Nets, unit: Unit) -> dict[Person, Cents]:
    """Each is within a cent of its worth, and they still sum to zero.

    All are rounded down, and the cents left over go to those who lost the most by that.
    """
    if unit.rate is None:
        return dict(nets)
    chips, cents = unit.rate
    money = {person: net * cents // chips for person, net in nets.items()}
    shorted = sorted(nets, key=lambda person: (-(nets[person] * cents % chips), person.id))
    for person in shorted[: -sum(money.values())]:
        money[person] += 1
    return money
