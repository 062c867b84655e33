"""When a home game meets next, and who is coming."""

from datetime import datetime

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from poker.store.models.base import Base


class NextNightRow(Base):
    """A game's latest plan. It is kept afterward, to offer the same time next week."""

    __tablename__ = "next_nights"

    game_id: Mapped[str] = mapped_column(ForeignKey("games.id"), primary_key=True)
    uid: Mapped[str]  # names it in calendars, and stays when the night is moved
    starts_at: Mapped[datetime]
    zone: Mapped[str]  # the host's
    state: Mapped[str] = mapped_column(index=True)  # planned, called_off or over
    is_reminded: Mapped[bool]
    revision: Mapped[int]  # by which a calendar knows the later of two files
    changed_at: Mapped[datetime]


class AnswerRow(Base):
    __tablename__ = "next_night_answers"

    game_id: Mapped[str] = mapped_column(ForeignKey("next_nights.game_id"), primary_key=True)
    user_id: Mapped[int] = mapped_column(ForeignKey("users.id"), primary_key=True, index=True)
    answer: Mapped[str]  # yes, maybe or no
    answered_at: Mapped[datetime]
