"""A player's stays at cash tables, summed up: as they leave, and in their history."""

from collections.abc import Iterable
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from sqlalchemy import (
    Connection,
    Row,
    Select,
    bindparam,
    desc,
    exists,
    func,
    literal_column,
    select,
    tuple_,
    update,
)
from sqlalchemy.orm import aliased

from poker.rules.counting import Counting
from poker.rules.money import Cents
from poker.rules.units import Unit
from poker.services import events
from poker.services.accounts import preferences
from poker.services.hands.hand_filter import HandFilter, Stay
from poker.services.hands.hand_totals import Net, Tally, tally
from poker.services.home_games import night_hands
from poker.services.money import statement
from poker.services.money.statement import NEWEST, PAGE_SIZE
from poker.store.models import DepartureRow, ResultRow, SittingRow, TableRow
from poker.store.models.base import Moment
from poker.store.models.games import GameRow

BIGGEST_POTS = 3
SHOWN_FOR = timedelta(hours=1)
MOST_SUMMED = 20  # each takes a few queries
ANY_TABLE = "*"


class Sitting(NamedTuple):
    key: str
    table_name: str
    started_at: datetime
    ended_at: datetime | None
    stay: Stay
    is_put_away: bool
    game_id: str | None

    @property
    def minutes(self) -> int | None:
        """Seated, to the nearest. None while it goes on."""
        if self.ended_at is None:
            return None
        return max(0, round((self.ended_at - self.started_at) / timedelta(minutes=1)))


class BigPot(NamedTuple):
    number: int
    pot: Cents
    change: Cents
    counting: Counting


class Left(NamedTuple):
    """The seat that someone gave up last, whether or not they played a hand in it."""

    sitting: Sitting
    stack: Cents


class Outcome(NamedTuple):
    table_name: str
    net: Net  # in money, since big blinds of two sizes could add up to a win that is a loss


class Summary(NamedTuple):
    sitting: Sitting
    tally: Tally
    pots: tuple[BigPot, ...]
    in_blinds: bool
    earlier: tuple[Outcome, ...]  # of the sittings that led up to it unseen, by table
    totals: tuple[Outcome, ...]  # of them all, for each book and currency that has several
    night: int | None = None  # if it is of a home game's whole night, at several of its tables


class _WholeNight(NamedTuple):
    number: int
    hands: night_hands.Hands
    sitting: Sitting
    parts: list[Sitting]  # whose place it takes


class SittingPage(NamedTuple):
    sittings: list[tuple[Sitting, Tally]]  # the latest first
    has_older: bool


_STARTED_AT = func.coalesce(SittingRow.moved_at, SittingRow.started_at, type_=Moment)
_OWN = (
    select(
        *(SittingRow.key, TableRow.name, _STARTED_AT, SittingRow.ended_at),
        *(SittingRow.table_id, SittingRow.after_hand, SittingRow.last_hand, SittingRow.is_put_away),
        TableRow.game_id,
    )
    .join_from(SittingRow, TableRow)
    .where(SittingRow.user_id == bindparam("user_id"))
)
# Those in which no hand was finished have nothing to show.
_PLAYED = _OWN.where(
    exists().where(
        ResultRow.user_id == SittingRow.user_id,
        ResultRow.table_id == SittingRow.table_id,
        ResultRow.hand_number > SittingRow.after_hand,
        # With an OR, the index would not stop at an empty sitting's end.
        ResultRow.hand_number <= func.coalesce(SittingRow.last_hand, statement.NEWEST),
    )
)
_LAST_ENDED = _OWN.order_by(SittingRow.ended_at.desc(), desc(literal_column("sittings.rowid")))
_OTHER = aliased(SittingRow)
_IS_SEATED = exists().where(_OTHER.user_id == bindparam("user_id"), _OTHER.ended_at.is_(None))
_STACK = select(DepartureRow.stack).filter_by(
    user_id=SittingRow.user_id, table_id=SittingRow.table_id
)
_JUST_LEFT = (
    _LAST_ENDED.add_columns(_STACK.scalar_subquery())
    .where(SittingRow.ended_at > bindparam("since"), ~_IS_SEATED)
    .limit(1)
)


def find(connection: Connection, user_id: int, key: str) -> Sitting | None:
    row = connection.execute(_PLAYED.where(SittingRow.key == key), {"user_id": user_id}).first()
    return _sitting(row) if row else None


def page(
    connection: Connection, user_id: int, before: Sitting | None, in_blinds: bool
) -> SittingPage:
    order = _STARTED_AT, SittingRow.after_hand, SittingRow.key
    query: Select[*tuple[Any, ...]] = _PLAYED.order_by(*(each.desc() for each in order))
    if before:
        query = query.where(
            tuple_(*order) < (before.started_at, before.stay.after_hand, before.key)
        )
    rows = connection.execute(query.limit(PAGE_SIZE + 1), {"user_id": user_id}).all()
    sittings = map(_sitting, rows[:PAGE_SIZE])
    return SittingPage(
        [
            (each, tally(connection, HandFilter(user_id, stay=each.stay), in_blinds))
            for each in sittings
        ],
        has_older=len(rows) > PAGE_SIZE,
    )


def just_left(
    connection: Connection, user_id: int, now: datetime, at_table: str = ANY_TABLE
) -> Left | None:
    """Until it is put away or grows old, and not while they have another seat."""
    row = connection.execute(_JUST_LEFT, {"user_id": user_id, "since": now - SHOWN_FOR}).first()
    if row is None or row.is_put_away or at_table not in (ANY_TABLE, row.table_id, row.game_id):
        return None
    return Left(_sitting(row), row[-1] or 0)


def summary(connection: Connection, user_id: int) -> Summary | None:
    """For someone who has `just_left`: their last sitting with a hand, and those before it."""
    tallies = ((each, tally_of(connection, user_id, each)) for each in _run(connection, user_id))
    played = [(each, found) for each, found in tallies if found.hands or found.void]
    if not played:
        return None
    wanted, night = HandFilter(user_id, stay=played[0][0].stay), None
    if whole := _whole_night(connection, user_id, [each for each, _ in played]):
        wanted, night = HandFilter(user_id, night=(whole.hands,)), whole.number
        before = (each for each in played if each[0] not in whole.parts)
        played = [(whole.sitting, tally(connection, wanted)), *before]
    (sitting, own), in_blinds = played[0], preferences.load(connection, user_id).big_blinds
    nets = [(each, net) for each, found in played for net in found.nets]
    # The house's tables share a book, and each home game has its own.
    books = _grouped((x.game_id or net.kind, x, net) for x, net in nets)
    tables = _grouped((x.stay.table_id, x, net) for x, net in nets if x is not sitting)
    return Summary(
        sitting,
        tally(connection, wanted, in_blinds) if in_blinds else own,
        _biggest_pots(connection, wanted, in_blinds),
        in_blinds,
        earlier=tuple(map(_sum, tables)),
        totals=tuple(_sum(each) for each in books if len(each) > 1),
        night=night,
    )


def tally_of(connection: Connection, user_id: int, sitting: Sitting) -> Tally:
    return tally(connection, HandFilter(user_id, stay=sitting.stay))


def put_away(connection: Connection, user_id: int, up_to: Sitting | None = None) -> None:
    """All that have ended, or that one and those which its summary took in."""
    ended = update(SittingRow).filter_by(user_id=user_id, is_put_away=False)
    ended = ended.where(
        SittingRow.ended_at <= up_to.ended_at if up_to else SittingRow.ended_at.is_not(None)
    )
    if connection.execute(ended.values(is_put_away=True)).rowcount:
        events.add(connection, events.AccountChanged(user_id))


def _run(connection: Connection, user_id: int) -> list[Sitting]:
    """The latest first, back to a long break or to one that was put away."""
    run: list[Sitting] = []
    for row in connection.execute(_LAST_ENDED.limit(MOST_SUMMED), {"user_id": user_id}).all():
        if row.is_put_away or (run and row.ended_at <= run[-1].started_at - SHOWN_FOR):
            break
        run.append(_sitting(row))
    return run


def _whole_night(connection: Connection, user_id: int, run: list[Sitting]) -> _WholeNight | None:
    """For someone who changed tables in a home game, whose last table is not their result."""
    last = run[0]
    if last.game_id is None:
        return None
    number = night_hands.night_of(connection, last.game_id, last.stay.last_hand)
    hands = night_hands.at_cash_tables(connection, last.game_id, number)
    parts = [x for x in run if x.game_id == last.game_id and x.stay.last_hand > hands.after]
    if len({each.stay.table_id for each in parts}) < 2:
        return None
    began = select(func.min(SittingRow.started_at)).filter_by(user_id=user_id, night=number)
    started_at = connection.scalar(began.where(SittingRow.table_id.in_(hands.table_ids)))
    name = connection.execute(select(GameRow.name).filter_by(id=last.game_id)).scalar_one()
    sitting = last._replace(table_name=name, started_at=started_at or last.started_at)
    return _WholeNight(number, hands, sitting, parts)


def _grouped(nets: Iterable[tuple[str, Sitting, Net]]) -> Iterable[list[Outcome]]:
    """By the key that each is given, and by currency."""
    groups: dict[tuple[str, Unit], list[Outcome]] = {}
    for key, sitting, net in nets:
        groups.setdefault((key, net.unit), []).append(Outcome(sitting.table_name, net))
    return groups.values()


def _sum(outcomes: list[Outcome]) -> Outcome:
    name, net = outcomes[0]
    return Outcome(name, net._replace(won=sum(each.net.won for each in outcomes)))


def _biggest_pots(
    connection: Connection, wanted: HandFilter, in_blinds: bool
) -> tuple[BigPot, ...]:
    """Of those that they won or lost something in, and not by a blind alone."""
    row = ResultRow
    query = select(row.hand_number, row.pot, row.change, row.currency, row.big_blind)
    query = query.where(wanted.counted, row.put_money_in | row.went_to_showdown | (row.change > 0))
    size = row.pot * 1.0 / row.big_blind if in_blinds else row.pot
    query = query.order_by(size.desc(), row.hand_number.desc()).limit(BIGGEST_POTS)
    return tuple(
        BigPot(number, pot, change, Counting(Unit.from_code(currency), big_blind, in_blinds))
        for number, pot, change, currency, big_blind in connection.execute(query)
    )


def _sitting(row: Row[*tuple[Any, ...]]) -> Sitting:
    key, name, started_at, ended_at, table_id, after, last, is_put_away, game_id = row[:9]
    stay = Stay(table_id, after, NEWEST if last is None else last)
    return Sitting(key, name, started_at, ended_at, stay, is_put_away, game_id)
