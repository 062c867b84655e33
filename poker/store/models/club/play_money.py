"""The seasons of a site's play money. A home game's league has seasons of its own."""

from datetime import datetime

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from poker.store.models.base import Base
from poker.store.stored_currency import Currency


class MoneySeasonRow(Base):
    """One that has ended, and so the start of the next."""

    __tablename__ = "money_seasons"

    id: Mapped[int] = mapped_column(primary_key=True)
    key: Mapped[str] = mapped_column(unique=True)  # the same in every copy of the site
    ended_at: Mapped[datetime]
    last_hand: Mapped[int]
    currency: Mapped[Currency]
    # After a restore, the key of the movement with its transfers, until that is applied.
    awaits: Mapped[str | None]


class ClosingBalanceRow(Base):
    __tablename__ = "closing_balances"
    __table_args__ = ({"sqlite_with_rowid": False},)

    season_id: Mapped[int] = mapped_column(ForeignKey("money_seasons.id"), primary_key=True)
    user_id: Mapped[int] = mapped_column(ForeignKey("users.id"), primary_key=True)
    balance: Mapped[int]
