"""Noticing a table's first hand of a game."""

from poker.rules.games import Game
from poker.table.state import Table


class FirstHands:
    """Remembers what a table does not: whether its last deal changed the game."""

    def __init__(self) -> None:
        self._number, self._is_first = 0, False
        self._game: Game | None = None

    def follow(self, table: Table) -> bool:
        """Whether the hand on the felt is the first of its game."""
        if table.play is None:
            return False
        if (deal := table.play.deal).number != self._number:
            self._is_first = self._game not in (None, deal.stakes.game)
            self._number, self._game = deal.number, deal.stakes.game
        return self._is_first
