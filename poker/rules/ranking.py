"""The orders that five cards can be ranked in, and what each hand is called."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import combinations

from phevaluator.evaluator import evaluate_cards
from phevaluator.evaluator_omaha import evaluate_omaha_cards

from poker.rules.cards import RANK_NAMES, RANKS, Card, Cards, rank_name
from poker.text.message import Message

NO_HAND = 10_000  # the place of cards that do not qualify, which is below every hand's

_FIVE, _KING, _ACE = map(RANKS.index, "5KA")
# The evaluator numbers the 7,462 different hands from the best down, so many to a category.
_USUAL_SIZES = {
    "royal_flush": 1,
    "straight_flush": 9,
    "four_of_a_kind": 156,
    "full_house": 156,
    "flush": 1277,
    "straight": 10,
    "three_of_a_kind": 858,
    "two_pair": 858,
    "pair": 2860,
    "high_card": 1277,
}
_STRAIGHTS = ("straight_flush", "straight")


class Ranking:
    """Gives a hand its place: the lower is the better, and equal places tie."""

    categories: tuple[str, ...]  # from the best down

    def place(self, cards: Cards) -> int:
        """Of the best five among five to seven."""
        raise NotImplementedError

    def place_with_two(self, hole: Cards, board: Cards) -> int:
        """Of the best hand with exactly two hole cards."""
        return min(map(self.place, fives_with_two(hole, board)))

    def category(self, place: int) -> str:
        raise NotImplementedError

    def name(self, five: Cards, place: int) -> Message:
        raise NotImplementedError


class High(Ranking):
    categories = tuple(_USUAL_SIZES)

    def __init__(self) -> None:
        sizes = [_USUAL_SIZES[category] for category in self.categories]
        self._ends = [sum(sizes[: index + 1]) for index in range(len(sizes))]

    def place(self, cards: Cards) -> int:
        return int(evaluate_cards(*cards))

    def category(self, place: int) -> str:
        return self.categories[bisect_left(self._ends, place)]

    def first_place(self, category: str) -> int:
        return self._ends[self.categories.index(category)] - _USUAL_SIZES[category] + 1

    def name(self, five: Cards, place: int) -> Message:
        """`Two pair, aces and sixes`"""
        category, ranks = self.category(place), ranks_in_order(five)
        if category in _STRAIGHTS and _KING not in ranks and _ACE in ranks:
            ranks.remove(_ACE)
        # Only the ranks that are named, so that two hands of one name have equal messages.
        is_matched = len({card.rank for card in five}) < 5
        first = _plural(ranks[0]) if is_matched else rank_name(ranks[0])
        second = _plural(ranks[1]) if category in ("full_house", "two_pair") else None
        return _hand_name(category, first, second)


class UsualHigh(High):
    def place_with_two(self, hole: Cards, board: Cards) -> int:
        if len(board) < 5 or len(hole) not in (4, 5):
            return super().place_with_two(hole, board)
        # Its wheels are built for four. Any two of five are left when one of the first three goes.
        fours = [hole] if len(hole) == 4 else [hole[:out] + hole[out + 1 :] for out in range(3)]
        return int(min([evaluate_omaha_cards(*board, *four) for four in fours]))


class ShortDeckHigh(High):
    """A flush beats a full house, and an ace also plays below a six."""

    categories = (*High.categories[:3], "flush", "full_house", *High.categories[5:])

    def place(self, cards: Cards) -> int:
        usual = HIGH.place(cards)
        if max(cards).rank == _ACE:
            with_fives = HIGH.place(tuple(map(_ace_as_five, cards)))
            if HIGH.category(with_fives) in _STRAIGHTS:
                usual = min(usual, with_fives)
        # Seven cards cannot hold both a flush and a full house, so the best five are the same.
        category = HIGH.category(usual)
        return usual - HIGH.first_place(category) + self.first_place(category)


class EightOrBetter(Ranking):
    """Five different ranks from ace to eight. With a bit for each, the lower number is better."""

    categories = ("low",)

    def place(self, cards: Cards) -> int:
        return min(_lowest(_low_bits(cards), 5), default=NO_HAND)

    def place_with_two(self, hole: Cards, board: Cards) -> int:
        return _best_low(_low_bits(hole), _low_bits(board))

    def category(self, place: int) -> str:
        return "low"

    def name(self, five: Cards, place: int) -> Message:
        """`Low 8-6-4-3-A`"""
        ranks = [rank for bit, rank in enumerate(_LOW_RANKS) if place >> bit & 1]
        return Message("low_hand", ranks="-".join(reversed(ranks)))


HIGH, SHORT_DECK_HIGH, LOW = UsualHigh(), ShortDeckHigh(), EightOrBetter()

_LOW_RANKS = "A2345678"
_LOW_BIT = [1 << _LOW_RANKS.index(rank) if rank in _LOW_RANKS else 0 for rank in RANKS]


def fives_with_two(hole: Cards, board: Cards) -> Iterable[Cards]:
    return (own + shared for own in combinations(hole, 2) for shared in combinations(board, 3))


def ranks_in_order(five: Cards) -> list[int]:
    """As they are compared: the most often held first, and then the highest."""
    counts = Counter(card.rank for card in five)
    return sorted(counts, key=lambda rank: (counts[rank], rank), reverse=True)


def starting_hand_name(hole: Cards) -> Message | None:
    """`Pair of sixes` or `Ace-king suited`. More than two cards have no short name."""
    if len(hole) != 2:
        return None
    high, low = sorted(hole, reverse=True)
    if high.rank == low.rank:
        return _hand_name("pair", _plural(high.rank), None)
    first, second = rank_name(high.rank), rank_name(low.rank)
    if high.suit == low.suit:
        return Message("suited", high=first, low=second)
    return Message("offsuit", high=first, low=second)


def _ace_as_five(card: Card) -> Card:
    return Card(card - 4 * (_ACE - _FIVE)) if card.rank == _ACE else card


def _low_bits(cards: Cards) -> int:
    bits = 0
    for card in cards:
        bits |= _LOW_BIT[card // 4]
    return bits


def _lowest(bits: int, count: int) -> list[int]:
    """Each way to take so many of the ranks."""
    return list(map(sum, combinations([1 << bit for bit in range(8) if bits >> bit & 1], count)))


@lru_cache(maxsize=2048)  # the odds of an all-in ask for thousands of boards
def _best_low(hole: int, board: int) -> int:
    lows = (own | shared for own in _lowest(hole, 2) for shared in _lowest(board & ~own, 3))
    return min(lows, default=NO_HAND)


@cache  # there are only a few hundred, and every seat and log holds some
def _hand_name(category: str, first: Message, second: Message | None) -> Message:
    return Message(f"hand.{category}", first=first, second=second)


@cache
def _plural(rank: int) -> Message:
    return Message(f"ranks.{RANK_NAMES[rank]}")
