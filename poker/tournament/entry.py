"""One paid entry. A re-entry is another, with a place of its own."""

from dataclasses import dataclass
from typing import NamedTuple

from poker.rules.money import Cents, Chips
from poker.table.seat import Person
from poker.table.settings import Seconds


class Exit(NamedTuple):
    """The greater finishes higher."""

    round: int
    stack: Chips  # at the start of their last hand


class Bust(NamedTuple):
    """How a player lost their chips, kept while they decide whether to rebuy."""

    exit: Exit
    takers: tuple[str, ...]  # the entries that would share their bounty
    until: Seconds  # on the level clock


@dataclass(frozen=True)
class Entry:
    key: str  # also the `sitting` of its seat
    person: Person
    is_staff: bool = False
    buy_in: Cents = 0  # as paid, which a later rise in the price leaves alone
    fee: Cents = 0
    exit: Exit | None = None
    place: int | None = None  # once nothing can change it; for a tie, the best of those shared
    prize: Cents = 0  # with any share of a deal
    deal: Cents | None = None  # that share
    rebuys: int = 0
    has_add_on: bool = False
    extras: Cents = 0  # paid for those
    head: Cents = 0  # the bounty on it now
    bounties: Cents = 0  # won, its own included
    knockouts: int = 0
    disqualified_because: str | None = None
    forfeited: Chips = 0  # taken out of play with it

    @property
    def cost(self) -> Cents:
        return self.buy_in + self.fee

    @property
    def won(self) -> Cents:
        return self.prize + self.bounties
