"""Where a table with several games has got to."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple

from poker.rules.games import Game


class Mix(NamedTuple):
    """It moves on as a game's last hand is dealt, so that the next is known a hand ahead."""

    game: Game | None = None  # of the next hand; None for the table's first
    hands: int = 0  # of it that have been dealt
    picker: int = 0  # the seat that had the last pick
    picks: Mapping[int, Game] = MappingProxyType({})  # by person id, until their turn comes
