"""The game that a table deals, and its options."""

from typing import NamedTuple

from poker.rules.money import Chips
from poker.table.changes import bomb_pots
from poker.table.settings import Settings
from poker.table.state import Table
from poker.text.message import Message


class TermsView(NamedTuple):
    game: Message
    small_blind: Chips
    big_blind: Chips
    ante: Chips
    options: tuple[Message, ...]
    big_blind_ante: bool = False


def terms_view(table: Table) -> TermsView:
    stakes, play = table.settings.stakes, table.play
    # After a restart, a hand can be in play under settings that were meant for the next.
    if play and not play.deal.stakes.is_bomb_pot:
        stakes = play.deal.stakes
    blinds = stakes.small_blind, stakes.big_blind
    extras = _extras(table.settings)
    return TermsView(stakes.game.short_name, *blinds, stakes.ante, extras, stakes.big_blind_ante)


def options(settings: Settings) -> tuple[Message, ...]:
    """`ante 10¢`, `straddles` and so on."""
    stakes, extras = settings.stakes, _extras(settings)
    if not stakes.ante:
        return extras
    ante = settings.unit.amount(stakes.ante)
    if stakes.big_blind_ante:
        return Message("with_big_blind_ante", ante=ante), *extras
    return Message("with_ante", ante=ante), *extras


def _extras(settings: Settings) -> tuple[Message, ...]:
    stakes, extras, unit = settings.stakes, settings.extras, settings.unit
    named = []
    if stakes.game.is_fixed_limit:
        named.append(
            Message(
                "with_fixed_bets",
                small=unit.amount(stakes.big_blind),
                big=unit.amount(2 * stakes.big_blind),
            )
        )
    if extras.straddles:
        named.append(Message("with_straddles"))
    if extras.run_twice:
        named.append(Message("with_run_twice"))
    if extras.rabbit_hunt:
        named.append(Message("with_rabbit_hunt"))
    if extras.bomb_ante:
        named.append(Message("with_bomb_pots", terms=bomb_pots(settings)))
    if extras.seven_deuce:
        named.append(Message("with_seven_deuce", amount=unit.amount(extras.seven_deuce)))
    if extras.open_seed:
        named.append(Message("with_open_seed"))
    return tuple(named)
