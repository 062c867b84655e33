"""Everything that a tournament can be asked. Whoever asks has checked who may."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from poker.rules.money import Cents
from poker.table.commands import AtTable, RestartClock, SiteDeals, Tick, UseCurrency, Wake
from poker.table.seat import Person
from poker.table.settings import Seconds
from poker.text.message import Text
from poker.tournament.deals.talks import Method
from poker.tournament.structure import Structure

# The two clocks are never read quite together, so a smaller difference is no `WallClockMoved`.
WALL_TOLERANCE = 0.5


@dataclass(frozen=True, slots=True)
class Register:
    """Or enter late, or enter again."""

    person: Person
    request: str  # the same for a repeat of the same form
    is_staff: bool = False
    price_seen: Cents | None = None
    staff_id: int | None = None  # who does it for them


@dataclass(frozen=True, slots=True)
class Unregister:
    person_id: int
    because: Text = ""  # unless it is their own choice
    staff_id: int | None = None


@dataclass(frozen=True, slots=True)
class Rebuy:
    person_id: int
    number: int  # from 1, so that a second tap buys nothing


@dataclass(frozen=True, slots=True)
class DeclineRebuy:
    person_id: int
    number: int


@dataclass(frozen=True, slots=True)
class AddOn:
    person_id: int


@dataclass(frozen=True, slots=True)
class AskForDeal:
    person_id: int


@dataclass(frozen=True, slots=True)
class ProposeDeal:
    person_id: int
    method: Method
    set_aside: Cents = 0
    typed: Mapping[int, Cents] = field(default_factory=dict)  # by person id


@dataclass(frozen=True, slots=True)
class AnswerDeal:
    person_id: int
    agrees_to: str | None  # the proposal's id, or None to play on


@dataclass(frozen=True, slots=True)
class Edit:
    structure: Structure
    starts_at: float | None  # in Unix time
    staff_id: int | None = None


@dataclass(frozen=True, slots=True)
class ChangeTime:
    """Of the level or the break that is under way."""

    seconds: int  # below zero to take some
    ends: Seconds  # its end as they saw it, so that a second tap changes nothing
    staff_id: int | None = None


@dataclass(frozen=True, slots=True)
class TellEntrants:
    name: str  # of whoever writes
    text: str
    staff_id: int | None = None


@dataclass(frozen=True, slots=True)
class Disqualify:
    person_id: int
    because: str
    has_started: bool  # as they were told, since it decides whether there is a refund
    staff_id: int | None = None


@dataclass(frozen=True, slots=True)
class Start:
    """Now, without waiting for its time or for a full field."""

    staff_id: int | None = None  # None for a host


@dataclass(frozen=True, slots=True)
class Pause:
    """The level clock stops at once, and hands in play are finished."""

    staff_id: int | None = None


@dataclass(frozen=True, slots=True)
class Resume:
    staff_id: int | None = None


@dataclass(frozen=True, slots=True)
class Cancel:
    because: Text
    staff_id: int | None = None
    has_started: bool | None = None  # as whoever asks was told, if they were told the terms


@dataclass(frozen=True, slots=True)
class Elsewhere:
    """Who still has a seat at a cash table."""

    person_ids: frozenset[int]


@dataclass(frozen=True, slots=True)
class Attendance:
    away: frozenset[int]  # the entrants with no page of the site open


@dataclass(frozen=True, slots=True)
class WallClockMoved:
    wall_ahead: Seconds


Command = (
    Register
    | Unregister
    | Rebuy
    | DeclineRebuy
    | AddOn
    | AskForDeal
    | ProposeDeal
    | AnswerDeal
    | Edit
    | ChangeTime
    | TellEntrants
    | Disqualify
    | Start
    | Pause
    | Resume
    | Cancel
    | Elsewhere
    | Attendance
    | WallClockMoved
    | AtTable
    | SiteDeals
    | UseCurrency
    | Tick
    | RestartClock
    | Wake
)
