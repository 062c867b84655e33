"""Players and their sign-ins."""

from datetime import datetime
from typing import Any

from sqlalchemy import (
    ForeignKey,
)
from sqlalchemy.orm import Mapped, mapped_column

from poker.store.models.base import Base
from poker.store.stored_text import StoredText
from poker.text.message import Text


class UserRow(Base):
    __tablename__ = "users"
    __table_args__ = ({"sqlite_autoincrement": True},)

    id: Mapped[int] = mapped_column(primary_key=True)
    name: Mapped[str]
    folded_name: Mapped[str] = mapped_column(unique=True)
    # The same for names that look alike, which older accounts may. Null for a guest.
    skeleton: Mapped[str | None] = mapped_column(index=True)
    password_hash: Mapped[str]
    preferences: Mapped[dict[str, Any]] = mapped_column(server_default="{}")
    created_at: Mapped[datetime]
    role: Mapped[str] = mapped_column(server_default="player")
    closed_at: Mapped[datetime | None]
    must_confirm_age: Mapped[bool] = mapped_column(server_default="0")  # staff made the account
    # Hands up to this number were dealt before a host gave this guest's name to another browser.
    cards_after: Mapped[int] = mapped_column(server_default="0")
    reclaimed_at: Mapped[datetime | None]
    codes_replaced: Mapped[int] = mapped_column(server_default="0")  # a guest's return codes
    # Hands up to this number were dealt before that, or before a reset that staff could have made.
    masked_through: Mapped[int] = mapped_column(server_default="0")
    masked_at: Mapped[datetime | None]
    # The same, for as long as their only sign-in is by a link that an API token made.
    linked_through: Mapped[int] = mapped_column(server_default="0")
    linked_at: Mapped[datetime | None]
    linked_by: Mapped[int | None]  # that token
    key: Mapped[str | None] = mapped_column(index=True)  # of the API request that made it
    # Triggers raise each at every change, so that a restore can keep the later credential.
    password_stamp: Mapped[int] = mapped_column(server_default="0")
    email_stamp: Mapped[int] = mapped_column(server_default="0")
    two_step_stamp: Mapped[int] = mapped_column(server_default="0")


class SignInRow(Base):
    """One signed-in browser."""

    __tablename__ = "sign_ins"

    token_hash: Mapped[str] = mapped_column(primary_key=True)
    user_id: Mapped[int] = mapped_column(ForeignKey("users.id"), index=True)
    created_at: Mapped[datetime] = mapped_column(index=True)
    ended_because: Mapped[str | None]  # kept so that the browser can be told why
    # For the player's list of devices. Emptied when the sign-in ends.
    device: Mapped[Text] = mapped_column(StoredText, server_default="")
    address: Mapped[str] = mapped_column(server_default="")
    seen_at: Mapped[datetime | None]
