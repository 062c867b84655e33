"""Players with an account, and their transactions."""

from datetime import datetime
from typing import Annotated

from msgspec import Meta, Struct
from sqlalchemy import Connection, select, update

from poker.services.api.shapes import Cents, Currency, Page, Window
from poker.services.members import welcome
from poker.services.money import statement
from poker.services.protection import restrictions
from poker.services.staff import directory
from poker.services.staff.roles import ACCOUNT_ROLES
from poker.store.models import TransferRow, UserRow
from poker.text.words import words


class Player(Struct):
    id: int
    name: str
    role: Annotated[str, Meta(description="`player`, or a role on the staff.")]
    balance: Annotated[int, Meta(description="In cents, without any chips at a table.")]
    restrictions: Annotated[list[restrictions.Kind], Meta(description="Those in force.")]
    created_at: datetime
    closed_at: datetime | None


class Transaction(Struct):
    id: int
    at: datetime
    kind: Annotated[str, Meta(description="Such as `adjustment`, `buy_in` or `prize`.")]
    amount: Cents
    change: Annotated[int, Meta(description="To the balance, in cents.")]
    balance: Annotated[
        int | None, Meta(description="After it, in cents. Null for a withdrawal being paid out.")
    ]
    currency: Currency
    hand: int | None
    note: str


def add(connection: Connection, by: int, name: str, address: str, key: str, now: datetime) -> int:
    """Returns their id. A second time with the same `key` gives the first."""
    if (id := connection.scalar(select(UserRow.id).filter_by(key=key))) is None:
        id = welcome.add_member(connection, by, name, address, now).id
        connection.execute(update(UserRow).filter_by(id=id).values(key=key))
    return id


def one(connection: Connection, id: int, now: datetime) -> Player | None:
    found = directory.player(connection, id, now)
    return _player(found) if found and found.role in ACCOUNT_ROLES else None


def listed(
    connection: Connection, ids: list[int] | None, window: Window, now: datetime
) -> Page[Player]:
    """Of everyone, or of those `ids`."""
    query = select(UserRow.id).where(UserRow.role.in_(ACCOUNT_ROLES))
    if ids is not None:
        query = query.where(UserRow.id.in_(ids))
    on_page = list(connection.scalars(window.newest_first(query, UserRow.id)))
    found = sorted(directory.among(connection, on_page, now), key=lambda each: -each.id)
    return window.page(list(map(_player, found)), lambda each: each.id)


def transactions(connection: Connection, id: int, window: Window) -> Page[Transaction]:
    before = statement.NEWEST if window.cursor is None else window.cursor
    found = statement.transactions_before(connection, id, before, window.limit + 1)
    return window.page(list(map(_transaction, found)), lambda each: each.id)


def transaction_of(connection: Connection, id: int, transfer_key: str) -> Transaction:
    number = connection.execute(select(TransferRow.id).filter_by(key=transfer_key)).scalar_one()
    return _transaction(statement.transactions_after(connection, id, number - 1, 1)[0])


def _player(each: directory.Player) -> Player:
    dates = each.created_at, each.closed_at
    return Player(each.id, each.name, each.role, each.balance, each.restrictions, *dates)


def _transaction(each: statement.Transaction) -> Transaction:
    amounts = each.amount, each.change, each.balance, each.currency.symbol
    return Transaction(each.id, each.at, each.kind, *amounts, each.hand, words(each.note))
