"""The house's tournaments, with their entries and results."""

from datetime import datetime
from typing import Annotated, Any

from msgspec import Meta, Struct
from sqlalchemy import Connection, select

from poker.services.api.shapes import ONE, Cents, Currency, GroupName, Page, Person, Window
from poker.services.api.tables import Games
from poker.services.tournaments import columns
from poker.services.tournaments.summaries import ENTRIES, PLACE_WON
from poker.store.models import UserRow
from poker.store.models.club.groups import GroupRow
from poker.store.models.tournaments import PAID, EntryRow, TournamentRow
from poker.tournament.state import Stage

_ENTRIES = (
    select(EntryRow, UserRow.name, PAID.label("paid"), PLACE_WON.label("place_won"))
    .join_from(EntryRow, UserRow)
    .join_from(EntryRow, TournamentRow)
)
_GROUP = select(GroupRow.name).where(GroupRow.id == TournamentRow.group_id).scalar_subquery()


class Tournament(Struct):
    id: int
    name: str
    stage: Stage
    games: Games
    currency: Currency
    buy_in: Cents
    fee: Cents
    bounty: Annotated[int, Meta(description="In cents, of the buy-in.")]
    guarantee: Cents
    added: Cents
    starting_chips: int
    seats: Annotated[int, Meta(description="At each table.")]
    least_entrants: int
    most_entrants: int
    entries: Annotated[int, Meta(description="With re-entries, and without refunds.")]
    series_id: Annotated[int | None, Meta(description="The same for all of a recurring event.")]
    starts_at: Annotated[datetime | None, Meta(description="Null for a sit-and-go.")]
    started_at: datetime | None
    ended_at: datetime | None
    group: GroupName


class Entry(Struct):
    id: int
    player: Person
    entered_at: datetime
    paid: Annotated[int, Meta(description="In cents, with the fee, rebuys and any add-on.")]
    is_refunded: bool
    is_out: Annotated[bool, Meta(description="Once it is over, the winner is too.")]
    is_disqualified: bool
    place: Annotated[int | None, Meta(description="Null until it is final. Ties share one.")]
    prize: Annotated[int, Meta(description="In cents, with any share of a deal.")]
    bounties: Annotated[int, Meta(description="Won, in cents.")]


def one(connection: Connection, id: int) -> Tournament | None:
    return next(iter(listed(connection, ONE, id=id).items), None)


def listed(connection: Connection, window: Window, **wanted: object) -> Page[Tournament]:
    query = select(TournamentRow, ENTRIES.label("entries")).filter_by(game_id=None, **wanted)
    query = query.add_columns(_GROUP.label("group"))
    found = map(_tournament, connection.execute(window.newest_first(query, TournamentRow.id)))
    return window.page(list(found), lambda each: each.id)


def entries(connection: Connection, id: int, window: Window) -> Page[Entry]:
    query = window.newest_first(_ENTRIES.where(EntryRow.tournament_id == id), EntryRow.id)
    return window.page(list(map(_entry, connection.execute(query))), lambda each: each.id)


def entry(connection: Connection, tournament_id: int, which: int | str) -> Entry | None:
    """By its id or its key."""
    is_it = EntryRow.id == which if isinstance(which, int) else EntryRow.key == which
    row = connection.execute(_ENTRIES.where(EntryRow.tournament_id == tournament_id, is_it)).first()
    return _entry(row) if row else None


def results(connection: Connection, id: int) -> list[Entry]:
    """The winner first."""
    query = _ENTRIES.where(EntryRow.tournament_id == id, ~EntryRow.is_refunded)
    return list(map(_entry, connection.execute(query.order_by(EntryRow.place, EntryRow.id))))


def _tournament(row: Any) -> Tournament:
    terms = columns.to_structure(row)
    return Tournament(
        row.id,
        terms.name,
        Stage(row.stage),
        [game.word for game in terms.games],
        terms.currency.symbol,
        *(terms.buy_in, terms.fee, terms.bounty, terms.guarantee, terms.added),
        *(terms.starting_chips, terms.seats, terms.least_entrants, terms.most_entrants),
        *(row.entries, row.series_id, row.starts_at, row.started_at, row.ended_at, row.group),
    )


def _entry(row: Any) -> Entry:
    return Entry(
        row.id,
        Person(row.user_id, row.name),
        row.entered_at,
        row.paid,
        row.is_refunded,
        row.ended_at is not None,
        row.disqualified_because is not None,
        row.place_won,
        row.prize,
        row.bounties,
    )
