"""Where the site posts its news, and each post."""

from datetime import datetime

from sqlalchemy import ForeignKey, Index, text
from sqlalchemy.orm import Mapped, mapped_column

from poker.store.models.base import Base
from poker.store.stored_text import StoredText
from poker.text.message import Text


class WebhookRow(Base):
    __tablename__ = "webhooks"
    __table_args__ = ({"sqlite_autoincrement": True},)

    id: Mapped[int] = mapped_column(primary_key=True)
    url: Mapped[str]
    style: Mapped[str]  # signed, discord or slack
    topics: Mapped[str]  # with spaces between them
    secret: Mapped[str] = mapped_column(unique=True)
    is_on: Mapped[bool]
    made_by: Mapped[int] = mapped_column(ForeignKey("users.id"))


class DeliveryRow(Base):
    """Written in the transaction of what it tells."""

    __tablename__ = "webhook_deliveries"
    __table_args__ = (
        Index(
            "ix_webhook_deliveries_waiting",
            "webhook_id",
            "due_at",
            sqlite_where=text("due_at IS NOT NULL"),
        ),
        {"sqlite_autoincrement": True},
    )

    id: Mapped[int] = mapped_column(primary_key=True)
    webhook_id: Mapped[int] = mapped_column(ForeignKey("webhooks.id"), index=True)
    message_id: Mapped[str]  # random, since a restore would use a number again
    topic: Mapped[str]
    body: Mapped[bytes]
    created_at: Mapped[datetime] = mapped_column(index=True)
    due_at: Mapped[datetime | None]  # null once it is delivered or given up
    tries: Mapped[int]
    fault: Mapped[Text | None] = mapped_column(StoredText)  # of the last try
