"""What a command made happen. These are stored before anyone is told."""

from dataclasses import dataclass, field

from poker.rules.actions import Action
from poker.rules.hand import Hand
from poker.rules.money import Cents
from poker.rules.showdown import Outcome
from poker.table.dealing.deal import Deal, SevenDeuce, Showing
from poker.table.pace import HandSummary
from poker.table.reasons import Reason
from poker.table.seat import Person, Seat
from poker.table.settings import Settings
from poker.text.message import Message, Text


@dataclass(frozen=True, slots=True)
class BoughtIn:
    """A buy-in or a top-up."""

    seat: Seat
    amount: Cents
    request: str


@dataclass(frozen=True, slots=True)
class CashedOut:
    seat: Seat
    amount: Cents
    reason: Reason


@dataclass(frozen=True, slots=True)
class TopUpReturned:
    """The part of a waiting top-up that no longer fitted under the table's maximum."""

    seat: Seat
    amount: Cents
    hand: int


@dataclass(frozen=True, slots=True)
class MovedOut:
    """With its stack, to another table of its home game, where the same sitting goes on."""

    seat: Seat


@dataclass(frozen=True, slots=True)
class MovedIn:
    seat: Seat


@dataclass(frozen=True, slots=True)
class Dealt:
    deal: Deal
    secret: str = field(repr=False)


@dataclass(frozen=True, slots=True)
class Acted:
    hand: int
    turn: int
    action: Action


@dataclass(frozen=True, slots=True)
class Finished:
    deal: Deal
    hand: Hand
    outcome: Outcome
    summary: HandSummary


@dataclass(frozen=True, slots=True)
class Showed:
    """By choice, after the hand."""

    hand: int
    showing: Showing


@dataclass(frozen=True, slots=True)
class TookSevenDeuce:
    deal: Deal
    taken: SevenDeuce


@dataclass(frozen=True, slots=True)
class SeedRetired:
    hash: str
    fresh_secret: str = field(repr=False)  # the new next seed


@dataclass(frozen=True, slots=True)
class TimedOut:
    person: Person


@dataclass(frozen=True, slots=True)
class CameBack:
    """After being left out of the game for having no page open."""

    person: Person


@dataclass(frozen=True, slots=True)
class HoldLapsed:
    """The next on the waiting list did not take their seat."""

    person: Person


@dataclass(frozen=True, slots=True)
class Reconfigured:
    before: Settings
    after: Settings
    staff_id: int | None  # None for a host


@dataclass(frozen=True, slots=True)
class Voided:
    deal: Deal
    reason: Text
    staff_id: int | None


@dataclass(frozen=True, slots=True)
class RunningTwice:
    hand: int


@dataclass(frozen=True, slots=True)
class CardsHidden:
    """From the seat that was dealt them, whose account has passed to another browser."""

    hand: int
    seat: int


@dataclass(frozen=True, slots=True)
class Announced:
    """For the table's log."""

    text: Message


@dataclass(frozen=True, slots=True)
class Corrected:
    """The host added to a stack or took from it, or the site took a debt from it."""

    seat: Seat
    amount: Cents


Payment = BoughtIn | CashedOut | TopUpReturned  # between a balance and the table
Fact = (
    Payment
    | MovedOut
    | MovedIn
    | Dealt
    | Acted
    | Finished
    | Showed
    | TookSevenDeuce
    | SeedRetired
    | TimedOut
    | CameBack
    | HoldLapsed
    | Reconfigured
    | Voided
    | RunningTwice
    | CardsHidden
    | Announced
    | Corrected
)


def chips_added(fact: Fact) -> Cents:
    """How much more is on the table because of this fact."""
    match fact:
        case BoughtIn() | Corrected():
            return fact.amount
        case CashedOut() | TopUpReturned():
            return -fact.amount
        case MovedIn():
            return fact.seat.stack
        case MovedOut():
            return -fact.seat.stack
        case Finished():
            return -fact.outcome.rake
        case _:
            return 0
