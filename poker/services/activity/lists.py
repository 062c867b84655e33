"""A range's figures by player, table and tournament. Each list adds up to the summary's money."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any, NamedTuple

from sqlalchemy import Connection, Row, Select, Subquery, func, literal, select, union_all

from poker.rules.money import Cents
from poker.services.activity import counted
from poker.services.activity.day_range import DayRange
from poker.store.models import TableRow, UserRow
from poker.store.models.club.activity import PlayerDayRow, TableDayRow
from poker.store.models.tournaments import EntryRow, TournamentRow, TournamentTableRow
from poker.table.settings import Kind
from poker.text.refusal import Refusal

_Query = Select[*tuple[Any, ...]]


class Wanted(NamedTuple):
    """Which lines of a list. By default, all of them in the order of their ids."""

    sort: str = "id"  # a field of the line. Ties go by id.
    is_descending: bool = False
    skip: int = 0
    most: int | None = None
    after: int | str | None = None  # an id, as a cursor for the default order


EVERY_LINE = Wanted()


class PlayerLine(NamedTuple):
    id: int
    name: str
    is_closed: bool
    days_played: int
    hands: int  # the next two together
    cash_hands: int
    tournament_hands: int
    rake: Cents  # from the pots that they won, as in their own statement
    cash_net: Cents  # won less lost at cash tables, after rake
    entries: int
    fees: Cents


class TableLine(NamedTuple):
    """One of the site's cash tables."""

    id: str
    name: str
    days_played: int
    hands: int
    rake: Cents


class EventLine(NamedTuple):
    """What of one of the site's tournaments fell within the range."""

    id: int
    name: str
    stage: str
    started_at: datetime | None
    hands: int
    entries: int
    buy_ins: Cents  # of those entries, with bounties and without fees
    rebuys: Cents  # and add-ons, of those entries. They carry no fee.
    fees: Cents
    overlay: Cents


def by_player(
    connection: Connection, days: DayRange, wanted: Wanted = EVERY_LINE
) -> list[PlayerLine]:
    """Whoever was dealt in, or entered a tournament."""
    row = PlayerDayRow
    played = _sums(
        row.user_id,
        days_played=func.count(),
        hands=func.sum(row.cash_hands + row.tournament_hands),
        cash_hands=func.sum(row.cash_hands),
        tournament_hands=func.sum(row.tournament_hands),
        rake=func.sum(row.rake),
        cash_net=func.sum(row.cash_net),
    ).where(days.has_day(row.day))
    entered = _sums(EntryRow.user_id, entries=func.count(), fees=func.sum(EntryRow.fee))
    sums = _together(played, entered.where(counted.entries(connection, days)))
    is_closed = UserRow.closed_at.is_not(None).label("is_closed")
    query = select(sums, UserRow.name, is_closed).join_from(sums, UserRow, UserRow.id == sums.c.id)
    return list(map(PlayerLine._make, _lines(connection, query, PlayerLine._fields, wanted)))


def by_table(
    connection: Connection, days: DayRange, wanted: Wanted = EVERY_LINE
) -> list[TableLine]:
    row = TableDayRow
    played = _sums(
        row.table_id, days_played=func.count(), hands=func.sum(row.hands), rake=func.sum(row.rake)
    )
    sums = played.where(days.has_day(row.day)).subquery()
    query = select(sums, TableRow.name).join_from(sums, TableRow, TableRow.id == sums.c.id)
    query = query.where(TableRow.kind == Kind.HOUSE)
    return list(map(TableLine._make, _lines(connection, query, TableLine._fields, wanted)))


def by_event(
    connection: Connection, days: DayRange, wanted: Wanted = EVERY_LINE
) -> list[EventLine]:
    event, table = TournamentRow, TournamentTableRow
    played = _sums(table.tournament_id, hands=func.sum(TableDayRow.hands))
    played = played.join(TableDayRow, TableDayRow.table_id == table.table_id)
    entered = _sums(
        EntryRow.tournament_id,
        entries=func.count(),
        buy_ins=func.sum(EntryRow.cost - EntryRow.fee),
        rebuys=func.sum(EntryRow.extras),
        fees=func.sum(EntryRow.fee),
    )
    added = _sums(event.id, overlay=func.sum(event.house_money))
    sums = _together(
        played.where(days.has_day(TableDayRow.day)),
        entered.where(counted.entries(connection, days)),
        added.where(counted.overlays(connection, days)),
    )
    query = select(sums, event.name, event.stage, event.started_at)
    query = query.join_from(sums, event, event.id == sums.c.id).where(event.game_id.is_(None))
    return list(map(EventLine._make, _lines(connection, query, EventLine._fields, wanted)))


def _sums(id: Any, **figures: Any) -> _Query:
    named = (figure.label(name) for name, figure in figures.items())
    return select(id.label("id"), *named).group_by(id)


def _together(*parts: _Query) -> Subquery:
    """A row for each id that any part has, with a zero for each figure that it lacks."""
    names = [name for part in parts for name, _ in part.selected_columns.items() if name != "id"]
    tables = [part.subquery() for part in parts]
    widened = (
        select(each.c.id, *(each.c.get(name, literal(0)).label(name) for name in names))
        for each in tables
    )
    rows = union_all(*widened).subquery()
    return _sums(rows.c.id, **{name: func.sum(rows.c[name]) for name in names}).subquery()


def _lines(
    connection: Connection, query: _Query, fields: Sequence[str], wanted: Wanted
) -> Sequence[Row[*tuple[Any, ...]]]:
    if wanted.sort not in fields:
        raise Refusal("no_such_column", name=wanted.sort)
    column = query.subquery().c
    key = column.name.collate("NOCASE") if wanted.sort == "name" else column[wanted.sort]
    lines = select(*(column[name] for name in fields))
    if wanted.after is not None:
        lines = lines.where(column.id > wanted.after)
    lines = lines.order_by(key.desc() if wanted.is_descending else key, column.id)
    return connection.execute(lines.offset(wanted.skip).limit(wanted.most)).all()
