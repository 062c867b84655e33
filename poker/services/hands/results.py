"""A player's statistics. They can take long to read, so they belong on the reader's thread."""

import math
from collections import defaultdict
from collections.abc import Iterable
from datetime import UTC, datetime, time, timedelta
from itertools import accumulate
from typing import Any, NamedTuple

from sqlalchemy import Connection, Integer, SQLColumnExpression, func, literal, or_, select

from poker.rules.money import Cents
from poker.services.hands.hand_filter import HandFilter, Terms
from poker.store.models import ResultRow, VoidRow
from poker.store.models.hands import DayRow
from poker.table.settings import Kind

MOST_POINTS = 300
MOST_HANDS_DRAWN_SINGLY = 30_000  # with more, the graph goes from day to day
# In the order that they act before the flop.
POSITIONS = ("UTG", "UTG+1", "UTG+2", "UTG+3", "LJ", "HJ", "CO", "BTN", "SB", "BB")

_DAY = timedelta(days=1)
_FINE = 10**6  # parts of a hundredth of a big blind, so that rounding each hand adds up to nothing


class Totals(NamedTuple):
    hands: int = 0
    net: Cents = 0
    big_blinds: float = 0  # won, each hand counted in its own
    rake: Cents = 0
    rake_in_blinds: float = 0
    acted_preflop: int = 0
    vpip: int = 0
    raised_preflop: int = 0
    could_three_bet: int = 0
    three_bet: int = 0
    saw_flop: int = 0
    went_to_showdown: int = 0
    won_at_showdown: int = 0

    @property
    def big_blinds_per_100(self) -> float:
        return 100 * self.big_blinds / self.hands


class _Part(NamedTuple):
    """A key is empty if the totals are not split by it."""

    day: str
    table_id: str
    position: str
    game: str
    totals: Totals


class Point(NamedTuple):
    hands: int
    net: int  # in cents, or in hundredths of a big blind


class Results(NamedTuple):
    overall: Totals
    by_table: dict[str, Totals]
    by_position: dict[str, Totals]  # in order
    by_game: dict[str, Totals]  # by its code
    winnings: list[Point]  # from no hands to all


def results(connection: Connection, wanted: HandFilter, in_blinds: bool = False) -> Results:
    """Of one kind of table, since the site's money, a home game's and chips do not add up.

    Of the filters, it takes only the days and what is `broadly` asked.
    """
    wanted = wanted._replace(kind=wanted.kind or Kind.HOUSE)
    in_days, besides = _whole_days(wanted), _besides_whole_days(connection, wanted)
    parts = [*_grouped(connection, DayRow, in_days, literal("")), *besides]
    by_table, by_position = _added(parts, "table_id"), _added(parts, "position")
    overall = _sum(by_table.values())
    if overall.hands > MOST_HANDS_DRAWN_SINGLY:
        days = _grouped(connection, DayRow, in_days, DayRow.day, by_place=False)
        winnings = _day_by_day(_added([*days, *besides], "day"), in_blinds)
    else:
        winnings = _hand_by_hand(connection, wanted, in_blinds)
    in_order = {name: by_position[name] for name in POSITIONS if name in by_position}
    return Results(overall, by_table, in_order, _added(parts, "game"), winnings)


def _sum(parts: Iterable[Totals]) -> Totals:
    return Totals(*map(sum, zip(*parts, strict=True)))


def _added(parts: list[_Part], by: str) -> dict[str, Totals]:
    groups = defaultdict(list)
    for part in parts:
        groups[getattr(part, by)].append(part.totals)
    return {key: totals for key, each in groups.items() if (totals := _sum(each)).hands}


def _midnights(wanted: HandFilter) -> tuple[datetime | None, datetime | None]:
    """The first and the last in its span, in UTC."""
    since, until = wanted.since, wanted.until
    return since and _midnight(since + _DAY - datetime.resolution), until and _midnight(until)


def _whole_days(wanted: HandFilter) -> Terms:
    first, end = _midnights(wanted)
    terms = [DayRow.user_id == wanted.user_id, *wanted.broad_terms(DayRow)]
    terms += [DayRow.day >= first.date().isoformat()] if first else []
    return terms + ([DayRow.day < end.date().isoformat()] if end else [])


def _besides_whole_days(connection: Connection, wanted: HandFilter) -> list[_Part]:
    """Their void hands, to be taken off, and the hours at each end."""
    row, (first, end) = ResultRow, _midnights(wanted)
    day, is_void = func.date(row.dealt_at), row.hand_number.in_(select(VoidRow.hand_number))
    void = [is_void, wanted._replace(since=first, until=end).condition]
    parts = [
        part._replace(totals=Totals._make(-figure for figure in part.totals))
        for part in _grouped(connection, row, void, day)
    ]
    ends = [row.dealt_at < first] if first != wanted.since else []
    ends += [row.dealt_at >= end] if end != wanted.until else []
    return parts + (_grouped(connection, row, [or_(*ends), wanted.counted], day) if ends else [])


def _grouped(
    connection: Connection,
    row: type[ResultRow | DayRow],
    which: Terms,
    day: SQLColumnExpression[str],
    by_place: bool = True,
) -> list[_Part]:
    figures: dict[str, Any] = {}
    if row is ResultRow:
        figures = {"hands": literal(1), "net": row.change}
        figures["big_blinds"] = row.change * 1.0 / row.big_blind
        figures["rake_in_blinds"] = row.rake * 1.0 / row.big_blind
    sums = (
        func.sum(figures[name] if name in figures else getattr(row, name), type_=Integer)
        for name in Totals._fields
    )
    place = (row.table_id, row.position, row.game) if by_place else (literal(""),) * 3
    keys = day, *place
    rows = connection.execute(select(*keys, *sums).where(*which).group_by(*keys))
    return [_Part(on, at, where, game, Totals._make(rest)) for on, at, where, game, *rest in rows]


def _day_by_day(days: dict[str, Totals], in_blinds: bool) -> list[Point]:
    in_order = [days[day] for day in sorted(days)]
    hands = accumulate(each.hands for each in in_order)
    nets = accumulate(100 * each.big_blinds if in_blinds else each.net for each in in_order)
    points = [Point(played, round(net)) for played, net in zip(hands, nets, strict=True)]
    return [Point(0, 0), *points[:: -math.ceil(len(points) / MOST_POINTS)][::-1]]


def _midnight(moment: datetime) -> datetime:
    return datetime.combine(moment.astimezone(UTC).date(), time(), UTC)


def _hand_by_hand(connection: Connection, wanted: HandFilter, in_blinds: bool) -> list[Point]:
    """The changes come as one text, since a running sum in SQL takes five times as long."""
    row = ResultRow
    change = row.change * 100 * _FINE // row.big_blind if in_blinds else row.change
    in_order = select(change.label("change")).where(wanted.counted).order_by(row.hand_number)
    text = connection.scalar(select(func.group_concat(in_order.subquery().c.change, " ")))
    changes = (text or "").split()
    every = max(1, -(-len(changes) // MOST_POINTS))
    starts = range(0, len(changes), every)
    nets = accumulate((sum(map(int, changes[at : at + every])) for at in starts), initial=0)
    return [
        Point(min(len(changes), index * every), round(net / _FINE) if in_blinds else net)
        for index, net in enumerate(nets)
    ]
