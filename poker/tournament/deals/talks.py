"""A deal that has been asked for, and is not yet agreed."""

from collections.abc import Mapping
from enum import StrEnum, auto
from typing import NamedTuple

from poker.rules.money import Cents
from poker.table.settings import Seconds

TIME_TO_AGREE = 120.0
MOST_PROPOSALS = 6  # before play goes on, since each has its own time


class Method(StrEnum):
    ICM = auto()
    CHIPS = auto()
    TYPED = auto()


class Proposal(NamedTuple):
    id: str  # a yes names it, so that none counts for figures that were not seen
    by: str  # a name
    method: Method
    set_aside: Cents  # for the winner
    shares: Mapping[str, Cents]  # by entry, in seat order
    agreed: frozenset[str] = frozenset()


class Talks(NamedTuple):
    asker: str  # a name
    proposal: Proposal | None = None  # once the hand in play is over
    proposals: int = 0
    ends_at: Seconds | None = None  # not stored, so a restart gives the whole time again
