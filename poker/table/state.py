"""A table at one moment."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from poker.rules.betting import Options
from poker.rules.dealing import Shuffle
from poker.rules.games import Game
from poker.rules.money import Cents
from poker.rules.open_seed import OpenSeed
from poker.rules.player import Player
from poker.rules.sealed_deck import SealedDeck
from poker.rules.values import replace
from poker.table.absence import Absence, Away
from poker.table.dealing.deal import Play
from poker.table.dealing.table_seeds import TableSeeds
from poker.table.facts import CardsHidden, Fact
from poker.table.mix import Mix
from poker.table.pace import HandSummary
from poker.table.seat import Person, Seat
from poker.table.settings import Kind, Seconds, Settings, State


class Phase(Enum):
    WAITING = auto()  # for a second ready player
    BEFORE_HAND = auto()
    PAUSE = auto()  # after cards were dealt or turned up
    DECISION = auto()
    RESULTS = auto()


class Freeze(Enum):
    """Nothing is dealt and no clock runs, even in mid-hand."""

    UNTIL_THE_START = auto()
    FOR_NOW = auto()
    MERGED = auto()  # closed, while its home game goes on
    FOR_THE_DRAW = auto()  # of a home game's seats, until its other tables finish their hands


class Waiter(NamedTuple):
    """Someone on the waiting list, and any seat that is held for them."""

    person: Person
    seat: int | None = None
    held_until: Seconds | None = None
    is_held_longer: bool = False


class Departure(NamedTuple):
    """What someone left with, which for a while is the least that they may bring back."""

    stack: Cents
    counts_until: Seconds


@dataclass(frozen=True)
class Table:
    settings: Settings
    # For the next hand. It is stored only as it deals, so no restart or copy can deal it again.
    sealed: SealedDeck
    seeds: TableSeeds | None = None  # a house table's, which can be set to the open seed
    seats: Mapping[int, Seat] = field(default_factory=dict)
    coming: Settings | None = None  # in force once the felt is clear
    site_deals: bool = True
    phase: Phase = Phase.WAITING
    phase_ends: Seconds | None = None  # a decision's includes the time bank
    play: Play | None = None  # from the deal until the results are cleared
    dealt_at: Seconds = 0
    cleared: Play | None = None  # from then until the next deal, so that cards can be shown
    lingered: Seconds = 0  # how long the next deal has been put off for such cards
    last_button: int | None = None
    hands_since_bomb_pot: int = 0
    bomb_pot_is_called: bool = False  # for the next hand
    mix: Mix = Mix()  # noqa: RUF009 (it is immutable)
    announced: Game | None = None  # for the next hand, whose deck `sealed` is
    freeze: Freeze | None = None
    asking: frozenset[int] = frozenset()  # ids of those who wait to be allowed a seat
    reserved: tuple[Waiter, ...] = ()  # seats for those who are on their way from another table
    unclocked_since: Seconds | None = None  # when this turn began, if it has no clock
    reconnecting: frozenset[int] = frozenset()  # ids of players not seen since a restart or a sleep
    reconnecting_until: Seconds | None = None  # when the wait for them ends
    clock_is_held: bool = False  # because one of them is in this hand
    present: frozenset[int] = frozenset()  # ids of the people who have the table open
    absences: Mapping[int, Absence] = field(default_factory=dict)  # of the seated, by person id
    waiting_list: tuple[Waiter, ...] = ()
    departures: Mapping[int, Departure] = field(default_factory=dict)  # by person id
    recent_hands: tuple[HandSummary, ...] = ()  # the newest first
    facts: tuple[Fact, ...] = ()  # of the command that led to this state

    @property
    def running(self) -> Play | None:
        """The hand in play, if it has not been paid yet."""
        return self.play if self.play and not self.play.outcome else None

    @property
    def finished(self) -> Play | None:
        """The last hand, from its payout until the next deal."""
        return None if self.running else self.play or self.cleared

    @property
    def game_changes(self) -> bool:
        """From the hand on the felt, or the last one, to the next."""
        last = self.play or self.cleared
        return last is not None and self.announced not in (None, last.deal.stakes.game)

    @property
    def turn(self) -> Options | None:
        return self.play.hand.turn if self.play and self.phase is Phase.DECISION else None

    @property
    def ready(self) -> list[Seat]:
        if self.is_in_tournament:  # everyone is dealt in, present or not
            return [seat for seat in self.seats.values() if seat.stack]
        return [seat for seat in self.seats.values() if self.is_ready(seat)]

    @property
    def is_under_way(self) -> bool:
        """If not, the next hand starts afresh and deals everyone in."""
        return self.last_button is not None and sum(seat.in_rotation for seat in self.ready) >= 2

    @property
    def awaited(self) -> list[Seat]:
        """Those whom the deal waits for, until they are back or offline.

        A game that is under way goes on, as long as two of its players are there.
        """
        if not self.absences or self.phase is not Phase.BEFORE_HAND or self.is_in_tournament:
            return []
        ready = self.ready
        missing = [seat for seat in ready if seat.person.id in self.absences]
        return [] if self.is_under_way and len(ready) - len(missing) >= 2 else missing

    @property
    def moves_on_at(self) -> Seconds | None:
        """The wait has a bound of its own, or pages that came and went could hold the table."""
        if self.phase_ends is not None and self.awaited:
            return self.phase_ends + self.settings.timing.offline_after
        return self.phase_ends

    @property
    def is_in_tournament(self) -> bool:
        return self.settings.kind is Kind.TOURNAMENT

    @property
    def is_closing(self) -> bool:
        """Or has closed."""
        return (self.coming or self.settings).state is State.CLOSED

    @property
    def is_frozen(self) -> bool:
        return self.freeze is not None

    @property
    def is_paused(self) -> bool:
        return self.settings.state is not State.OPEN or not self.site_deals or self.is_frozen

    @property
    def can_deal(self) -> bool:
        return len(self.ready) >= 2 and not self.is_paused

    @property
    def seats_to_let(self) -> int:
        """Not those that a change of settings has yet to add, or is about to take away."""
        return min(self.settings.seat_count, (self.coming or self.settings).seat_count)

    @property
    def chips(self) -> Cents:
        """What the table's ledger account must hold."""
        return sum(seat.stack + seat.top_up for seat in self.seats.values())

    @property
    def wakes_at(self) -> Seconds | None:
        """When something next happens with nobody doing anything."""
        idle = [seat for seat in self.seats.values() if seat.idle_since is not None]
        idle_ends = map(self.idle_ends, idle)
        holds = [waiter.held_until for waiter in self.waiting_list]
        held_until = self.reconnecting_until if self.clock_is_held else None
        absences = [each.grows_at(self.settings.timing) for each in self.absences.values()]
        times = (self.moves_on_at, held_until, self.seed_retires_at, *idle_ends, *holds, *absences)
        return min([time for time in times if time is not None], default=None)

    @property
    def next_shuffle(self) -> Shuffle:
        if self.seeds and self.settings.extras.open_seed:
            cards = (self.announced or self.settings.stakes.game).deck
            return OpenSeed(self.settings.id, self.seeds.current, self.seeds.next_nonce, cards)
        return self.sealed

    @property
    def owes_a_seed(self) -> bool:
        return self.seeds is not None and self.seeds.next_nonce > 0

    @property
    def seed_retires_at(self) -> Seconds | None:
        """Never during a hand, whose cards it could give."""
        return None if self.running or not self.seeds else self.seeds.retires_at(self.settings)

    def seed_is_spent(self, now: Seconds) -> bool:
        return (retires_at := self.seed_retires_at) is not None and now >= retires_at

    def idle_ends(self, seat: Seat) -> Seconds | None:
        since, lasts = seat.idle_since, self.settings.timing.idle_seat
        return None if since is None or lasts is None else since + lasts

    def is_ready(self, seat: Seat) -> bool:
        """To be dealt a cash hand."""
        return seat.is_ready and not (self.absences and self.is_offline(seat, Away.NOT_READY))

    def is_offline(self, seat: Seat, at_least: Away = Away.SHOWN) -> bool:
        absence = self.absences.get(seat.person.id)
        return absence is not None and absence.away >= at_least

    def has_gone(self, seat: Seat) -> bool:
        """Offline, and not because the site cut every page off."""
        return self.is_offline(seat) and seat.person.id not in self.reconnecting

    def is_absent(self, seat: Seat) -> bool:
        """Then their turns are checked or folded at once."""
        is_away = (seat.sitting_out and not seat.is_last_hand) or seat.is_elsewhere
        return seat.timed_out or (self.is_in_tournament and is_away)

    def phase_is_over(self, now: Seconds) -> bool:
        return (ends := self.moves_on_at) is not None and now >= ends

    def deal_is_due(self, now: Seconds) -> bool:
        is_time = self.phase is Phase.BEFORE_HAND and self.phase_is_over(now)
        return is_time and not self.seed_is_spent(now)

    def seat_of(self, person_id: int) -> Seat | None:
        for seat in self.seats.values():
            if seat.person.id == person_id:
                return seat
        return None

    def is_waiting(self, person_id: int) -> bool:
        return any(waiter.person.id == person_id for waiter in self.waiting_list)

    def player_at(self, seat: Seat) -> Player | None:
        """This seat's part in the running hand, if it was dealt in."""
        play = self.running
        return play.hand.player(seat.number) if play and seat.number in play.deal.entrants else None

    def stack_behind(self, seat: Seat) -> Cents:
        return (self.player_at(seat) or seat).stack

    def with_seat(self, seat: Seat) -> "Table":
        return replace(self, seats={**self.seats, seat.number: seat})

    def with_finished(self, play: Play) -> "Table":
        return replace(self, play=play) if self.play else replace(self, cleared=play)

    def hiding_cards_from(self, person_id: int) -> "Table":
        """Those already dealt, when their account passes to another browser."""
        play, cleared = (each and each.hidden_from(person_id) for each in (self.play, self.cleared))
        table = replace(self, play=play, cleared=cleared)
        if self.running and play and play is not self.play:
            return table.noting(CardsHidden(play.deal.number, play.reclaimed[-1]))
        return table

    def noting(self, fact: Fact) -> "Table":
        return replace(self, facts=(*self.facts, fact))

    def entering(self, phase: Phase, until: Seconds | None) -> "Table":
        return replace(self, phase=phase, phase_ends=until, unclocked_since=None)
