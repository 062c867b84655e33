"""What a player holds on a board, for each half of a game's pot."""

from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from poker.rules.cards import Cards
from poker.rules.games import Game
from poker.rules.pots import Half
from poker.rules.ranking import NO_HAND, fives_with_two
from poker.text.message import Message


class BestHand(NamedTuple):
    place: int  # in its ranking
    cards: Cards
    category: str
    name: Message  # `Two pair, aces and sixes`

    @property
    def category_name(self) -> Message:
        return Message(f"category.{self.category}")


def place(game: Game, hole: Cards, board: Cards, half: Half = Half.HIGH) -> int:
    """The best hand's place, without the search for its cards. `NO_HAND` for want of a low."""
    ranking = game.ranking_of(half)
    return ranking.place_with_two(hole, board) if game.plays_two else ranking.place(hole + board)


def best_hand(game: Game, hole: Cards, board: Cards, half: Half = Half.HIGH) -> BestHand:
    """The best five cards. The board has at least three, and for the low half there is a low."""
    return _best_hand(game, hole, board, half is Half.LOW)


def best_low(game: Game, hole: Cards, board: Cards) -> BestHand | None:
    has_one = game.low is not None and place(game, hole, board, Half.LOW) != NO_HAND
    return best_hand(game, hole, board, Half.LOW) if has_one else None


def holding_name(game: Game, hole: Cards, board: Cards) -> Message:
    """`Pair of nines`, and in a game with two halves the low beside it."""
    high = best_hand(game, hole, board).name
    if game.low is None:
        return high
    if low := best_low(game, hole, board):
        return Message("high_and_low", high=high, low=low.name)
    return Message("high_without_low", high=high)


@lru_cache(maxsize=256)  # a showdown asks again for the log, the pots, the felt and the record
def _best_hand(game: Game, hole: Cards, board: Cards, is_low: bool) -> BestHand:
    half = Half.LOW if is_low else Half.HIGH
    ranking, best = game.ranking_of(half), place(game, hole, board, half)
    fives = fives_with_two(hole, board) if game.plays_two else combinations(hole + board, 5)
    five = next(five for five in sorted(fives) if ranking.place(five) == best)
    return BestHand(best, five, ranking.category(best), ranking.name(five, best))
