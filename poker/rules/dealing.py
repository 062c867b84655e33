"""All that a dealer needs of either shuffle: commit first, and then deal by the client seeds."""

from typing import Protocol

from poker.rules.cards import Cards
from poker.rules.open_seed import DealId, OpenSeed
from poker.rules.sealed_deck import Seal, SealedDeck
from poker.rules.shuffle import ClientSeeds

# Shown before the deal. It binds the table to a secret, gives no card away, and deals once.
Commitment = DealId | Seal


class Shuffle(Protocol):
    @property
    def commitment(self) -> Commitment: ...
    @property
    def secret(self) -> str: ...
    def deck(self, client_seeds: ClientSeeds) -> Cards: ...


def shuffle_behind(commitment: Commitment, secret: str, cards: Cards) -> Shuffle:
    """Raises `ValueError` if the commitment is to another secret."""
    shuffle: Shuffle = (
        SealedDeck.of(secret, cards)
        if isinstance(commitment, Seal)
        else OpenSeed(commitment.table, secret, commitment.nonce, cards)
    )
    if shuffle.commitment != commitment:
        raise ValueError(f"the stored secret is not the one behind {commitment}")
    return shuffle
