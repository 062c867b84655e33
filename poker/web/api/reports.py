"""Who played how much, and what the house took."""

from collections.abc import Callable, Sequence
from datetime import date, datetime, timedelta
from typing import Annotated, Any, TypeVar

from marshmallow import Schema, fields
from msgspec import Meta, Struct, convert
from sqlalchemy import Connection

from poker.services.activity import lists, periods
from poker.services.activity.day_range import DayRange
from poker.services.api.shapes import Cents, Page, Window
from poker.web.api.access import token
from poker.web.api.inputs import PageQuery, about
from poker.web.api.resource import Resource
from poker.web.core.current import site

T = TypeVar("T")

blueprint = Resource("Reports", "The console's reports, for any range of days in UTC.")


class Totals(Struct):
    first_day: date
    last_day: date
    active_players: Annotated[int, Meta(description="Dealt in at the house, each counted once.")]
    new_players: int
    hands: Annotated[int, Meta(description="The next two, and those of home games.")]
    cash_hands: int
    tournament_hands: int
    rake: Cents
    entries: int
    fees: Cents
    overlay: Annotated[int, Meta(description="What the house put into prize pools, in cents.")]


class PlayerTotals(Struct):
    id: int
    name: str
    days_played: int
    hands: int
    cash_hands: int
    tournament_hands: int
    rake: Annotated[int, Meta(description="In cents, from the pots that they won.")]
    cash_net: Annotated[int, Meta(description="Won less lost at cash tables, in cents.")]
    entries: int
    fees: Cents


class TableTotals(Struct):
    id: str
    name: str
    days_played: int
    hands: int
    rake: Cents


class TournamentTotals(Struct):
    id: int
    name: str
    started_at: datetime | None
    hands: int
    entries: int
    buy_ins: Cents
    rebuys: Annotated[int, Meta(description="And add-ons, in cents.")]
    fees: Cents
    overlay: Cents


class DaysQuery(Schema):
    first = fields.Date(data_key="first_day", required=True, metadata=about(example="2030-01-01"))
    last = fields.Date(
        data_key="last_day", required=True, metadata=about("Included.", "2030-01-31")
    )


class LinesQuery(DaysQuery, PageQuery):
    pass


@blueprint.reads("/reports/totals", DaysQuery)
def get_totals(first: date, last: date) -> Totals:
    """Get the totals of a range"""
    days = DayRange(first, last)
    return _totals(_read(lambda db: periods.summary(db, days)))


@blueprint.reads("/reports/days", LinesQuery)
def list_totals_by_day(first: date, last: date, window: Window) -> Page[Totals]:
    """List the totals of each day, the earliest first"""
    page = window.cut_from(range(len(DayRange(first, last))))
    if not page.items:
        return Page([], None)
    days = DayRange(first + timedelta(page.items[0]), first + timedelta(page.items[-1]))
    return Page(list(map(_totals, _read(lambda db: periods.by_day(db, days)))), page.next_cursor)


@blueprint.reads("/reports/players", LinesQuery)
def list_totals_by_player(first: date, last: date, window: Window) -> Page[PlayerTotals]:
    """List the totals of each player who played, by id"""
    return _page(lists.by_player, PlayerTotals, DayRange(first, last), window)


@blueprint.reads("/reports/tables", LinesQuery)
def list_totals_by_table(first: date, last: date, window: Window) -> Page[TableTotals]:
    """List the totals of each cash table, by id"""
    return _page(lists.by_table, TableTotals, DayRange(first, last), window)


@blueprint.reads("/reports/tournaments", LinesQuery)
def list_totals_by_tournament(first: date, last: date, window: Window) -> Page[TournamentTotals]:
    """List the totals of each tournament, by id"""
    return _page(lists.by_event, TournamentTotals, DayRange(first, last), window)


def _page(
    lines_of: Callable[[Connection, DayRange, lists.Wanted], Sequence[Any]],
    shape: type[T],
    days: DayRange,
    window: Window,
) -> Page[T]:
    skipped = window.cursor or 0
    lines = _read(lambda db: lines_of(db, days, lists.Wanted(skip=skipped, most=window.limit + 1)))
    found = [convert(each._asdict(), shape) for each in lines]
    return window.page(found, lambda _: skipped + window.limit)


def _totals(period: periods.Period) -> Totals:
    return convert(period._asdict() | {"first_day": period.first, "last_day": period.last}, Totals)


def _read(job: Callable[[Connection], T]) -> T:
    return site().database.read_long(job, token().id)
