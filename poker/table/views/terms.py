"""The game that a table deals, and its options."""

from typing import NamedTuple

from poker.rules.money import Chips
from poker.table.changes import bomb_pots
from poker.table.settings import Settings
from poker.table.state import Table


class TermsView(NamedTuple):
    game: str  # its code
    small_blind: Chips
    big_blind: Chips
    ante: Chips
    options: tuple[str, ...]


def terms_view(table: Table) -> TermsView:
    stakes, play = table.settings.stakes, table.play
    # After a restart, a hand can be in play under settings that were meant for the next.
    if play and not play.deal.stakes.is_bomb_pot:
        stakes = play.deal.stakes
    blinds = stakes.small_blind, stakes.big_blind
    return TermsView(stakes.game.code, *blinds, stakes.ante, _extras(table.settings))


def options(settings: Settings) -> tuple[str, ...]:
    """`ante 10¢`, `straddles` and so on."""
    ante = settings.stakes.ante
    return (*([f"ante {settings.kind.unit.short(ante)}"] if ante else []), *_extras(settings))


def _extras(settings: Settings) -> tuple[str, ...]:
    stakes, extras, short = settings.stakes, settings.extras, settings.kind.unit.short
    named = []
    if stakes.game.is_fixed_limit:
        named.append(f"bets {short(stakes.big_blind)}/{short(2 * stakes.big_blind)}")
    if extras.straddles:
        named.append("straddles")
    if extras.run_twice:
        named.append("run it twice")
    if extras.bomb_ante:
        named.append(f"bomb pots ({bomb_pots(settings)})")
    if extras.open_seed:
        named.append("open seed")
    return tuple(named)
