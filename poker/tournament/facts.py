"""What a command made happen to a tournament. Each table has its own facts besides."""

from dataclasses import dataclass

from poker.rules.money import Cents
from poker.table.state import Table
from poker.text.message import Text
from poker.tournament.entry import Entry
from poker.tournament.structure import Structure


@dataclass(frozen=True, slots=True)
class Entered:
    entry: Entry


@dataclass(frozen=True, slots=True)
class Refunded:
    entry: Entry
    because: Text = ""  # unless they chose to unregister


@dataclass(frozen=True, slots=True)
class Started:
    pass


@dataclass(frozen=True, slots=True)
class TableOpened:
    table: Table


@dataclass(frozen=True, slots=True)
class KnockedOut:
    entry: Entry


@dataclass(frozen=True, slots=True)
class Placed:
    """For good, and with any prize paid."""

    entry: Entry
    is_shared: bool = False
    was_still_in: bool = False  # when it was cancelled


@dataclass(frozen=True, slots=True)
class Managed:
    action: str  # such as "paused"
    staff_id: int | None
    because: Text = ""


@dataclass(frozen=True, slots=True)
class BoughtChips:
    entry: Entry
    price: Cents
    is_add_on: bool  # or else a rebuy


@dataclass(frozen=True, slots=True)
class BountyPaid:
    entry: Entry
    amount: Cents
    loser: Entry  # the same, for one's own


@dataclass(frozen=True, slots=True)
class DealPaid:
    entry: Entry
    amount: Cents


@dataclass(frozen=True, slots=True)
class HouseAdded:
    amount: Cents


@dataclass(frozen=True, slots=True)
class HouseRepaid:
    amount: Cents


@dataclass(frozen=True, slots=True)
class Edited:
    """With what it was before."""

    structure: Structure
    starts_at: float | None


@dataclass(frozen=True, slots=True)
class Repriced:
    """With what goes back."""

    entry: Entry
    buy_in: Cents
    fee: Cents


@dataclass(frozen=True, slots=True)
class TimeChanged:
    pass


@dataclass(frozen=True, slots=True)
class Told:
    name: str
    text: str


@dataclass(frozen=True, slots=True)
class Disqualified:
    entry: Entry
    staff_id: int | None


@dataclass(frozen=True, slots=True)
class DoneForPlayer:
    """Staff have made this entry, or withdrawn it."""

    entry: Entry
    staff_id: int
    is_entering: bool


PlayersPayment = Entered | Refunded | Repriced | BoughtChips | BountyPaid | DealPaid | Placed
Payment = PlayersPayment | HouseAdded | HouseRepaid
Fact = (
    Payment
    | Started
    | TableOpened
    | KnockedOut
    | Managed
    | Edited
    | TimeChanged
    | Told
    | Disqualified
    | DoneForPlayer
)
