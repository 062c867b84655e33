"""Poker tables, and who is at them."""

from datetime import datetime
from typing import Any

from sqlalchemy import (
    CheckConstraint,
    ForeignKey,
    Index,
    UniqueConstraint,
    text,
)
from sqlalchemy.orm import Mapped, mapped_column

from poker.store.models.base import Base


class TableRow(Base):
    __tablename__ = "tables"

    id: Mapped[str] = mapped_column(primary_key=True)
    name: Mapped[str]
    game: Mapped[str]
    seat_count: Mapped[int]
    small_blind: Mapped[int]
    big_blind: Mapped[int]
    ante: Mapped[int]
    least_buy_in: Mapped[int]
    most_buy_in: Mapped[int]
    rake_basis_points: Mapped[int]
    rake_cap: Mapped[int | None]
    timing: Mapped[dict[str, Any]]  # only what differs from the defaults
    state: Mapped[str] = mapped_column(server_default="open")
    kind: Mapped[str] = mapped_column(server_default="house")
    extras: Mapped[dict[str, Any]] = mapped_column(server_default="{}")  # likewise
    game_id: Mapped[str | None] = mapped_column(ForeignKey("games.id"), index=True)  # a home game's
    group_id: Mapped[int | None]  # whose members alone may play
    bomb_pot_is_called: Mapped[bool] = mapped_column(server_default="0")
    big_blind_ante: Mapped[bool] = mapped_column(server_default="0")
    mix: Mapped[dict[str, Any]] = mapped_column(server_default="{}")  # how far its games have got


class TableSeedRow(Base):
    """A house table's two unrevealed seeds are its current one and its next."""

    __tablename__ = "table_seeds"
    __table_args__ = (UniqueConstraint("table_id", "serial"),)

    hash: Mapped[str] = mapped_column(primary_key=True)
    table_id: Mapped[str] = mapped_column(ForeignKey("tables.id"))
    serial: Mapped[int]  # from 0 at each table
    secret: Mapped[str]
    created_at: Mapped[datetime]
    revealed_at: Mapped[datetime | None] = mapped_column(index=True)


class SeatRow(Base):
    __tablename__ = "seats"
    __table_args__ = (CheckConstraint("stack >= 0 AND top_up >= 0", name="not_overdrawn"),)

    table_id: Mapped[str] = mapped_column(ForeignKey("tables.id"), primary_key=True)
    number: Mapped[int] = mapped_column(primary_key=True)
    user_id: Mapped[int] = mapped_column(ForeignKey("users.id"), unique=True)
    sitting: Mapped[str]
    stack: Mapped[int]
    top_up: Mapped[int]
    time_bank: Mapped[float]
    hands_dealt: Mapped[int]
    sitting_out: Mapped[bool]
    timed_out: Mapped[bool]
    leaving: Mapped[bool]
    waits_for_big_blind: Mapped[bool] = mapped_column(server_default="0")
    advance: Mapped[str | None]
    client_seed: Mapped[str] = mapped_column(server_default="none")
    leave_reason: Mapped[str] = mapped_column(server_default="left")
    is_staff: Mapped[bool] = mapped_column(server_default="0")
    straddles: Mapped[bool] = mapped_column(server_default="0")
    runs_twice: Mapped[bool] = mapped_column(server_default="0")
    correction: Mapped[int] = mapped_column(server_default="0")
    corrections: Mapped[int] = mapped_column(server_default="0")
    moves: Mapped[int] = mapped_column(server_default="0")
    is_last_hand: Mapped[bool] = mapped_column(server_default="0")
    plan: Mapped[str | None]  # for the next big blind


class DepartureRow(Base):
    """The last time that a player left a table."""

    __tablename__ = "departures"

    table_id: Mapped[str] = mapped_column(ForeignKey("tables.id"), primary_key=True)
    user_id: Mapped[int] = mapped_column(ForeignKey("users.id"), primary_key=True)
    stack: Mapped[int]
    left_at: Mapped[datetime]


class WaiterRow(Base):
    __tablename__ = "waiters"

    table_id: Mapped[str] = mapped_column(ForeignKey("tables.id"), primary_key=True)
    place: Mapped[int] = mapped_column(primary_key=True)
    user_id: Mapped[int] = mapped_column(ForeignKey("users.id"))


class SittingRow(Base):
    """One stay at a table, from buy-in to cash-out.

    It goes along when a home game moves its seat. What stays behind is a row with no money and no
    night, by which the hands at the earlier table are found.
    """

    __tablename__ = "sittings"
    __table_args__ = (
        Index(None, "user_id", "ended_at"),
        Index(None, "table_id", "started_at"),
        Index("ix_sittings_of_night", "table_id", "night", sqlite_where=text("night IS NOT NULL")),
    )

    key: Mapped[str] = mapped_column(primary_key=True)
    user_id: Mapped[int] = mapped_column(ForeignKey("users.id"))
    table_id: Mapped[str] = mapped_column(ForeignKey("tables.id"))
    brought: Mapped[int]
    taken: Mapped[int]
    voided: Mapped[int] = mapped_column(server_default="0")  # won, less lost, in void hands
    started_at: Mapped[datetime]
    ended_at: Mapped[datetime | None]
    must_end_because: Mapped[str | None]  # in case the table missed being told
    night: Mapped[int | None]  # of a home game
    moved_at: Mapped[datetime | None]  # to this table
    # Its hands are the player's at that table between these, which no leap of the clock confuses.
    after_hand: Mapped[int] = mapped_column(server_default="0")
    last_hand: Mapped[int | None]
    is_put_away: Mapped[bool] = mapped_column(server_default="0")  # its summary, by the player
