"""Tournaments, their entries and their tables."""

from datetime import date, datetime
from typing import Annotated, Any

from sqlalchemy import JSON, CheckConstraint, ForeignKey, Index, UniqueConstraint, text
from sqlalchemy.orm import Mapped, mapped_column

from poker.store.models.base import Base
from poker.store.stored_currency import Currency
from poker.store.stored_text import StoredText
from poker.text.message import Text

FromZero = Annotated[int, mapped_column(server_default="0")]


class TournamentRow(Base):
    __tablename__ = "tournaments"
    __table_args__ = ({"sqlite_autoincrement": True},)

    id: Mapped[int] = mapped_column(primary_key=True)
    key: Mapped[str | None] = mapped_column(unique=True)  # of the form that made it
    name: Mapped[str]
    buy_in: Mapped[int]
    fee: Mapped[int]
    currency: Mapped[Currency]
    structure: Mapped[dict[str, Any]]  # the rest of it
    game_id: Mapped[str | None] = mapped_column(ForeignKey("games.id"), index=True)
    night: Mapped[int | None]  # of that game
    group_id: Mapped[int | None]  # whose members alone may enter
    series_id: Mapped[int | None] = mapped_column(ForeignKey("series.id"), index=True)
    series_day: Mapped[date | None]  # which of its dates this is, in its own time zone
    starts_at: Mapped[datetime | None]  # none for a sit-and-go
    repeats: Mapped[bool]  # another opens when it starts
    stage: Mapped[str] = mapped_column(index=True)
    played: Mapped[float]  # seconds on the level clock
    round: Mapped[int]
    yet_to_deal: Mapped[list[str] | None] = mapped_column(JSON(none_as_null=True))
    house_money: Mapped[int | None]  # in its pool, once registration has closed
    set_aside: Mapped[int | None]  # for the winner, once there has been a deal
    pending: Mapped[dict[str, Any]] = mapped_column(server_default="{}")  # rebuys, talks, rulings
    created_at: Mapped[datetime]
    started_at: Mapped[datetime | None]
    cancelled_because: Mapped[Text | None] = mapped_column(StoredText)
    ended_at: Mapped[datetime | None]


class TournamentTableRow(Base):
    __tablename__ = "tournament_tables"

    table_id: Mapped[str] = mapped_column(ForeignKey("tables.id"), primary_key=True)
    tournament_id: Mapped[int] = mapped_column(ForeignKey("tournaments.id"), index=True)
    last_button: Mapped[int | None]


class EntryRow(Base):
    """It holds its own seat, so nobody can play in two tournaments, and a move is one update."""

    __tablename__ = "entries"
    __table_args__ = (
        UniqueConstraint("table_id", "seat"),
        CheckConstraint("stack >= 0 AND prize >= 0", name="not_overdrawn"),
        Index(None, "user_id", "ended_at"),
        Index(
            "ix_entries_one_at_a_time",
            "user_id",
            unique=True,
            sqlite_where=text("ended_at IS NULL AND seat IS NOT NULL"),
        ),
    )

    id: Mapped[int] = mapped_column(primary_key=True)
    key: Mapped[str] = mapped_column(unique=True)
    tournament_id: Mapped[int] = mapped_column(ForeignKey("tournaments.id"), index=True)
    user_id: Mapped[int] = mapped_column(ForeignKey("users.id"))
    is_staff: Mapped[bool]
    cost: Mapped[int]  # the buy-in and the fee
    fee: Mapped[FromZero]
    entered_at: Mapped[datetime]
    ended_at: Mapped[datetime | None]
    is_refunded: Mapped[bool]
    table_id: Mapped[str | None] = mapped_column(ForeignKey("tables.id"))
    seat: Mapped[int | None]
    stack: Mapped[int]  # chips, not money
    seat_state: Mapped[dict[str, Any]]
    exit_round: Mapped[int | None]
    exit_stack: Mapped[int | None]
    place: Mapped[int | None]
    prize: Mapped[int]  # with any share of a deal
    deal: Mapped[int | None]
    rebuys: Mapped[FromZero]
    has_add_on: Mapped[bool] = mapped_column(server_default="0")
    extras: Mapped[FromZero]  # what those cost
    head: Mapped[FromZero]  # the bounty on it
    bounties: Mapped[FromZero]  # won
    knockouts: Mapped[FromZero]
    disqualified_because: Mapped[str | None]
    forfeited: Mapped[FromZero]  # chips


HAS_SEAT = EntryRow.ended_at.is_(None) & EntryRow.seat.is_not(None)
IS_DISQUALIFIED = EntryRow.disqualified_because.is_not(None)
PAID = EntryRow.cost + EntryRow.extras
WON = EntryRow.prize + EntryRow.bounties
