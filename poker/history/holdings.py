"""Hole cards as people type them to find a hand: AK, aks, QQ+, Ah Kd, 10 9, AAKKds.

A set of cards is a number with a bit for each, so that the database can test it quickly.
"""

import re
from collections import Counter
from collections.abc import Iterable
from functools import reduce
from itertools import combinations
from operator import or_
from typing import NamedTuple

from poker.rules.cards import DECK, RANKS, SUITS, Card
from poker.rules.games import GAMES
from poker.text.refusal import Refusal

LONGEST = 60
MOST_CARDS = max(game.hole_cards for game in GAMES.values())
MOST_HOLDINGS = 16  # each is another test of every hand

_SPELLINGS = str.maketrans("♣♦♥♠♧♢♡♤", "cdhscdhs", " -\N{VARIATION SELECTOR-16}")
_CARD = re.compile(r"([2-9tjqkax])([cdhs]?)")
# An ending says how the suits go together, so it is for ranks that have none of their own.
_TWO_RANKS = re.compile(r"([2-9tjqkax])([2-9tjqkax])([so]?)(\+?)")
_DOUBLE_SUITED = re.compile(r"([2-9tjqkax]{4,})ds")
_SINGLE_SUITED = re.compile(r"[2-9tjqkax]{3,}s")  # or else the last is a spade: nobody can tell
_ANY = "x"


class Need(NamedTuple):
    """At least so many `cards` of those in `among`."""

    among: int
    cards: int = 1
    is_pair: bool = False  # the two are of one rank


Holding = tuple[Need, ...]  # a hand fits if it meets them all, whatever else it holds


def as_bits(cards: Iterable[Card]) -> int:
    return sum(1 << card for card in cards)


def parse_holdings(typed: str) -> tuple[Holding, ...]:
    """A hand is wanted if it fits any of them."""
    if len(typed) > LONGEST:
        raise Refusal("search_too_many_holdings")
    text = typed.lower().translate(_SPELLINGS).replace("10", "t")
    pieces = text.strip(",").split(",")
    if all(_CARD.fullmatch(piece) for piece in pieces):  # "Ah, Kd" is one hand, and "AA, KK" two
        pieces = ["".join(pieces)]
    found = dict.fromkeys(each for piece in pieces for each in _holdings(piece))
    holdings = tuple(each for each in found if not each[0].is_pair)
    if pairs := reduce(or_, (each[0].among for each in found if each[0].is_pair), 0):
        holdings += ((Need(pairs, 2, is_pair=True),),)
    if len(holdings) > MOST_HOLDINGS:
        raise Refusal("search_too_many_holdings")
    return holdings


def _holdings(text: str) -> list[Holding]:
    if two := _TWO_RANKS.fullmatch(text):
        return _two_ranks(*two.groups())
    if double := _DOUBLE_SUITED.fullmatch(text):
        ranks = _cards([(rank, "") for rank in double[1]])
        suits = (Need(_bits(_ANY, suit), 2) for suit in SUITS)
        return [(*ranks, *pair) for pair in combinations(suits, 2)]
    cards = _CARD.findall(text)
    if not cards or "".join(map("".join, cards)) != text or _SINGLE_SUITED.fullmatch(text):
        raise Refusal("search_not_cards")
    return [_cards(cards)]


def _two_ranks(first: str, second: str, suits: str, and_better: str) -> list[Holding]:
    order = _ANY + RANKS.lower()
    low, high = sorted((first, second), key=order.index)
    if and_better and low == _ANY:
        raise Refusal("search_not_cards")
    if low == high != _ANY:
        if suits == "s":
            raise Refusal("search_suited_pair")
        pairs = order[order.index(low) :] if and_better else low
        return [(Need(_bits(pairs), 2, is_pair=True),)]
    kickers = order[order.index(low) : order.index(high)] if and_better else low
    if not suits:
        return [(Need(_bits(high)), Need(_bits(kickers)))]
    if suits == "s" and low == _ANY:
        return [(Need(_bits(high, suit)), Need(_bits(_ANY, suit), 2)) for suit in SUITS]
    return [
        (
            Need(_bits(high, suit)),
            Need(_bits(kickers, suit if suits == "s" else SUITS.replace(suit, ""))),
        )
        for suit in SUITS
    ]


def _cards(cards: list[tuple[str, str]]) -> Holding:
    """Each is a rank and a suit, and either may be left open."""
    if len(cards) > MOST_CARDS:
        raise Refusal("search_too_many_cards", most=MOST_CARDS)
    exact = [card for card in cards if card[0] != _ANY and card[1]]
    if len(set(exact)) < len(exact):
        raise Refusal("search_card_twice")
    ranks = Counter(rank for rank, _ in cards if rank != _ANY)
    suits = Counter(suit for _, suit in cards if suit)
    return (
        *(Need(_bits(rank, suit)) for rank, suit in exact),
        *(Need(_bits(rank), count) for rank, count in ranks.items()),
        *(Need(_bits(_ANY, suit), count) for suit, count in suits.items()),
        *([Need(_bits(_ANY), len(cards))] if len(cards) > 2 or not ranks else []),
    )


def _bits(ranks: str, suits: str = SUITS) -> int:
    return as_bits(
        card
        for card in DECK
        if (ranks == _ANY or str(card)[0].lower() in ranks) and str(card)[1] in suits
    )
