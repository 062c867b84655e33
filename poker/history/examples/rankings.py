"""A hand of each kind, and showdowns that are easy to misread."""

from functools import cache
from math import comb
from typing import NamedTuple

from poker.history.examples.script import STAKES, Role, Scene
from poker.rules.actions import Verb
from poker.rules.best_hand import BestHand, best_hand
from poker.rules.cards import Cards, parse_cards
from poker.text.message import Message

# The cards that make the hand, and its kickers.
_KINDS = (
    ("Ad", "Jc 8s 5h 3c"),
    ("Th Tc", "Ks 7d 4c"),
    ("Js Jd 5c 5h", "As"),
    ("7c 7h 7s", "Kd 2c"),
    ("Td 9s 8h 7c 6d", ""),
    ("Kc Jc 8c 6c 3c", ""),
    ("Kh Ks Kd 4c 4h", ""),
    ("Qs Qh Qc Qd", "5s"),
    ("9h 8h 7h 6h 5h", ""),
    ("As Ks Qs Js Ts", ""),
)

ALL_HANDS = comb(52, 5)
_RUNS = 10  # five ranks in a row, from ace-to-five up to ten-to-ace
_NOT_RUNS = comb(13, 5) - _RUNS
_MIXED_SUITS = 4**5 - 4
# How many of all five-card hands are of each kind: the ways to choose its ranks, and their suits.
_WAYS = {
    "royal_flush": 4,
    "straight_flush": (_RUNS - 1) * 4,
    "four_of_a_kind": 13 * 12 * 4,
    "full_house": 13 * 12 * comb(4, 3) * comb(4, 2),
    "flush": _NOT_RUNS * 4,
    "straight": _RUNS * _MIXED_SUITS,
    "three_of_a_kind": 13 * comb(12, 2) * comb(4, 3) * 4**2,
    "two_pair": comb(13, 2) * 11 * comb(4, 2) ** 2 * 4,
    "pair": 13 * comb(12, 3) * comb(4, 2) * 4**3,
    "high_card": _NOT_RUNS * _MIXED_SUITS,
}


class Kind(NamedTuple):
    made_by: Cards
    kickers: Cards

    @property
    def hand(self) -> BestHand:
        return best_hand(STAKES.game, (), self.made_by + self.kickers)

    @property
    def title(self) -> Message:
        return self.hand.category_name

    @property
    def ways(self) -> int:
        return _WAYS[self.hand.category]

    @property
    def meaning(self) -> Message:
        return Message(f"meaning.{self.hand.category}")


@cache
def ladder() -> tuple[Kind, ...]:
    """The best first, as the engine ranks them."""
    kinds = (Kind(parse_cards(made_by), parse_cards(kickers)) for made_by, kickers in _KINDS)
    return tuple(sorted(kinds, key=lambda kind: kind.hand.place))


@cache
def close_calls() -> dict[str, Scene]:
    return {
        "kicker": _showdown("Ah Kc", "Ad Qs", board="As 9d 7c 4h 2s"),
        "low_ace": _showdown("Ac 2d", "7s 6h", board="5d 4s 3c Kh 9c"),
        "board": _showdown("Ks Kh", "4d 2c", board="Tc 9h 8s 7d 6c"),
    }


def _showdown(ada: str, ben: str, board: str) -> Scene:
    roles = Role("Ada", 10_00, ada), Role("Ben", 10_00, ben)
    return Scene.start(roles, board).play(Verb.CALL).check_down()
