"""What a command made happen to a game itself. These are stored before anyone is told."""

from dataclasses import dataclass, field

from poker.table.seat import Person
from poker.table.settings import Settings
from poker.text.message import Message


@dataclass(frozen=True, slots=True)
class Requested:
    """A seat or a rebuy now waits for the host."""

    person: Person


@dataclass(frozen=True, slots=True)
class Declined:
    person: Person


@dataclass(frozen=True, slots=True)
class ApprovedWhileAway:
    """They take the seat when they come back."""

    person: Person


@dataclass(frozen=True, slots=True)
class NotGranted:
    person_id: int
    why: Message  # for them alone


@dataclass(frozen=True, slots=True)
class Removed:
    """Until the host lets them back in."""

    person: Person


@dataclass(frozen=True, slots=True)
class Readmitted:
    person: Person


@dataclass(frozen=True, slots=True)
class InviteReplaced:
    invite: str = field(repr=False)


@dataclass(frozen=True, slots=True)
class Reclaimed:
    """A guest goes on in another browser."""

    person: Person
    claim: int
    by: int  # whose word it is


@dataclass(frozen=True, slots=True)
class HostingPassed:
    """To the game's present host, by itself."""

    away: Person


@dataclass(frozen=True, slots=True)
class CoHostChanged:
    person: Person
    is_co_host: bool


@dataclass(frozen=True, slots=True)
class TableAdded:
    settings: Settings


@dataclass(frozen=True, slots=True)
class Ended:
    pass


Fact = (
    Requested
    | Declined
    | ApprovedWhileAway
    | NotGranted
    | Removed
    | Readmitted
    | InviteReplaced
    | Reclaimed
    | HostingPassed
    | CoHostChanged
    | TableAdded
    | Ended
)
