"""Each day's totals, for reports. Triggers keep them, and take void hands out again.

A hand belongs to the day in UTC on which it ended, as its rake does in the ledger. There are no
foreign keys, since with the day first, forgetting one guest would read every row.
"""

from sqlalchemy.orm import Mapped, mapped_column

from poker.store.models.base import Base


class TableDayRow(Base):
    """At any kind of table."""

    __tablename__ = "table_days"
    __table_args__ = ({"sqlite_with_rowid": False},)

    day: Mapped[str] = mapped_column(primary_key=True)  # as in 2030-01-31
    table_id: Mapped[str] = mapped_column(primary_key=True)
    hands: Mapped[int]
    rake: Mapped[int]


class PlayerDayRow(Base):
    """At the site's own tables and tournaments. Who plays in a home game is its own business."""

    __tablename__ = "player_days"
    __table_args__ = ({"sqlite_with_rowid": False},)

    day: Mapped[str] = mapped_column(primary_key=True)
    user_id: Mapped[int] = mapped_column(primary_key=True)
    cash_hands: Mapped[int]
    tournament_hands: Mapped[int]
    rake: Mapped[int]
    cash_net: Mapped[int]
