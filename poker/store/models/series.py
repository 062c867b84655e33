"""Tournaments that come round again."""

from datetime import date, datetime
from typing import Any

from sqlalchemy import ForeignKey, Index
from sqlalchemy.orm import Mapped, mapped_column

from poker.store.models.base import Base, Recurring
from poker.store.models.tournaments import TournamentRow
from poker.store.stored_currency import Currency
from poker.store.stored_text import StoredText
from poker.text.message import Text


class _Terms:
    """A structure, as a tournament stores it."""

    name: Mapped[str]
    buy_in: Mapped[int]
    fee: Mapped[int]
    currency: Mapped[Currency]
    group_id: Mapped[int | None]
    structure: Mapped[dict[str, Any]]


class SeriesRow(_Terms, Recurring, Base):
    __tablename__ = "series"
    __table_args__ = ({"sqlite_autoincrement": True},)

    id: Mapped[int] = mapped_column(primary_key=True)
    game_id: Mapped[str | None] = mapped_column(ForeignKey("games.id"), index=True)
    stopped_at: Mapped[datetime | None]
    held_because: Mapped[Text | None] = mapped_column(StoredText)  # as its owners were told


class SeriesSkipRow(Base):
    """A date that was skipped before it opened. One that had opened is cancelled instead."""

    __tablename__ = "series_skips"

    series_id: Mapped[int] = mapped_column(ForeignKey("series.id"), primary_key=True)
    day: Mapped[date] = mapped_column(primary_key=True)


class UsualTermsRow(_Terms, Base):
    """What a repeating sit-and-go goes back to, after one that was edited by itself."""

    __tablename__ = "usual_terms"

    tournament_id: Mapped[int] = mapped_column(ForeignKey("tournaments.id"), primary_key=True)


Index("ix_tournaments_one_a_day", TournamentRow.series_id, TournamentRow.series_day, unique=True)
Index("ix_tournaments_series_unfinished", TournamentRow.series_id, TournamentRow.ended_at)
