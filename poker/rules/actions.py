"""What players put in and do, as it is written down."""

from enum import StrEnum
from typing import NamedTuple

from poker.rules.money import Chips
from poker.rules.street import Street


class Forced(StrEnum):
    ANTE = "ante"
    SMALL_BLIND = "small blind"
    BIG_BLIND = "big blind"
    STRADDLE = "straddle"
    ENTRY = "entry blind"  # a newcomer's live big blind
    BIG_BLIND_ANTE = "big-blind ante"

    @property
    def is_ante(self) -> bool:
        """And so no part of a bet."""
        return self in (Forced.ANTE, Forced.BIG_BLIND_ANTE)


class Post(NamedTuple):
    """Chips that a player has to put in before the cards."""

    seat: int
    kind: Forced
    amount: Chips


class Verb(StrEnum):
    FOLD = "fold"
    CHECK = "check"
    CALL = "call"
    BET = "bet"
    RAISE = "raise"


class Action(NamedTuple):
    """A decision that the engine accepted."""

    seat: int
    street: Street
    verb: Verb
    amount: Chips  # what a call took, or what a bet or raise went to
    all_in: bool
