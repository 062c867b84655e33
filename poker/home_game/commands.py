"""Everything that a home game can be asked. Who is asking comes from the sign-in."""

from dataclasses import dataclass, field

from poker.home_game.orders import Order
from poker.home_game.state import Commitment
from poker.table.commands import AtTable, RestartClock, Tick, Wake
from poker.table.seat import Person
from poker.text.message import Message


@dataclass(frozen=True, slots=True)
class AsHost:
    person_id: int
    order: Order


@dataclass(frozen=True, slots=True)
class TakeHostingBack:
    """By a host whose absence passed it on."""

    person: Person


@dataclass(frozen=True, slots=True)
class WithdrawRequest:
    person_id: int


@dataclass(frozen=True, slots=True)
class TakeApprovedSeat:
    person_id: int


@dataclass(frozen=True, slots=True)
class RefuseRequest:
    """The host approved it, but the site does not admit whoever asked."""

    person_id: int
    why: Message


@dataclass(frozen=True, slots=True)
class OpenTable:
    by: Person
    number: int  # the one that they were offered, so that a second tap opens no third
    secret: str = field(repr=False)  # for its first deck


@dataclass(frozen=True, slots=True)
class MoveTo:
    person_id: int
    table: int  # its number
    seat: int | None = None


@dataclass(frozen=True, slots=True)
class CallOffMove:
    person_id: int


@dataclass(frozen=True, slots=True)
class NoteTournaments:
    commitment: Commitment
    attending: frozenset[int] = frozenset()  # ids of those who have one of their tables open
    stand_in: Person | None = None


@dataclass(frozen=True, slots=True)
class KeepWaiting:
    """A date is set, so the wait before an empty game is abandoned begins again."""


@dataclass(frozen=True, slots=True)
class EndIfEmpty:
    """A series' tournament is long over, and the next should have a night of its own."""


Command = (
    AsHost
    | TakeHostingBack
    | WithdrawRequest
    | TakeApprovedSeat
    | RefuseRequest
    | OpenTable
    | MoveTo
    | CallOffMove
    | NoteTournaments
    | KeepWaiting
    | EndIfEmpty
    | AtTable
    | Tick
    | RestartClock
    | Wake
)
