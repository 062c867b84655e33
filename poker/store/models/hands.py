"""Hands, in play and finished."""

from datetime import datetime
from typing import Any

from sqlalchemy import (
    ForeignKey,
    Index,
    UniqueConstraint,
    text,
)
from sqlalchemy.orm import Mapped, mapped_column

from poker.store.models.base import Base
from poker.store.stored_text import StoredText
from poker.text.message import Text


class HandRow(Base):
    __tablename__ = "hands"
    __table_args__ = (
        UniqueConstraint("seed_hash", "nonce"),
        Index("ix_hands_in_play", "table_id", unique=True, sqlite_where=text("ended_at IS NULL")),
        # So that a day's hands and rake are counted without reading a record.
        Index("ix_hands_raked", "ended_at", "rake", sqlite_where=text("rake IS NOT NULL")),
    )

    number: Mapped[int] = mapped_column(primary_key=True)
    table_id: Mapped[str] = mapped_column(ForeignKey("tables.id"), index=True)
    # A hand has either the first two, or a seal and the secret behind it.
    seed_hash: Mapped[str | None] = mapped_column(ForeignKey("table_seeds.hash"))
    nonce: Mapped[int | None]
    seal: Mapped[str | None] = mapped_column(unique=True)
    secret: Mapped[str | None]
    dealt_at: Mapped[datetime]
    ended_at: Mapped[datetime | None]
    pot: Mapped[int | None]
    rake: Mapped[int | None]
    # For the lobby's averages.
    players: Mapped[int | None]
    saw_flop: Mapped[int | None]
    seconds: Mapped[float | None]
    record: Mapped[dict[str, Any]]


class ActionRow(Base):
    """An action of a hand in play. When the hand ends, its record takes them over."""

    __tablename__ = "actions"
    __table_args__ = ({"sqlite_with_rowid": False},)

    hand_number: Mapped[int] = mapped_column(ForeignKey("hands.number"), primary_key=True)
    turn: Mapped[int] = mapped_column(primary_key=True)
    seat: Mapped[int]
    street: Mapped[int]
    verb: Mapped[str]
    amount: Mapped[int]
    all_in: Mapped[bool]


class ResultRow(Base):
    """How one finished hand went for one player.

    A player's rows lie together in hand order, so their filters and totals read nothing else.
    """

    __tablename__ = "results"
    __table_args__ = (
        Index(None, "user_id", "table_id", "hand_number"),
        {"sqlite_with_rowid": False},
    )

    user_id: Mapped[int] = mapped_column(ForeignKey("users.id"), primary_key=True)
    hand_number: Mapped[int] = mapped_column(ForeignKey("hands.number"), primary_key=True)
    seat: Mapped[int]
    change: Mapped[int]  # of their stack, after rake
    rake: Mapped[int]  # their part of it, from the pots that they won
    table_id: Mapped[str] = mapped_column(ForeignKey("tables.id"))
    dealt_at: Mapped[datetime]
    big_blind: Mapped[int]
    pot: Mapped[int]
    acted_preflop: Mapped[bool]
    vpip: Mapped[bool]
    raised_preflop: Mapped[bool]
    saw_flop: Mapped[bool]
    went_to_showdown: Mapped[bool]
    won_at_showdown: Mapped[bool]
    kind: Mapped[str] = mapped_column(server_default="house")  # of its table
    could_three_bet: Mapped[bool] = mapped_column(server_default="0")
    three_bet: Mapped[bool] = mapped_column(server_default="0")
    put_money_in: Mapped[bool] = mapped_column(server_default="0")
    has_shown: Mapped[bool] = mapped_column(server_default="0")
    position: Mapped[str] = mapped_column(server_default="")
    # A bit for each of their cards. It is only searched, since a mask may cover them.
    hole: Mapped[int] = mapped_column(server_default="0")
    currency: Mapped[str] = mapped_column(server_default="$")  # its code
    # By their names at the table, so that no search can tie a guest's name to their account.
    opponents: Mapped[str] = mapped_column(server_default="")
    game: Mapped[str] = mapped_column(server_default="NT")  # its code


class TotalRow(Base):
    """The sum of a player's results of one sort, void hands included. A trigger keeps it."""

    __tablename__ = "totals"
    __table_args__ = ({"sqlite_with_rowid": False},)

    user_id: Mapped[int] = mapped_column(ForeignKey("users.id"), primary_key=True)
    table_id: Mapped[str] = mapped_column(ForeignKey("tables.id"), primary_key=True)
    kind: Mapped[str] = mapped_column(primary_key=True)
    currency: Mapped[str] = mapped_column(primary_key=True)
    position: Mapped[str] = mapped_column(primary_key=True)
    game: Mapped[str] = mapped_column(primary_key=True)
    hands: Mapped[int]
    change: Mapped[int]
    big_blinds: Mapped[float]  # the change, each hand counted in its own


class DayRow(Base):
    """The same for one day in UTC, with every figure, at cash tables only. A trigger keeps it."""

    __tablename__ = "days"
    __table_args__ = ({"sqlite_with_rowid": False},)

    user_id: Mapped[int] = mapped_column(ForeignKey("users.id"), primary_key=True)
    day: Mapped[str] = mapped_column(primary_key=True)  # as in 2030-01-31
    table_id: Mapped[str] = mapped_column(ForeignKey("tables.id"), primary_key=True)
    kind: Mapped[str] = mapped_column(primary_key=True)
    currency: Mapped[str] = mapped_column(primary_key=True)
    position: Mapped[str] = mapped_column(primary_key=True)
    game: Mapped[str] = mapped_column(primary_key=True)
    hands: Mapped[int]
    net: Mapped[int]
    big_blinds: Mapped[float]
    rake: Mapped[int]
    rake_in_blinds: Mapped[float]
    acted_preflop: Mapped[int]
    vpip: Mapped[int]
    raised_preflop: Mapped[int]
    could_three_bet: Mapped[int]
    three_bet: Mapped[int]
    saw_flop: Mapped[int]
    went_to_showdown: Mapped[int]
    won_at_showdown: Mapped[int]


class BookmarkRow(Base):
    __tablename__ = "bookmarks"
    __table_args__ = ({"sqlite_with_rowid": False},)

    user_id: Mapped[int] = mapped_column(ForeignKey("users.id"), primary_key=True)
    hand_number: Mapped[int] = mapped_column(ForeignKey("hands.number"), primary_key=True)
    created_at: Mapped[datetime]


class ShareRow(Base):
    """A link to a hand. What it shows never changes, so with and without cards are two links."""

    __tablename__ = "shares"
    __table_args__ = (UniqueConstraint("user_id", "hand_number", "with_cards"),)

    token: Mapped[str] = mapped_column(primary_key=True)
    user_id: Mapped[int] = mapped_column(ForeignKey("users.id"))
    hand_number: Mapped[int] = mapped_column(ForeignKey("hands.number"))
    with_cards: Mapped[bool]
    created_at: Mapped[datetime]


class VoidRow(Base):
    """A hand that was called off. One that was still in play has no results."""

    __tablename__ = "voids"

    hand_number: Mapped[int] = mapped_column(ForeignKey("hands.number"), primary_key=True)
    reason: Mapped[Text] = mapped_column(StoredText)
    shortfall: Mapped[int]  # what its winners' balances lacked at the time
    voided_at: Mapped[datetime]
