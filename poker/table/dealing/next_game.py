"""Announcing the next hand's game, and sealing the deck that it needs."""

from poker.rules.games import GAMES, Game
from poker.rules.sealed_deck import SealedDeck
from poker.rules.values import replace
from poker.table.dealing import extras, mixing
from poker.table.settings import Seconds
from poker.table.state import Phase, Table


def game_of_next_hand(table: Table) -> Game:
    code = (table.coming or table.settings).extras.bomb_game
    if code and extras.hands_until_bomb_pot(table) == 0 and mixing.can_seat(table, GAMES[code]):
        return GAMES[code]
    return mixing.game_due(table)


def announce(table: Table, now: Seconds) -> Table:
    """A change just before a deal puts it off, for players to read and browsers to send seeds.

    The secret stays, so that going back and forth gives the table no more decks to choose from.
    """
    if (game := game_of_next_hand(table)) is table.announced:
        return table
    is_news = table.announced is not None
    table = replace(table, announced=game)
    if len(table.sealed.order) != len(game.deck):
        table = replace(table, sealed=SealedDeck.of(table.sealed.secret, game.deck))
    if is_news and table.phase is Phase.BEFORE_HAND and table.phase_ends is not None:
        timing = table.settings.timing
        more = min(timing.to_read_a_new_game, timing.lingers_at_most - table.lingered)
        return replace(
            table, phase_ends=max(now, table.phase_ends) + more, lingered=table.lingered + more
        )
    return table
