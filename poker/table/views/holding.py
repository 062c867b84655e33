"""A player's own cards, and the name of what they hold."""

from functools import lru_cache
from typing import NamedTuple

from poker.rules.best_hand import best_hand, best_low
from poker.rules.cards import Cards
from poker.rules.games import Game
from poker.rules.ranking import starting_hand_name
from poker.table.views.winners import Lit
from poker.text.message import Message


class HoleView(NamedTuple):
    seat: int | None = None  # the table is turned to put this seat at the bottom
    cards: Cards = ()
    hand_name: Message | None = None
    folded: bool = False
    lit: Cards = ()
    is_hidden: bool = False
    second_line: Message | None = None  # the low, or the second board
    marks: tuple[str, ...] = ()


def holding(seat: int, game: Game, hole: Cards, boards: tuple[Cards, ...], lit: Lit) -> HoleView:
    name, second = _lines(game, hole, boards)
    return HoleView(seat, hole, name, False, lit.among(hole), False, second, lit.marks(hole))


# Asked for after every action, though it changes only with the street.
@lru_cache(maxsize=4096)
def _lines(
    game: Game, hole: Cards, boards: tuple[Cards, ...]
) -> tuple[Message | None, Message | None]:
    """A second board counts once it has a card of its own."""
    first, last = boards[0], boards[-1]
    if first[: len(last)] != last:
        return (
            Message("hand_on_first_board", hand=_in_short(game, hole, first)),
            Message("hand_on_second_board", hand=_in_short(game, hole, last)),
        )
    if not first:
        return starting_hand_name(hole), None
    high = best_hand(game, hole, first).name
    if game.low is None:
        return high, None
    return high, low.name if (low := best_low(game, hole, first)) else Message("no_low")


def _in_short(game: Game, hole: Cards, board: Cards) -> Message:
    """Two halves of two boards have room only for the kind of the high hand."""
    high = best_hand(game, hole, board)
    if game.low is None:
        return high.name
    if low := best_low(game, hole, board):
        return Message("high_and_low", high=high.category_name, low=low.name)
    return Message("high_without_low", high=high.category_name)
