"""What keeps a player from playing, by their own wish or by staff's."""

from datetime import datetime

from sqlalchemy import (
    ForeignKey,
)
from sqlalchemy.orm import Mapped, mapped_column

from poker.store.models.base import Base
from poker.store.stored_text import StoredText
from poker.text.message import Text


class LimitRow(Base):
    """A limit that a player has set, and any loosening that they have asked for."""

    __tablename__ = "limits"

    kind: Mapped[str] = mapped_column(primary_key=True)
    user_id: Mapped[int] = mapped_column(ForeignKey("users.id"), primary_key=True, index=True)
    value: Mapped[int]  # cents or minutes
    wanted: Mapped[int | None]  # with `asked_at` set, null is its removal
    asked_at: Mapped[datetime | None]
    set_at: Mapped[datetime | None]  # when there was first one, if that is known


class RestrictionRow(Base):
    """Triggers refuse any change to a break or a self-exclusion."""

    __tablename__ = "restrictions"

    id: Mapped[int] = mapped_column(primary_key=True)
    user_id: Mapped[int] = mapped_column(ForeignKey("users.id"), index=True)
    kind: Mapped[str]
    reason: Mapped[str]
    starts_at: Mapped[datetime]
    ends_at: Mapped[datetime | None]  # null for good, or until it is lifted


class NoticeRow(Base):
    """Something that a player must be told, until they dismiss it or it goes stale."""

    __tablename__ = "notices"
    __table_args__ = ({"sqlite_autoincrement": True},)

    id: Mapped[int] = mapped_column(primary_key=True)
    user_id: Mapped[int] = mapped_column(ForeignKey("users.id"), index=True)
    text: Mapped[Text] = mapped_column(StoredText)
    created_at: Mapped[datetime]
    kind: Mapped[str] = mapped_column(server_default="lasting")
    link: Mapped[str | None]  # the path of the page on which to act on it
