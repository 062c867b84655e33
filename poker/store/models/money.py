"""The ledger, and money on its way in or out."""

from datetime import datetime

from sqlalchemy import (
    CheckConstraint,
    ForeignKey,
    Index,
    UniqueConstraint,
    text,
)
from sqlalchemy.orm import Mapped, mapped_column

from poker.store.models.base import Base
from poker.store.stored_currency import Currency
from poker.store.stored_text import StoredText
from poker.text.message import Text


class AccountRow(Base):
    """Somewhere that money can be. Only the cashier, where it comes from, and the house, which
    pays guarantees, may go below zero."""

    __tablename__ = "accounts"
    __table_args__ = (
        UniqueConstraint("book", "kind", "owner"),
        CheckConstraint("balance >= 0 OR kind IN ('cashier', 'house')", name="not_overdrawn"),
        CheckConstraint("typeof(balance) = 'integer'", name="whole_cents"),
    )

    id: Mapped[int] = mapped_column(primary_key=True)
    book: Mapped[str]
    kind: Mapped[str]
    owner: Mapped[str] = mapped_column(index=True)  # an id; empty for the site's own accounts
    balance: Mapped[int]


class TransferRow(Base):
    """Triggers keep these append-only and within one book."""

    __tablename__ = "transfers"
    __table_args__ = (
        CheckConstraint("amount > 0 AND typeof(amount) = 'integer'", name="whole_cents"),
        CheckConstraint("source_id != target_id", name="two_accounts"),
        Index(None, "source_id", "created_at"),
    )

    id: Mapped[int] = mapped_column(primary_key=True)
    key: Mapped[str] = mapped_column(unique=True)
    kind: Mapped[str]
    source_id: Mapped[int] = mapped_column(ForeignKey("accounts.id"), index=True)
    target_id: Mapped[int] = mapped_column(ForeignKey("accounts.id"), index=True)
    amount: Mapped[int]
    # The balances that it left, so that a page of transactions needs no sum over all of them.
    source_balance: Mapped[int]
    target_balance: Mapped[int]
    hand_number: Mapped[int | None] = mapped_column(ForeignKey("hands.number"))
    created_at: Mapped[datetime]
    # A payment's reference, the reason for a correction, or which tournament.
    note: Mapped[Text | None] = mapped_column(StoredText)
    currency: Mapped[Currency]


class CashRequestRow(Base):
    """A deposit or withdrawal that staff settle outside the site, or a refill of play money."""

    __tablename__ = "cash_requests"
    __table_args__ = (
        CheckConstraint("amount > 0 AND typeof(amount) = 'integer'", name="whole_cents"),
        Index(None, "user_id", "asked_at"),
        {"sqlite_autoincrement": True},
    )

    id: Mapped[int] = mapped_column(primary_key=True)
    key: Mapped[str] = mapped_column(unique=True)  # the same for a repeat of the same form
    user_id: Mapped[int] = mapped_column(ForeignKey("users.id"))
    kind: Mapped[str]  # deposit, withdrawal or refill
    amount: Mapped[int]
    state: Mapped[str] = mapped_column(index=True)
    player_note: Mapped[str]
    staff_note: Mapped[str | None]  # the reference, or why it was rejected
    asked_at: Mapped[datetime]
    settled_at: Mapped[datetime | None]
    settled_by: Mapped[int | None] = mapped_column(ForeignKey("users.id"))  # or who is paying it
    currency: Mapped[Currency]


class DebtRow(Base):
    """While any of it is unpaid, the debtor's balance is zero."""

    __tablename__ = "debts"
    __table_args__ = (
        CheckConstraint("unpaid BETWEEN 0 AND amount", name="not_overpaid"),
        Index("ix_debts_open", "debtor_id", sqlite_where=text("unpaid > 0")),
    )

    id: Mapped[int] = mapped_column(primary_key=True)
    debtor_id: Mapped[int] = mapped_column(ForeignKey("users.id"))
    creditor_id: Mapped[int | None] = mapped_column(ForeignKey("users.id"))  # null for the site
    hand_number: Mapped[int | None] = mapped_column(ForeignKey("hands.number"), index=True)
    amount: Mapped[int]
    unpaid: Mapped[int]
    created_at: Mapped[datetime]
