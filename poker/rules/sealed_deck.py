"""Shuffle 2, the sealed deck: each card is sealed by itself, so that it can be proved alone."""

import hashlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import ClassVar, NamedTuple

from poker.rules.cards import DECK, Card, Cards
from poker.rules.shuffle import ClientSeeds, seed_lines, sha256, shuffled, sign

SALT_BYTES = 16

_TEXTS = tuple(map(str, DECK))


@dataclass(frozen=True)
class Seal:
    version: ClassVar[int] = 2

    hash: str

    @classmethod
    def over(cls, leaves: Sequence[str]) -> "Seal":
        return cls(sha256("\n".join(leaves)))

    def __str__(self) -> str:
        return self.hash

    def hand_key(self, client_seeds: ClientSeeds) -> str:
        return sign(self.hash, seed_lines(client_seeds)).hex()

    def places(self, client_seeds: ClientSeeds, cards: int = len(DECK)) -> tuple[int, ...]:
        """Of the secret order, as they are dealt."""
        return shuffled(range(cards), self.hand_key(client_seeds))


class Opening(NamedTuple):
    """What proves that one place holds one card."""

    place: int
    card: Card
    salt: str

    @property
    def leaves(self) -> tuple[str, str]:
        """The place's and the card's."""
        text = f"{self.place}:{_TEXTS[self.card]}:{self.salt}"
        return sha256(f"place:{text}"), sha256(f"card:{text}")


class SealedProof(NamedTuple):
    """It determines the cards that are opened, and no other."""

    leaves: tuple[str, ...]
    openings: tuple[Opening, ...]


def leaves_of(openings: Iterable[Opening]) -> tuple[str, ...]:
    """Of a whole deck, in the order of its places."""
    pairs = {opening.card: opening.leaves for opening in openings}
    return (*(pair[0] for pair in pairs.values()), *(pairs[card][1] for card in sorted(pairs)))


@dataclass(frozen=True)
class SealedDeck:
    """The order and the salts follow from the secret, which is all that has to be stored."""

    commitment: Seal
    secret: str = field(repr=False)  # kept out of logs and tracebacks, like all that follows
    order: Cards = field(repr=False)
    salts: bytes = field(repr=False)
    leaves: bytes = field(repr=False)  # end to end, which takes a quarter of the memory

    @classmethod
    def of(cls, secret: str, cards: Cards = DECK) -> "SealedDeck":
        """One secret gives unrelated decks of each size."""
        size = "" if len(cards) == len(DECK) else f":{len(cards)}"
        order = shuffled(cards, sign(secret, f"order{size}").hex())
        salts = hashlib.shake_256(sign(secret, f"salts{size}")).digest(len(cards) * SALT_BYTES)
        leaves = leaves_of(_opening(order, salts, place) for place in range(len(cards)))
        return cls(Seal.over(leaves), secret, order, salts, bytes.fromhex("".join(leaves)))

    def deck(self, client_seeds: ClientSeeds) -> Cards:
        places = self.commitment.places(client_seeds, len(self.order))
        return tuple(self.order[place] for place in places)

    def open(self, cards: Iterable[Card]) -> tuple[Opening, ...]:
        """The only way that a salt is given out. The caller answers for who may see the cards."""
        places = map(self.order.index, dict.fromkeys(cards))
        return tuple(_opening(self.order, self.salts, place) for place in places)

    def proof_of(self, cards: Iterable[Card]) -> SealedProof:
        return SealedProof(tuple(self.leaves.hex(" ", 32).split()), self.open(cards))


def _opening(order: Cards, salts: bytes, place: int) -> Opening:
    return Opening(place, order[place], salts[place * SALT_BYTES : (place + 1) * SALT_BYTES].hex())
