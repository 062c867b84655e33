"""Home games: who hosts them, who is invited, and their nights."""

from datetime import datetime
from typing import Any

from sqlalchemy import JSON, ForeignKey, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column

from poker.store.models.base import Base
from poker.store.stored_currency import Currency
from poker.store.stored_text import StoredText
from poker.text.message import Text


class GameRow(Base):
    __tablename__ = "games"

    id: Mapped[str] = mapped_column(primary_key=True)
    name: Mapped[str]
    owner_id: Mapped[int] = mapped_column(ForeignKey("users.id"), index=True)  # who last opened it
    invite: Mapped[str] = mapped_column(unique=True)
    night: Mapped[int]  # the latest, from 1
    host_id: Mapped[int] = mapped_column(ForeignKey("users.id"))
    stands_in_for: Mapped[int | None] = mapped_column(ForeignKey("users.id"))
    stage: Mapped[str]
    needs_approval: Mapped[bool]
    requests: Mapped[list[dict[str, Any]]] = mapped_column(JSON)


class NightRow(Base):
    """From the opening of a game until its end. Each is settled by itself."""

    __tablename__ = "nights"

    game_id: Mapped[str] = mapped_column(ForeignKey("games.id"), primary_key=True)
    number: Mapped[int] = mapped_column(primary_key=True)
    opened_at: Mapped[datetime]
    ended_at: Mapped[datetime | None]
    is_settled: Mapped[bool] = mapped_column(server_default="1")  # or else it is for fun
    currency: Mapped[Currency]
    # Its hands at the game's cash tables come after this one, up to the next night's.
    after_hand: Mapped[int] = mapped_column(server_default="0")
    # Its settle-up is in `payments`. Not so while it is open, or if it ended before they were kept.
    has_payments: Mapped[bool] = mapped_column(server_default="0")


class MemberRow(Base):
    """Someone who has used a game's invite link."""

    __tablename__ = "members"
    __table_args__ = (UniqueConstraint("game_id", "folded_name"),)

    game_id: Mapped[str] = mapped_column(ForeignKey("games.id"), primary_key=True)
    user_id: Mapped[int] = mapped_column(ForeignKey("users.id"), primary_key=True, index=True)
    name: Mapped[str]  # in this game, where no two share one
    folded_name: Mapped[str]
    joined_at: Mapped[datetime]
    removed_at: Mapped[datetime | None]
    is_creator: Mapped[bool] = mapped_column(server_default="0")
    # Out only until this game's host confirms the browser that another host gave their name to.
    is_unconfirmed: Mapped[bool] = mapped_column(server_default="0")


class ClaimRow(Base):
    """A browser that asks the host for a guest's name."""

    __tablename__ = "claims"
    __table_args__ = ({"sqlite_autoincrement": True},)

    id: Mapped[int] = mapped_column(primary_key=True)
    game_id: Mapped[str] = mapped_column(ForeignKey("games.id"), index=True)
    user_id: Mapped[int] = mapped_column(ForeignKey("users.id"))
    token_hash: Mapped[str] = mapped_column(unique=True)
    device: Mapped[Text] = mapped_column(StoredText)
    state: Mapped[str]  # pending, approved or declined
    asked_at: Mapped[datetime]
    is_signed_in: Mapped[bool] = mapped_column(server_default="0")  # as that guest, already
