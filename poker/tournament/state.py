"""A tournament at one moment, with all its tables, so that a move is one change."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from enum import StrEnum, auto
from typing import NamedTuple

from poker.rules.money import Cents, Chips
from poker.rules.values import replace
from poker.table.seat import Seat
from poker.table.settings import Seconds, State
from poker.table.state import Table
from poker.text.message import Text
from poker.text.refusal import Refusal
from poker.tournament import prizes, schedule
from poker.tournament.deals.talks import Talks
from poker.tournament.entry import Bust, Entry
from poker.tournament.facts import Fact
from poker.tournament.schedule import COUNTDOWN, Period
from poker.tournament.structure import Structure

# Gives a new random secret at each call, for decks and for drawing seats.
Fresh = Callable[[], str]

# The level clock is stored this often, so a crash turns it back by no more.
HEARTBEAT = 10.0


class Stage(StrEnum):
    REGISTERING = auto()
    RUNNING = auto()
    PAUSED = auto()
    FINISHED = auto()
    CANCELLED = auto()


class Call(NamedTuple):
    """For an entrant whom a full sit-and-go is missing."""

    due_at: Seconds  # when it is made, and then when it runs out
    is_made: bool = False


@dataclass(frozen=True)
class Tournament:
    id: int
    structure: Structure
    starts_at: float | None = None  # in Unix time, as set and then as it was; None for a sit-and-go
    game_id: str | None = None  # the home game that a private one belongs to
    stage: Stage = Stage.REGISTERING
    entries: Mapping[str, Entry] = field(default_factory=dict)  # by key, the first first
    tables: Mapping[str, Table] = field(default_factory=dict)  # until they are done
    tables_opened: int = 0
    played: Seconds = -COUNTDOWN  # on the level clock, as of `ticking_since`
    round: int = 0  # orders those who are knocked out
    yet_to_deal: frozenset[str] | None = None  # the tables, in a round of hand for hand
    cancelled_because: Text | None = None
    house_money: Cents | None = None  # in the pool; None until registration closes
    set_aside: Cents | None = None  # for the winner, once there has been a deal
    talks: Talks | None = None
    # These are by entry.
    busts: Mapping[str, Bust] = field(default_factory=dict)  # of those who may yet rebuy
    waiting_chips: Mapping[str, Chips] = field(default_factory=dict)  # for a hand to end
    to_disqualify: frozenset[str] = frozenset()  # when their hand ends
    barred: frozenset[int] = frozenset()  # all who were disqualified, by person
    series_id: int | None = None
    # These are not stored.
    deals_asked: frozenset[tuple[int, int, int]] = frozenset()  # who, the level, and players left
    busy: frozenset[int] = frozenset()  # entrants who are still in another, as it starts
    wall_ahead: Seconds = 0  # Unix time, less the time that timers go by
    ticking_since: Seconds | None = None
    period: Period = schedule.BEFORE_PLAY
    last_call_ends: Seconds | None = None  # on the level clock, while a win waits for a re-entry
    starts_no_sooner: Seconds | None = None  # after the site was down, while players come back
    site_deals: bool = True
    elsewhere: frozenset[int] = frozenset()
    away: frozenset[int] = frozenset()  # a sit-and-go's entrants with no page of the site open
    calls: Mapping[int, Call] = field(default_factory=dict)  # by person id
    facts: tuple[Fact, ...] = ()  # of the command that led to this state
    touched: frozenset[str] = frozenset()  # the tables that it changed

    @property
    def is_in_a_night(self) -> bool:
        """Of its home game. One of a series joins a night only as it starts."""
        return self.series_id is None or self.stage is not Stage.REGISTERING

    @property
    def is_under_way(self) -> bool:
        return self.stage in (Stage.RUNNING, Stage.PAUSED)

    @property
    def is_over(self) -> bool:
        return self.stage in (Stage.FINISHED, Stage.CANCELLED)

    @property
    def takes_entries(self) -> bool:
        if self.stage is Stage.REGISTERING:
            return True
        structure = self.structure
        has_room = len(self.entries) < structure.most_entrants * (1 + structure.reentries)
        in_time = self.is_under_way and self.played < schedule.registration_closes(structure)
        return has_room and in_time

    @property
    def is_rebuy_period(self) -> bool:
        return self.is_under_way and self.period.number <= self.structure.rebuy_levels

    @property
    def is_add_on_break(self) -> bool:
        structure, (number, is_break, _) = self.structure, self.period
        is_due = is_break and number == structure.rebuy_levels + 1
        return self.is_under_way and is_due and structure.add_on_chips > 0

    @property
    def pool_can_grow(self) -> bool:
        """Until it cannot, no prize is known."""
        if self.takes_entries or self.is_rebuy_period or self.is_add_on_break or self.busts:
            return True
        in_hands = (table for table in self.tables.values() if table.running)
        return self.structure.rebuys > 0 and any(map(self.was_dealt_in_rebuy_period, in_hands))

    @property
    def is_filling(self) -> bool:
        """A sit-and-go that has yet to start."""
        return self.stage is Stage.REGISTERING and self.starts_at is None

    @property
    def waits_only_for_entrants(self) -> bool:
        return self.is_filling and self.entrants == self.structure.most_entrants

    @property
    def is_hand_for_hand(self) -> bool:
        if self.yet_to_deal is not None:
            return True
        if len(self.open_tables) < 2:
            return False
        return self.players_left == prizes.places_paid(self.structure, len(self.entries)) + 1

    @property
    def open_tables(self) -> list[Table]:
        return [each for each in self.tables.values() if not is_closed(each)]

    @property
    def seats(self) -> Iterator[tuple[Table, Seat]]:
        return ((table, seat) for table in self.tables.values() for seat in table.seats.values())

    @property
    def players_left(self) -> int:
        return sum(len(table.seats) for table in self.tables.values())

    @property
    def entrants(self) -> int:
        return len({entry.person.id for entry in self.entries.values()})

    @property
    def chips(self) -> Chips:
        return sum(table.chips for table in self.tables.values()) + sum(self.waiting_chips.values())

    @property
    def chips_issued(self) -> Chips:
        starting, add_on = self.structure.starting_chips, self.structure.add_on_chips
        return sum(
            starting * (1 + entry.rebuys) + add_on * entry.has_add_on - entry.forfeited
            for entry in self.entries.values()
        )

    @property
    def bounty_pool(self) -> Cents:
        """Paid out or not. It is no part of the prize pool."""
        return sum(entry.head + entry.bounties for entry in self.entries.values())

    @property
    def paid_in(self) -> Cents:
        """The players' part of the prize pool."""
        paid = sum(entry.buy_in + entry.extras for entry in self.entries.values())
        return paid - self.bounty_pool

    @property
    def overlay(self) -> Cents:
        """The house's part. Until it goes in, what it would be as things stand."""
        if self.house_money is None:
            return prizes.overlay(self.structure, self.paid_in)
        return self.house_money

    @property
    def pool(self) -> Cents:
        return self.paid_in + self.overlay

    @property
    def unpaid(self) -> Cents:
        return self.pool - sum(entry.prize for entry in self.entries.values())

    @property
    def prizes(self) -> tuple[Cents, ...]:
        """From first place down. After a deal, only what was set aside is played for."""
        if self.set_aside is not None:
            return (self.set_aside,)
        return prizes.ladder(self.structure, len(self.entries), self.pool)

    @property
    def open_prizes(self) -> tuple[Cents, ...]:
        return self.prizes[: self.players_left]

    @property
    def due_at(self) -> Seconds | None:
        """When it next has something of its own to do, apart from its tables."""
        if self.ticking_since is not None:
            ends = min(self.period.ends, self.last_call_ends or self.period.ends)
            ends = min([ends, *(bust.until for bust in self.busts.values())])
            return self.ticking_since + min(HEARTBEAT, ends - self.played)
        if self.talks:
            return self.talks.ends_at
        if self.calls:
            return min(call.due_at for call in self.calls.values())
        if self.stage is not Stage.REGISTERING or self.starts_at is None or not self.site_deals:
            return None
        starts = self.starts_at - self.wall_ahead
        return max(starts, self.starts_no_sooner or starts)

    @property
    def wakes_at(self) -> Seconds | None:
        times = (self.due_at, *(table.wakes_at for table in self.tables.values()))
        return min((time for time in times if time is not None), default=None)

    def played_by(self, now: Seconds) -> Seconds:
        return self.played + (0 if self.ticking_since is None else now - self.ticking_since)

    def was_dealt_in_rebuy_period(self, table: Table) -> bool:
        """Its hand, since a table keeps its level until the felt is clear."""
        event = table.settings.event
        return event is not None and event.level <= self.structure.rebuy_levels

    def awaits_a_rebuy(self, table: Table) -> bool:
        return bool(self.busts) and any(seat.sitting in self.busts for seat in table.seats.values())

    def entries_of(self, person_id: int) -> list[Entry]:
        return [entry for entry in self.entries.values() if entry.person.id == person_id]

    def seat_of(self, person_id: int) -> tuple[Table, Seat] | None:
        return next((each for each in self.seats if each[1].person.id == person_id), None)

    def own_seat(self, person_id: int) -> tuple[Table, Seat]:
        """Of one who can still act for themselves."""
        found = self.seat_of(person_id)
        if found is None or self.entries[found[1].sitting].disqualified_because is not None:
            raise Refusal("not_still_in")
        return found

    def with_entry(self, entry: Entry) -> "Tournament":
        return replace(self, entries={**self.entries, entry.key: entry})

    def noting(self, fact: Fact) -> "Tournament":
        return replace(self, facts=(*self.facts, fact))


def is_closed(table: Table) -> bool:
    return (table.coming or table.settings).state is State.CLOSED
