"""The house's cash tables, from their settings and seats alone. No hand comes near this."""

from collections.abc import Iterable
from typing import Annotated

from msgspec import Meta, Struct
from sqlalchemy import Connection

from poker.services.accounts import preferences
from poker.services.api.shapes import Cents, Currency, GroupName, Person
from poker.services.groups import membership
from poker.table import seat
from poker.table.settings import Settings, State

Games = Annotated[
    list[str], Meta(description="Such as `no-limit` or `omaha`. A mixed game has several.")
]


class Seat(Struct):
    number: int
    player: Annotated[
        Person | None, Meta(description="Null if they have chosen not to be named in the lobby.")
    ]
    stack: Annotated[int, Meta(description="In cents, as the last hand left it.")]
    is_sitting_out: bool


class Table(Struct):
    id: str
    name: str
    state: State
    games: Games
    currency: Currency
    small_blind: Cents
    big_blind: Cents
    ante: Cents
    least_buy_in: Cents
    most_buy_in: Cents
    rake_basis_points: Annotated[int, Meta(description="300 is 3%.")]
    rake_cap: Annotated[int | None, Meta(description="In cents. Null for no cap.")]
    seat_count: int
    seats: Annotated[list[Seat], Meta(description="Those that are taken.")]
    group: GroupName


def table_of(connection: Connection, settings: Settings, seats: Iterable[seat.Seat]) -> Table:
    stakes = settings.stakes
    return Table(
        settings.id,
        settings.name,
        settings.state,
        [game.word for game in settings.games],
        settings.currency.symbol,
        stakes.small_blind,
        stakes.big_blind,
        stakes.ante,
        settings.least_buy_in,
        settings.most_buy_in,
        stakes.rake.basis_points,
        stakes.rake.cap,
        settings.seat_count,
        [_seat(connection, each) for each in sorted(seats, key=lambda each: each.number)],
        membership.name_of(connection, settings.group_id),
    )


def _seat(connection: Connection, taken: seat.Seat) -> Seat:
    is_listed = preferences.load(connection, taken.person.id).listed
    player = Person(*taken.person) if is_listed else None
    return Seat(taken.number, player, taken.stack, taken.sitting_out)
