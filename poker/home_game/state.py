"""A home game at one moment."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from enum import IntEnum, StrEnum, auto
from typing import NamedTuple

from poker.home_game.facts import Fact
from poker.rules.money import Cents
from poker.rules.units import Unit
from poker.rules.values import replace
from poker.table.facts import Announced
from poker.table.seat import Person, Seat
from poker.table.seating import waiting_list
from poker.table.settings import Seconds
from poker.table.state import Table
from poker.text.message import Message
from poker.text.refusal import Refusal


class Stage(StrEnum):
    NOT_STARTED = auto()
    PLAYING = auto()
    PAUSED = auto()
    ENDED = auto()


class Commitment(IntEnum):
    """The most that any tournament of the game needs of it."""

    NONE = 0
    FILLING = 1  # the host cannot end the game
    SCHEDULED = 2  # nor is it abandoned
    UNDER_WAY = 3  # nor can staff end it


class Request(NamedTuple):
    """A seat or a rebuy that waits for the host, or whose answer waits for its asker."""

    person: Person
    table_id: str
    amount: Cents
    key: str  # of the form that asked
    seat: int | None = None  # None for a rebuy
    is_staff: bool = False
    is_approved: bool | None = None  # the host's answer, kept for one whose page was not open


class Move(NamedTuple):
    """A seat that goes to another table after its hand. The place there is kept for it."""

    person_id: int
    table_id: str
    seat: int


@dataclass(frozen=True)
class HomeGame:
    id: str
    name: str
    host: Person
    tables: Mapping[str, Table]  # its cash tables by id, in the order of their numbers
    stage: Stage = Stage.NOT_STARTED
    needs_approval: bool = False
    requests: tuple[Request, ...] = ()  # at most one from each person
    stands_in_for: int | None = None  # the id of a host whose absence passed hosting on
    creator_id: int | None = None
    is_settled: bool = True  # or else tonight is for fun
    co_hosts: tuple[Person, ...] = ()
    moves: tuple[Move, ...] = ()
    draw: str | None = None  # the secret that orders a draw of seats, until the felts are clear
    commitment: Commitment = Commitment.NONE  # not stored: its tournaments tell it
    at_tournaments: frozenset[int] = frozenset()  # likewise: who has one of their tables open
    stand_in: Person | None = None  # likewise: an entrant who is on the site while no host is
    # These two are not stored, so time that the server is down does not count.
    passes_on_at: Seconds | None = None
    abandoned_at: Seconds | None = None
    facts: tuple[Fact, ...] = ()  # of the command that led here; each table has its own too

    @property
    def unit(self) -> Unit:
        """Tonight's, which all its tables share."""
        return next(iter(self.tables.values())).settings.currency

    @property
    def is_ending(self) -> bool:
        """Or has ended."""
        return all(table.is_closing for table in self.tables.values())

    @property
    def first_table(self) -> Table:
        """It is open for as long as the game is."""
        return next(iter(self.tables.values()))

    @property
    def open_tables(self) -> list[Table]:
        return [table for table in self.tables.values() if not table.is_closing]

    @property
    def hosts(self) -> tuple[Person, ...]:
        """The host, and the co-hosts."""
        return tuple(dict.fromkeys((self.host, *self.co_hosts)))

    @property
    def is_over(self) -> bool:
        """Nothing more can happen in it."""
        return self.stage is Stage.ENDED and not any(x.owes_a_seed for x in self.tables.values())

    @property
    def is_empty(self) -> bool:
        """It is open, but nobody is at its tables and no tournament needs it."""
        return not (self.is_ending or self.commitment or self.present or any(self.seats))

    @property
    def is_in_hand(self) -> bool:
        return any(table.running for table in self.tables.values())

    @property
    def present(self) -> frozenset[int]:
        """Who has one of its cash tables open."""
        return frozenset[int]().union(*(table.present for table in self.tables.values()))

    @property
    def seats(self) -> Iterator[tuple[Table, Seat]]:
        return ((table, seat) for table in self.tables.values() for seat in table.seats.values())

    @property
    def due_at(self) -> Seconds | None:
        """When the game itself next acts, because somebody is away."""
        return _earliest(self.passes_on_at, self.abandoned_at)

    @property
    def wakes_at(self) -> Seconds | None:
        return _earliest(self.due_at, *(table.wakes_at for table in self.tables.values()))

    def seat_of(self, person_id: int) -> tuple[Table, Seat] | None:
        return next((place for place in self.seats if place[1].person.id == person_id), None)

    def own_seat(self, person_id: int) -> tuple[Table, Seat]:
        if (place := self.seat_of(person_id)) is None:
            raise Refusal("player_has_no_seat")
        return place

    def number_of(self, table: Table) -> int:
        return list(self.tables).index(table.settings.id) + 1

    def open_table(self, number: int) -> Table:
        if not 1 <= number <= len(tables := self.open_tables):
            raise Refusal("table_closed")
        return tables[number - 1]

    def free_seats(self, table: Table) -> list[int]:
        """Neither taken, nor held for a waiter, nor kept for a move."""
        kept = {move.seat for move in self.moves if move.table_id == table.settings.id}
        return [x for x in waiting_list.open_seats(replace(table, reserved=())) if x not in kept]

    def move_of(self, person_id: int) -> Move | None:
        return next((each for each in self.moves if each.person_id == person_id), None)

    def is_hosted_by(self, person_id: int) -> bool:
        return any(each.id == person_id for each in self.hosts)

    def may_appoint(self, person_id: int) -> bool:
        """Co-hosts. Not a stand-in, whose choice would outlast their standing in."""
        return person_id == self.host.id and self.stands_in_for is None

    def must_ask(self, person_id: int) -> bool:
        return self.needs_approval and not self.is_hosted_by(person_id)

    def request_of(self, person_id: int) -> Request | None:
        return next((each for each in self.requests if each.person.id == person_id), None)

    def with_tables(self, *changed: Table) -> "HomeGame":
        return replace(self, tables={**self.tables, **{x.settings.id: x for x in changed}})

    def noting(self, fact: Fact) -> "HomeGame":
        return replace(self, facts=(*self.facts, fact))

    def announcing(self, text: Message) -> "HomeGame":
        """In the log of every table."""
        return self.with_tables(*(table.noting(Announced(text)) for table in self.tables.values()))


# What a host's order did: the game afterwards, and what to announce. A repeat says nothing.
Done = tuple[HomeGame, Message | None]


def _earliest(*times: Seconds | None) -> Seconds | None:
    return min([time for time in times if time is not None], default=None)
