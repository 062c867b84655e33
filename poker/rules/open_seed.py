"""Shuffle 1, the open seed: one secret deals many hands, and is then revealed whole."""

from dataclasses import dataclass, field
from typing import ClassVar

from poker.rules.cards import DECK, Cards
from poker.rules.shuffle import ClientSeeds, seed_lines, sha256, shuffled, sign


@dataclass(frozen=True)
class DealId:
    version: ClassVar[int] = 1

    table: str
    seed_hash: str
    nonce: int

    def __str__(self) -> str:
        return f"{self.table}:{self.seed_hash}:{self.nonce}"


@dataclass(frozen=True)
class OpenSeed:
    table: str
    secret: str = field(repr=False)  # kept out of logs and tracebacks
    nonce: int
    cards: Cards = field(default=DECK, repr=False)

    @property
    def commitment(self) -> DealId:
        return DealId(self.table, sha256(self.secret), self.nonce)

    def hand_key(self, client_seeds: ClientSeeds) -> str:
        return sign(self.secret, f"{self.commitment}\n{seed_lines(client_seeds)}").hex()

    def deck(self, client_seeds: ClientSeeds) -> Cards:
        return shuffled(self.cards, self.hand_key(client_seeds))
