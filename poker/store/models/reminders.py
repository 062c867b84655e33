"""Reminders of scheduled tournaments, and their calendar files."""

from datetime import datetime

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from poker.store.models.base import Base


class ReminderRow(Base):
    """It goes once its tournament has started or is cancelled."""

    __tablename__ = "reminders"

    user_id: Mapped[int] = mapped_column(ForeignKey("users.id"), primary_key=True)
    tournament_id: Mapped[int] = mapped_column(
        ForeignKey("tournaments.id"), primary_key=True, index=True
    )
    minutes: Mapped[int]  # before the start
    by_mail: Mapped[bool]
    zone: Mapped[str]  # in which the e-mail gives the time
    given_for: Mapped[datetime | None]  # the start that they have been reminded of
    owes_mail: Mapped[bool]
    mail_after: Mapped[datetime | None]  # once the mail server has said to wait


class CalendarFileRow(Base):
    """The last one that was given out for a tournament."""

    __tablename__ = "calendar_files"

    tournament_id: Mapped[int] = mapped_column(ForeignKey("tournaments.id"), primary_key=True)
    digest: Mapped[str]  # of what it said
    revision: Mapped[int]
    changed_at: Mapped[datetime]
