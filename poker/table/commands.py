"""Everything that a table can be asked. Who is asking comes from the sign-in."""

from dataclasses import dataclass, field

from poker.rules.actions import Verb
from poker.rules.games import Game
from poker.rules.money import Cents
from poker.rules.units import Unit
from poker.table.reasons import Reason
from poker.table.seat import Advance, Person, Plan
from poker.table.settings import Seconds, Settings
from poker.text.message import Text


@dataclass(frozen=True, slots=True)
class SitDown:
    person: Person
    seat: int
    buy_in: Cents
    request: str  # the same for a repeat of the same form
    waits_for_big_blind: bool = False
    is_staff: bool = False
    expects_sealed_deck: bool = False  # their form had no note about an open seed


@dataclass(frozen=True, slots=True)
class TopUp:
    person_id: int
    amount: Cents
    request: str


@dataclass(frozen=True, slots=True)
class Leave:
    person_id: int
    reason: Reason = Reason.LEFT


@dataclass(frozen=True, slots=True)
class LeaveAfterHand:
    """Unlike Leave, it folds nothing, and waits until the hand's result has been shown."""

    person_id: int
    reason: Reason = Reason.LEFT


@dataclass(frozen=True, slots=True)
class Stay:
    """Take back a leaving that is waiting for the hand to end, or a plan for the big blind."""

    person_id: int


@dataclass(frozen=True, slots=True)
class SitOut:
    person_id: int


@dataclass(frozen=True, slots=True)
class ComeBack:
    person_id: int


@dataclass(frozen=True, slots=True)
class PlanForBigBlind:
    person_id: int
    plan: Plan


@dataclass(frozen=True, slots=True)
class WaitForBigBlind:
    person_id: int
    waits: bool


@dataclass(frozen=True, slots=True)
class Straddle:
    person_id: int
    straddles: bool


@dataclass(frozen=True, slots=True)
class RunTwice:
    person_id: int
    agrees: bool


@dataclass(frozen=True, slots=True)
class PickGame:
    """At dealer's choice, for when this player's turn comes."""

    person_id: int
    game: Game | None  # None takes a pick back


@dataclass(frozen=True, slots=True)
class CallClock:
    """At a table whose clock is off."""

    person_id: int
    hand: int
    turn: int


@dataclass(frozen=True, slots=True)
class JoinWaitingList:
    person: Person


@dataclass(frozen=True, slots=True)
class LeaveWaitingList:
    person_id: int


@dataclass(frozen=True, slots=True)
class HoldLonger:
    """For someone who is moving here from another table."""

    person_id: int


@dataclass(frozen=True, slots=True)
class Act:
    person_id: int
    hand: int
    turn: int  # how many actions the hand had when the buttons were drawn
    verb: Verb
    to: Cents = 0


@dataclass(frozen=True, slots=True)
class ActInAdvance:
    person_id: int
    hand: int
    street: int
    decision: int  # how many this player had made in the hand when the choices were drawn
    advance: Advance | None  # None takes a choice back
    call: Cents = 0  # as they saw it, for `Advance.CALL`


@dataclass(frozen=True, slots=True)
class ShowCards:
    person_id: int
    hand: int
    card: int | None = None  # which of their cards, from 0; None for all


@dataclass(frozen=True, slots=True)
class PickCard:
    """They are choosing a card to show, and need a moment."""

    person_id: int
    hand: int


@dataclass(frozen=True, slots=True)
class HuntRabbit:
    person_id: int
    hand: int


@dataclass(frozen=True, slots=True)
class GiveClientSeed:
    person_id: int
    client_seed: str = field(repr=False)


@dataclass(frozen=True, slots=True)
class ForgetBrowser:
    """A guest's name passes to another browser, which must learn nothing of what was dealt."""

    person_id: int


@dataclass(frozen=True, slots=True)
class RetireSeed:
    """Sent when the seed is spent, because a table has no randomness of its own."""

    fresh_secret: str = field(repr=False)


@dataclass(frozen=True, slots=True)
class Reconfigure:
    """Stored at once, and in force from the next hand. Pausing and closing are settings too."""

    settings: Settings
    staff_id: int


@dataclass(frozen=True, slots=True)
class VoidHand:
    hand: int
    reason: Text
    staff_id: int | None


@dataclass(frozen=True, slots=True)
class TakeFromStack:
    """For a debt, once they are out of the hand. It replaces any amount that is waiting."""

    person_id: int
    amount: Cents


@dataclass(frozen=True, slots=True)
class SiteDeals:
    """Whether the site as a whole is dealing new hands."""

    is_dealing: bool


@dataclass(frozen=True, slots=True)
class UseCurrency:
    """The site has changed its symbol."""

    currency: Unit


@dataclass(frozen=True, slots=True)
class Presence:
    """Who has the table open now."""

    person_ids: frozenset[int]


@dataclass(frozen=True, slots=True)
class DealHand:
    """Sent when a deal is due. Hand numbers are the site's, and a table has no randomness."""

    number: int
    fresh_secret: str = field(repr=False)  # to seal the deck after this one


@dataclass(frozen=True, slots=True)
class Tick:
    """Time has passed."""


@dataclass(frozen=True, slots=True)
class RestartClock:
    """The site could not save, which must cost nobody their hand, or the seat held for them."""


@dataclass(frozen=True, slots=True)
class Wake:
    """The server was frozen or asleep, and has closed every socket."""

    slept: Seconds


Command = (
    SitDown
    | TopUp
    | Leave
    | LeaveAfterHand
    | Stay
    | SitOut
    | ComeBack
    | PlanForBigBlind
    | WaitForBigBlind
    | Straddle
    | RunTwice
    | PickGame
    | CallClock
    | JoinWaitingList
    | LeaveWaitingList
    | HoldLonger
    | Act
    | ActInAdvance
    | ShowCards
    | PickCard
    | HuntRabbit
    | GiveClientSeed
    | ForgetBrowser
    | RetireSeed
    | Reconfigure
    | VoidHand
    | TakeFromStack
    | SiteDeals
    | UseCurrency
    | Presence
    | DealHand
    | Tick
    | RestartClock
    | Wake
)


@dataclass(frozen=True, slots=True)
class AtTable:
    """For a tournament or a home game to pass on."""

    table_id: str
    command: Command
