"""Checking the daily totals behind reports against the hands themselves."""

from collections.abc import Iterator
from typing import Any

from sqlalchemy import Connection, Select, case, func, literal, select, union_all

from poker.services.activity.counted import TOURNAMENT_TABLES
from poker.store.models import HandRow, ResultRow, VoidRow
from poker.store.models.club.activity import PlayerDayRow, TableDayRow
from poker.table.settings import Kind

_DAY = func.date(HandRow.ended_at).label("day")
_COUNTS = HandRow.rake.is_not(None) & HandRow.number.not_in(select(VoidRow.hand_number))


def check_daily_totals(connection: Connection) -> Iterator[str]:
    for whose, kept, afresh in (
        ("table", TableDayRow, _of_hands()),
        ("player", PlayerDayRow, _of_results()),
    ):
        if wrong := _days_that_differ(connection, kept, afresh):
            yield (
                f"Reports by {whose} differ from the hands that were played. "
                f"Days that are wrong: {len(wrong)}, from {wrong[0]}."
            )


def _of_hands() -> Select[*tuple[Any, ...]]:
    return select(_DAY, HandRow.table_id, literal(1), HandRow.rake).where(_COUNTS)


def _of_results() -> Select[*tuple[Any, ...]]:
    # Set aside first, or each result would fetch a page of its hand's record.
    ended = select(HandRow.number, _DAY).where(_COUNTS).cte().prefix_with("MATERIALIZED")
    row, is_cash = ResultRow, ResultRow.kind == Kind.HOUSE
    hands = case((is_cash, 1), else_=0), case((is_cash, 0), else_=1)
    return (
        select(ended.c.day, row.user_id, *hands, row.rake, case((is_cash, row.change), else_=0))
        .join_from(row, ended, ended.c.number == row.hand_number)
        .where(is_cash | row.table_id.in_(TOURNAMENT_TABLES))
    )


def _days_that_differ(
    connection: Connection, kept: type[TableDayRow | PlayerDayRow], afresh: Select[*tuple[Any, ...]]
) -> list[str]:
    """Taking what was played from what is kept must leave nothing."""
    day, whose, *figures = kept.__table__.c
    negated = select(day, whose, *((-each).label(each.name) for each in figures))
    day, whose, *figures = union_all(negated, afresh).subquery().c
    left = sum(func.abs(func.sum(each)) for each in figures)
    wrong = select(day).distinct().group_by(day, whose).having(literal(0) < left)
    return list(connection.scalars(wrong.order_by(day)))
