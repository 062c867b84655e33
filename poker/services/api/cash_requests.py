"""Deposits and withdrawals. A refill of play money needs nobody, and is left out."""

from datetime import datetime
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct
from sqlalchemy import Connection, select

from poker.services.api.shapes import ONE, Cents, Currency, Page, Person, Window
from poker.services.money.cash_requests import Kind, State
from poker.store.models import CashRequestRow, UserRow


class CashRequest(Struct):
    id: int
    player: Person
    kind: Literal["deposit", "withdrawal"]
    amount: Cents
    currency: Currency
    state: State
    player_note: str
    staff_note: Annotated[
        str | None, Meta(description="The payment's reference, or why it was rejected.")
    ]
    asked_at: datetime
    settled_at: datetime | None


def one(connection: Connection, id: int) -> CashRequest | None:
    return next(iter(listed(connection, ONE, id=id).items), None)


def listed(connection: Connection, window: Window, **columns: object) -> Page[CashRequest]:
    row = CashRequestRow
    query = select(row, UserRow.name).where(row.kind != Kind.REFILL)
    query = query.where(*(getattr(row, name) == value for name, value in columns.items()))
    query = query.join(UserRow, UserRow.id == row.user_id)
    found = map(_request, connection.execute(window.newest_first(query, row.id)))
    return window.page(list(found), lambda each: each.id)


def _request(row: Any) -> CashRequest:
    return CashRequest(
        row.id,
        Person(row.user_id, row.name),
        row.kind,
        row.amount,
        row.currency.symbol,
        State(row.state),
        row.player_note,
        row.staff_note,
        row.asked_at,
        row.settled_at,
    )
