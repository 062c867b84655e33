"""The practice table, its arranged cards, and what the other seats do."""

from dataclasses import dataclass
from functools import cache

from poker.rules.actions import Verb
from poker.rules.betting import Options
from poker.rules.button import place_button
from poker.rules.cards import Cards, parse_cards
from poker.rules.dealing import Commitment
from poker.rules.games import Stakes
from poker.rules.hand import Hand
from poker.rules.money import Chips
from poker.rules.sealed_deck import SealedDeck
from poker.rules.shuffle import ClientSeeds
from poker.rules.street import Street
from poker.rules.units import DOLLARS
from poker.rules.values import replace
from poker.table.dealing.deal import Deal, Entrant, Play
from poker.table.seat import Person, Seat
from poker.table.settings import Kind, Settings, Timing
from poker.table.state import Phase, Table

# Each is both a seat's number and the id of the person in it.
ADA, BEN, CLEO, YOU = 1, 2, 3, 4
NAMES = {ADA: "Ada", BEN: "Ben", CLEO: "Cleo"}  # the visitor's is in their language
STACK = 1000
HAND_NUMBER = 1

SETTINGS = Settings(
    "practice",
    "Practice",
    len(NAMES) + 1,
    Stakes(5, 10),
    STACK,
    STACK,
    Timing(decision=None, idle_seat=None),
    kind=Kind.HOME,
    currency=DOLLARS.chips,
)

# Dealt a card at a time from Ada. The visitor makes a pair and then a flush, and Ben two pair.
_DECK = parse_cards("9c Qd 7s Ah  4d Jc 2c Qh  Qc 8h 3h Js 6h")


@dataclass(frozen=True)
class _Arranged:
    commitment: Commitment
    secret: str = ""

    def deck(self, client_seeds: ClientSeeds) -> Cards:
        return _DECK


@cache
def seated(visitor: str) -> Table:
    seats = {
        number: Seat(number, Person(number, name), "", STACK, time_bank=0, in_rotation=True)
        for number, name in (NAMES | {YOU: visitor}).items()
    }
    return Table(SETTINGS, SealedDeck.of("practice"), seats=seats, present=frozenset(seats))


@cache
def dealt(visitor: str) -> Table:
    """The visitor has the button, and so sees the others act first."""
    table = seated(visitor)
    entrants = {number: Entrant(number, seat.person, STACK) for number, seat in table.seats.items()}
    placement, deck = place_button(CLEO, table.seats), _Arranged(table.sealed.commitment)
    deal = Deal(HAND_NUMBER, SETTINGS.id, SETTINGS.stakes, placement, entrants, deck.commitment)
    return replace(table, play=Play.start(deal, deck)).entering(Phase.PAUSE, 0)


def scripted(hand: Hand, turn: Options) -> tuple[Verb, Chips]:
    """Ben never folds, so that the visitor can always reach a showdown, and nobody raises."""
    if turn.seat == BEN:
        if hand.street is Street.TURN and not turn.call and turn.raise_to:
            return Verb.BET, min(hand.pot // 2, turn.raise_to.most)
        return turn.call_verb, 0
    # Without the visitor, Ada stays for a while, so that there is still a hand to watch.
    stands_in = turn.seat == ADA and hand.player(YOU).folded and not hand.board
    return turn.call_verb if stands_in or not turn.call else Verb.FOLD, 0
