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
from poker.table.settings import Seconds, State
from poker.table.state import Table
from poker.text.message import Message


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


@dataclass(frozen=True)
class HomeGame:
    id: str
    name: str
    host: Person
    tables: Mapping[str, Table]  # its cash tables, by id
    stage: Stage = Stage.NOT_STARTED
    needs_approval: bool = False
    requests: tuple[Request, ...] = ()  # at most one from each person
    stands_in_for: int | None = None  # the id of a host whose absence passed hosting on
    creator_id: int | None = None
    is_settled: bool = True  # or else tonight is for fun
    commitment: Commitment = Commitment.NONE  # not stored: its tournaments tell it
    at_tournaments: frozenset[int] = frozenset()  # likewise: who has one of their tables open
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
        latest = (table.coming or table.settings for table in self.tables.values())
        return all(settings.state is State.CLOSED for settings in latest)

    @property
    def is_over(self) -> bool:
        """Nothing more can happen in it."""
        return self.stage is Stage.ENDED and not any(x.owes_a_seed for x in self.tables.values())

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

    def must_ask(self, person_id: int) -> bool:
        return self.needs_approval and person_id != self.host.id

    def request_of(self, person_id: int) -> Request | None:
        return next((each for each in self.requests if each.person.id == person_id), None)

    def with_tables(self, *changed: Table) -> "HomeGame":
        return replace(self, tables={**self.tables, **{x.settings.id: x for x in changed}})

    def noting(self, fact: Fact) -> "HomeGame":
        return replace(self, facts=(*self.facts, fact))

    def announcing(self, text: Message) -> "HomeGame":
        """In the log of every table."""
        return self.with_tables(*(table.noting(Announced(text)) for table in self.tables.values()))


def _earliest(*times: Seconds | None) -> Seconds | None:
    return min([time for time in times if time is not None], default=None)
