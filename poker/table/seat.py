"""A taken seat."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from poker.rules.money import Cents
from poker.rules.shuffle import NO_CLIENT_SEED
from poker.table.reasons import Reason
from poker.table.settings import Seconds


class Person(NamedTuple):
    id: int
    name: str


class Advance(StrEnum):
    """A decision made before the turn comes."""

    CHECK_FOLD = "check-fold"
    CHECK = "check"
    CALL = "call"  # the bet as it stands
    CALL_ANY = "call-any"


class Plan(StrEnum):
    """What to do in place of paying the next big blind."""

    SIT_OUT = "sit-out"
    LEAVE = "leave"


@dataclass(frozen=True)
class Seat:
    number: int
    person: Person
    sitting: str  # names this stay, from buy-in to cash-out, in the ledger
    stack: Cents  # during a hand, what it was at the deal
    time_bank: Seconds
    top_up: Cents = 0  # paid for, and waiting for the hand to end
    hands_dealt: int = 0
    sitting_out: bool = False
    timed_out: bool = False  # and not back since, so later turns time out at once
    leaving: bool = False
    is_last_hand: bool = False  # they play it out, and then leave, or in a tournament sit out
    leave_reason: Reason = Reason.LEFT
    is_staff: bool = False
    waits_for_big_blind: bool = False  # as a newcomer, rather than posting
    plan: Plan | None = None
    advance: Advance | None = None
    client_seed: str = NO_CLIENT_SEED  # for the next deal
    straddles: bool = False  # whenever they may
    runs_twice: bool = False  # if all the others do
    correction: Cents = 0  # by the host or for a debt, waiting for the hand to end
    corrections: int = 0  # how many there have been
    moves: int = 0  # likewise, between a home game's tables
    # Only a tournament stores these. At a cash table, a restart starts the rotation afresh.
    in_rotation: bool = False
    was_big_blind: bool = False  # in their last hand
    is_awaited: bool = False  # seated by a tournament or a move, and yet to open the table
    # These are not stored.
    is_elsewhere: bool = False  # in a tournament, but still in a hand at a cash table
    bounty: Cents = 0  # in a tournament, where its entry stores it
    idle_since: Seconds | None = None

    @property
    def is_ready(self) -> bool:
        return self.stack > 0 and not self.sitting_out and not self.leaving
