"""The count and the winnings above a list of hands."""

from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, SQLColumnExpression, func, select

from poker.rules.units import Unit
from poker.services.hands.hand_filter import HandFilter
from poker.store.models import ResultRow, TotalRow, VoidRow
from poker.table.settings import Kind


class Net(NamedTuple):
    """What was won at one kind of cash table, in one currency."""

    kind: Kind
    unit: Unit
    won: float  # cents, or else big blinds, with each hand counted in its own


class Tally(NamedTuple):
    hands: int
    nets: tuple[Net, ...]  # the house's first. Tournaments have none.
    void: int = 0  # hands besides, which are in no figure


class _Purse(NamedTuple):
    kind: str
    currency: str


def tally(connection: Connection, wanted: HandFilter, in_blinds: bool = False) -> Tally:
    played = select(TotalRow.kind, TotalRow.currency).distinct().where(wanted.on_totals)
    if wanted.stay:
        played = played.filter_by(table_id=wanted.stay.table_id)
    purses = list(map(_Purse._make, connection.execute(played)))
    purses.sort(key=lambda purse: (purse.kind != Kind.HOUSE, purse))

    def sums(row: type[ResultRow | TotalRow], *which: ColumnElement[bool]) -> list[Any]:
        query = select(*_figures(row, purses, in_blinds)).select_from(row).where(*which)
        return [figure or 0 for figure in connection.execute(query).one()]

    # Rather than `wanted.condition`, with which SQLite reads all their hands to find a few.
    theirs = ResultRow.user_id == wanted.user_id, *wanted.terms
    void = sums(ResultRow, ResultRow.hand_number.in_(select(VoidRow.hand_number)), *theirs)
    if wanted == wanted.broadly:
        listed = sums(TotalRow, wanted.on_totals)
    else:
        listed = sums(ResultRow, wanted.condition)
    hands, *rest = (every - some for every, some in zip(listed, void, strict=True))
    cash = (purse for purse in purses if purse.kind != Kind.TOURNAMENT)
    nets = (
        Net(Kind(kind), Unit.from_code(currency), won)
        for (kind, currency), count, won in zip(cash, rest[::2], rest[1::2], strict=True)
        if count
    )
    return Tally(hands, tuple(nets), void[0])


def hands_to_read(connection: Connection, wanted: HandFilter) -> int:
    """At most this many must be looked at to find them."""
    if wanted.stay:
        own = HandFilter(wanted.user_id, stay=wanted.stay)
        return connection.execute(select(func.count()).where(own.condition)).scalar_one()
    at_table = HandFilter(wanted.user_id, wanted.table_id).on_totals
    return connection.scalar(select(func.sum(TotalRow.hands)).where(at_table)) or 0


def _figures(
    row: type[ResultRow | TotalRow], purses: list[_Purse], in_blinds: bool
) -> list[SQLColumnExpression[Any]]:
    """All the hands, and then each cash purse's hands and winnings.

    Grouping would sort every hand, and even a test that all of them pass doubles the time.
    """
    hands: Any = func.sum(TotalRow.hands) if row is TotalRow else func.count()
    blinds: Any = TotalRow.big_blinds if row is TotalRow else row.change * 1.0 / ResultRow.big_blind
    won = func.sum(blinds if in_blinds else row.change)
    figures = [hands]
    for kind, currency in purses:
        tests = [row.kind == kind] if len({each.kind for each in purses}) > 1 else []
        tests += [row.currency == currency] if len({each.currency for each in purses}) > 1 else []
        if kind != Kind.TOURNAMENT:
            figures += (each.filter(*tests) for each in (hands, won))
    return figures
