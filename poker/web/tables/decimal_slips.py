"""Asking about an amount far beyond a home game's own, such as 2000 typed for 20.00."""

from flask import request

from poker.home_game.tables import home_table
from poker.rules.money import Cents
from poker.table.settings import Settings
from poker.table.state import Table
from poker.text.amount import Amount
from poker.text.message import Message, sentences
from poker.text.refusal import Refusal

USUAL_BIG_BLINDS = 100
FAR_BEYOND = 10  # times


class Slip(Refusal):
    """The form offers a box named `meant`, whose value is this very amount."""

    def __init__(self, amount: Amount, question: Message) -> None:
        super().__init__(question)
        self.amount = amount


def check_chips(table: Table, amount: Cents) -> None:
    """A house table has a largest buy-in to stop it. A home game mostly has none."""
    big_blind = (table.coming or table.settings).stakes.big_blind
    if table.settings.game_id:
        typed = table.settings.unit.amount(amount)
        fact = Message("slip_in_blinds", amount=typed, blinds=amount // big_blind)
        _check(typed, _usual_stack(table), fact)


def check_entry(buy_in: Amount, table: Table | None) -> None:
    """To a game's tournament. Without a game yet, it goes by a new one's blinds."""
    usual = USUAL_BIG_BLINDS * home_table("", "").stakes.big_blind
    fact = Message("slip_entry", buy_in=buy_in)
    _check(buy_in, _usual_stack(table) if table else usual, fact)


def check_new_blind(big_blind: Amount, typed: str) -> None:
    """Of a game that is settled up. A decimal point or a symbol shows that dollars are meant."""
    if big_blind.symbol and typed.isdecimal():
        fact = Message("slip_big_blind", big_blind=big_blind)
        _check(big_blind, home_table("", "").stakes.big_blind, fact)


def check_stakes(table: Table, wanted: Settings) -> None:
    """Once somebody has chips that the next hand would take."""
    now = table.coming or table.settings
    present = now.stakes.big_blind
    forced = max(wanted.stakes.big_blind, wanted.stakes.ante, wanted.extras.bomb_ante)
    each_with_its_usual = (
        (forced, max(present, now.extras.bomb_ante)),
        (wanted.extras.seven_deuce, max(present, now.extras.seven_deuce)),
    )
    slips = [
        (amount, usual) for amount, usual in each_with_its_usual if amount > FAR_BEYOND * usual
    ]
    if table.seats and slips:
        largest, usual = max(slips)  # the form has one box, so two questions would never end
        written = table.settings.unit.amount
        fact = Message("slip_stakes", largest=written(largest), present=written(present))
        _check(written(largest), usual, fact)


def _usual_stack(table: Table) -> Cents:
    settings, stacks = table.coming or table.settings, (seat.stack for seat in table.seats.values())
    return max(USUAL_BIG_BLINDS * settings.stakes.big_blind, settings.least_buy_in, *stacks)


def _check(amount: Amount, usual: Cents, fact: Message) -> None:
    if amount.value <= FAR_BEYOND * usual or request.form.get("meant") == str(amount.value):
        return
    if amount.value % 100 or not amount.symbol:  # chips have no decimal point to forget
        raise Slip(amount, sentences(fact, Message("slip_meant")))
    instead = amount._replace(value=amount.value // 100)
    raise Slip(amount, sentences(fact, Message("slip_meant_instead", amount=instead)))
