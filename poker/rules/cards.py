"""The 52 cards, and the 36 of a short deck."""

from collections.abc import Iterable
from functools import cache

from poker.text.message import Message
from poker.text.refusal import Refusal

RANKS = "23456789TJQKA"
SUITS = "cdhs"
RANK_NAMES = (
    *("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"),
    *("jack", "queen", "king", "ace"),
)
SUIT_NAMES = ("clubs", "diamonds", "hearts", "spades")


class Card(int):
    """A card's place in the unshuffled deck, 2c 2d 2h 2s 3c … As: the evaluator's numbering too."""

    __slots__ = ()

    @property
    def rank(self) -> int:
        """0 for a two, up to 12 for an ace."""
        return self // 4

    @property
    def suit(self) -> str:
        return SUIT_NAMES[self % 4]

    @property
    def name(self) -> Message:
        suit = Message(f"suit.{self.suit}")
        return Message("card", rank=rank_name(self.rank), suit=suit)

    def __repr__(self) -> str:
        return "??" if self == UNKNOWN else RANKS[self.rank] + SUITS[self % 4]


Cards = tuple[Card, ...]

DECK: Cards = tuple(map(Card, range(52)))
SHORT_DECK = DECK[4 * RANKS.index("6") :]
# A card that a hand history does not give. A table never deals one.
UNKNOWN = Card(52)

_BY_TEXT = {str(card): card for card in (*DECK, UNKNOWN)}


@cache
def rank_name(rank: int) -> Message:
    return Message(f"rank.{RANK_NAMES[rank]}")


def parse_cards(text: str) -> Cards:
    """Read cards such as `AsKd` or `As Kd`."""
    joined = "".join(text.split())
    pairs = [joined[start : start + 2] for start in range(0, len(joined), 2)]
    try:
        return tuple(_BY_TEXT[pair] for pair in pairs)
    except KeyError as error:
        raise Refusal("not_a_card", text=error.args[0]) from None


def format_cards(cards: Iterable[Card]) -> str:
    return " ".join(map(str, cards))
