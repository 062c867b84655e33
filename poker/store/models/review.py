"""What staff are asked to look into."""

from datetime import datetime

from sqlalchemy import JSON, ForeignKey, Index
from sqlalchemy.orm import Mapped, mapped_column

from poker.store.models.base import Base
from poker.store.stored_text import StoredText
from poker.text.message import Text


class ReportRow(Base):
    """A player's report, or with no reporter a flag that the site raised about a pair."""

    __tablename__ = "reports"
    __table_args__ = (
        Index(None, "reporter_id", "created_at"),
        Index(None, "user_id", "other_id"),
        {"sqlite_autoincrement": True},
    )

    id: Mapped[int] = mapped_column(primary_key=True)
    key: Mapped[str | None] = mapped_column(unique=True)  # the same for a repeat of the same form
    kind: Mapped[str]  # a report's topic, or the rule that raised a flag
    reporter_id: Mapped[int | None] = mapped_column(ForeignKey("users.id"))
    user_id: Mapped[int | None] = mapped_column(ForeignKey("users.id"))  # whom it is about
    other_id: Mapped[int | None] = mapped_column(ForeignKey("users.id"))  # the second of a pair
    hands: Mapped[list[int]] = mapped_column(JSON)  # the numbers of those to look at
    text: Mapped[Text] = mapped_column(StoredText)
    created_at: Mapped[datetime]
    closed_at: Mapped[datetime | None] = mapped_column(index=True)
    closed_by: Mapped[int | None] = mapped_column(ForeignKey("users.id"))
    closing_note: Mapped[str | None]
    known_as: Mapped[str | None]  # the name that was reported, if it is not their username


class AddressRow(Base):
    """Where a buy-in came from."""

    __tablename__ = "addresses"

    address: Mapped[str] = mapped_column(primary_key=True)
    sitting: Mapped[str] = mapped_column(ForeignKey("sittings.key"), primary_key=True)
    user_id: Mapped[int] = mapped_column(ForeignKey("users.id"), index=True)
    seen_at: Mapped[datetime] = mapped_column(index=True)


class FlowMarkRow(Base):
    """The last hand at a table that was searched for chips flowing one way."""

    __tablename__ = "flow_marks"

    table_id: Mapped[str] = mapped_column(ForeignKey("tables.id"), primary_key=True)
    hand_number: Mapped[int]


class PrivateReadingRow(Base):
    """The first time that a member of staff saw all the cards of a home game's hand."""

    __tablename__ = "private_readings"

    hand_number: Mapped[int] = mapped_column(ForeignKey("hands.number"), primary_key=True)
    staff_id: Mapped[int] = mapped_column(ForeignKey("users.id"), primary_key=True)
    read_at: Mapped[datetime]
