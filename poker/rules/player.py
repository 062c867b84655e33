"""One player's part in one hand."""

from typing import NamedTuple

from poker.rules.cards import Cards
from poker.rules.money import Chips


class Player(NamedTuple):
    seat: int
    stack: Chips  # behind: not yet put in
    hole: Cards
    bet: Chips = 0  # in this round
    total: Chips = 0  # in the whole hand, with the ante and the bet
    folded: bool = False
    acted_at: Chips | None = None  # the price after their last action in this round
    dead: Chips = 0  # of the total: a big-blind ante, which nobody has to match

    @property
    def stake(self) -> Chips:
        """How much of each other player's stake they can win."""
        return self.total - self.dead

    @property
    def has_chips(self) -> bool:
        """Still in, and not all-in."""
        return self.stack > 0 and not self.folded

    def betting(self, amount: Chips, acted_at: Chips | None) -> "Player":
        seat, stack, hole, bet, total, folded, _, dead = self
        return Player(
            seat, stack - amount, hole, bet + amount, total + amount, folded, acted_at, dead
        )


# Clockwise from the left of the button, so the button is last.
Players = tuple[Player, ...]
