"""Cash nights that staff announce, and who is coming. Each `day` is in the night's own zone."""

from datetime import date, datetime

from sqlalchemy import CheckConstraint, ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from poker.store.models.base import Base, Recurring


class CashNightRow(Recurring, Base):
    __tablename__ = "cash_nights"
    __table_args__ = (
        CheckConstraint("(table_id IS NULL) != (big_blind IS NULL)", name="table_or_stakes"),
    )

    id: Mapped[int] = mapped_column(primary_key=True)
    uid: Mapped[str]  # names it in calendars, where an id could be another site's too
    title: Mapped[str]
    table_id: Mapped[str | None] = mapped_column(ForeignKey("tables.id"))
    small_blind: Mapped[int | None]
    big_blind: Mapped[int | None]
    revision: Mapped[int]  # by which a calendar knows the later of two files
    changed_at: Mapped[datetime]
    is_cancelled: Mapped[bool]


class SkipRow(Base):
    __tablename__ = "cash_night_skips"

    night_id: Mapped[int] = mapped_column(ForeignKey("cash_nights.id"), primary_key=True)
    day: Mapped[date] = mapped_column(primary_key=True)


class AttendeeRow(Base):
    """Someone who is in for one date."""

    __tablename__ = "cash_night_players"

    night_id: Mapped[int] = mapped_column(ForeignKey("cash_nights.id"), primary_key=True)
    day: Mapped[date] = mapped_column(primary_key=True)
    user_id: Mapped[int] = mapped_column(ForeignKey("users.id"), primary_key=True, index=True)
    created_at: Mapped[datetime]
    is_reminded: Mapped[bool]
