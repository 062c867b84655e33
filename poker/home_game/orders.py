"""What the host of a home game, or a co-host, can ask of it."""

from dataclasses import dataclass, field

from poker.rules.money import Cents
from poker.table.seat import Person
from poker.table.settings import Settings


@dataclass(frozen=True, slots=True)
class Play:
    """Start the game, or go on after a pause."""


@dataclass(frozen=True, slots=True)
class Pause:
    pass


@dataclass(frozen=True, slots=True)
class End:
    """Once the hand in play is over."""


@dataclass(frozen=True, slots=True)
class Change:
    settings: Settings
    is_settled: bool | None = None  # None to leave it as it is


@dataclass(frozen=True, slots=True)
class RequireApproval:
    is_required: bool


@dataclass(frozen=True, slots=True)
class Answer:
    key: str  # of the request, so that one for another amount is not approved unseen
    is_approved: bool


@dataclass(frozen=True, slots=True)
class Correct:
    person_id: int
    amount: Cents  # to add; below zero to take away
    sitting: str
    corrections: int  # how many that sitting had when the form was drawn, so a repeat is known


@dataclass(frozen=True, slots=True)
class SitPlayerOut:
    person_id: int


@dataclass(frozen=True, slots=True)
class FreeSeat:
    """Cash them out. They stay in the game."""

    person_id: int
    sitting: str  # so that a late tap cannot end their next one


@dataclass(frozen=True, slots=True)
class MovePlayer:
    person_id: int
    table: int  # its number


@dataclass(frozen=True, slots=True)
class Balance:
    pass


@dataclass(frozen=True, slots=True)
class Merge:
    table: int  # the number of the last, which closes


@dataclass(frozen=True, slots=True)
class DrawSeats:
    secret: str | None = field(repr=False)  # None calls a draw off


@dataclass(frozen=True, slots=True)
class EndTime:
    """Of the offline player whose turn this is."""

    hand: int
    turn: int


@dataclass(frozen=True, slots=True)
class Remove:
    person: Person


@dataclass(frozen=True, slots=True)
class Readmit:
    """Undo a removal, or call off one that waits for the hand to end."""

    person: Person


@dataclass(frozen=True, slots=True)
class ReplaceInvite:
    invite: str = field(repr=False)


@dataclass(frozen=True, slots=True)
class HandOver:
    person: Person  # a member, who need not be seated


@dataclass(frozen=True, slots=True)
class SetCoHost:
    person: Person
    is_co_host: bool


@dataclass(frozen=True, slots=True)
class CallBombPot:
    is_called: bool = True


@dataclass(frozen=True, slots=True)
class ApproveClaim:
    person: Person  # the guest whose name another browser asks for
    claim: int
    by: Person | None = None  # for the host's own name, which others can answer for


Order = (
    Play
    | Pause
    | End
    | Change
    | RequireApproval
    | Answer
    | Correct
    | SitPlayerOut
    | FreeSeat
    | MovePlayer
    | Balance
    | Merge
    | DrawSeats
    | EndTime
    | Remove
    | Readmit
    | ReplaceInvite
    | HandOver
    | SetCoHost
    | CallBombPot
    | ApproveClaim
)
