"""A player's own money: the balance, its transfers, and the rake on pots that they won."""

from datetime import datetime
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from sqlalchemy import Connection, Select, and_, func, literal, null, select, type_coerce

from poker.rules.money import Cents
from poker.rules.units import DOLLARS, Unit
from poker.services.money import ledger
from poker.services.money.ledger import Kind
from poker.services.staff.roles import Role
from poker.store.models import (
    AccountRow,
    HandRow,
    ResultRow,
    TableRow,
    TransferRow,
    UserRow,
    VoidRow,
)
from poker.store.stored_currency import StoredCurrency
from poker.table.seat import Person
from poker.text.message import Message, Text

PAGE_SIZE = 25
NEWEST = 2**63 - 1
HAND_CURRENCY = type_coerce(
    func.coalesce(HandRow.record["currency"].as_string(), DOLLARS.symbol), StoredCurrency
)


class Transaction(NamedTuple):
    id: int
    at: datetime
    kind: str
    table_name: str | None
    change: Cents
    balance: Cents | None  # None for a paid withdrawal, which had left the balance already
    amount: Cents
    hand: int | None
    note: Text | None
    currency: Unit

    @property
    def text(self) -> Message:
        return Kind(self.kind).text

    @property
    def change_in_held(self) -> Cents:
        signs = {Kind.WITHDRAWAL: 1, Kind.WITHDRAWAL_PAID: -1, Kind.WITHDRAWAL_RETURNED: -1}
        return signs.get(Kind(self.kind), 0) * self.amount


class RakedHand(NamedTuple):
    id: int
    at: datetime
    table_name: str
    pot: Cents
    rake: Cents
    is_void: bool
    currency: Unit


class HasId(Protocol):
    @property
    def id(self) -> int: ...


Line = TypeVar("Line", bound=HasId)


class Page(NamedTuple, Generic[Line]):
    lines: list[Line]
    older: int | None  # where the next page starts from


def page_of(lines: list[Line]) -> Page[Line]:
    """From a read of one line more than a page."""
    return Page(lines[:PAGE_SIZE], lines[PAGE_SIZE - 1].id if len(lines) > PAGE_SIZE else None)


def owner(connection: Connection, user_id: int) -> Person | None:
    query = select(UserRow.name).filter_by(id=user_id).where(UserRow.role != Role.TOKEN)
    name = connection.scalar(query)
    return None if name is None else Person(user_id, name)


def balance(connection: Connection, user_id: int) -> Cents:
    return ledger.holding(connection, ledger.player_account(user_id)).balance


def transactions(connection: Connection, user_id: int, before: int = NEWEST) -> Page[Transaction]:
    """The newest first."""
    return page_of(transactions_before(connection, user_id, before, PAGE_SIZE + 1))


def transactions_before(
    connection: Connection, user_id: int, before: int, most: int
) -> list[Transaction]:
    """The newest first."""
    return _read(connection, user_id, before, most, newest_first=True)


def transactions_after(
    connection: Connection, user_id: int, after: int, most: int
) -> list[Transaction]:
    """The oldest first."""
    return _read(connection, user_id, after, most, newest_first=False)


def raked_hands(connection: Connection, user_id: int, before: int = NEWEST) -> Page[RakedHand]:
    """The newest first."""
    number = ResultRow.hand_number
    query = _raked(user_id).where(number < before).order_by(number.desc()).limit(PAGE_SIZE + 1)
    return page_of([RakedHand._make(row) for row in connection.execute(query)])


def raked_hands_after(
    connection: Connection, user_id: int, after: int, most: int
) -> list[RakedHand]:
    """The oldest first."""
    number = ResultRow.hand_number
    query = _raked(user_id).where(number > after).order_by(number).limit(most)
    return [RakedHand._make(row) for row in connection.execute(query)]


def _raked(user_id: int) -> Select[int, datetime, str, int, int, bool, Unit]:
    return (
        select(
            *(ResultRow.hand_number, ResultRow.dealt_at, TableRow.name),
            *(ResultRow.pot, ResultRow.rake, VoidRow.hand_number.is_not(None)),
            HAND_CURRENCY,
        )
        .select_from(ResultRow)
        .join(HandRow, HandRow.number == ResultRow.hand_number)
        .join(TableRow, TableRow.id == ResultRow.table_id)
        .outerjoin(VoidRow, VoidRow.hand_number == ResultRow.hand_number)
        .where(ResultRow.user_id == user_id, ResultRow.rake > 0)
    )


def _read(
    connection: Connection, user_id: int, past: int, most: int, *, newest_first: bool
) -> list[Transaction]:
    own, row = ledger.holding(connection, ledger.player_account(user_id)).id, TransferRow
    # One query for each direction, so that each reads only a page of its own index.
    directions: list[tuple[Any, ...]] = [
        (row.source_id == own, row.target_id, -row.amount, row.source_balance),
        (row.target_id == own, row.source_id, row.amount, row.target_balance),
    ]
    if held := ledger.id_of(connection, ledger.held_account(user_id)):
        is_paid = and_(row.source_id == held, row.kind == Kind.WITHDRAWAL_PAID)
        directions.append((is_paid, row.target_id, literal(0), null()))
    is_table = and_(AccountRow.kind == ledger.Holder.TABLE, AccountRow.owner == TableRow.id)
    lines: list[Transaction] = []
    for is_theirs, other, change, left in directions:
        # Once there is a pageful, no direction need look beyond it for its next line.
        end = lines[-1].id if len(lines) == most else 0 if newest_first else NEWEST
        low, high = (end, past) if newest_first else (past, end)
        found = connection.execute(
            select(row.id, row.created_at, row.kind, TableRow.name, change, left)
            .add_columns(row.amount, row.hand_number, row.note, row.currency)
            .select_from(row)
            .join(AccountRow, AccountRow.id == other)
            .outerjoin(TableRow, is_table)
            .where(is_theirs, row.id > low, row.id < high)
            .order_by(row.id.desc() if newest_first else row.id)
            .limit(most)
        )
        lines = sorted([*lines, *map(Transaction._make, found)], reverse=newest_first)[:most]
    return lines
