"""What the house's leaderboards count, and who stays off them. No points are stored."""

from datetime import date, datetime

from sqlalchemy import JSON, ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from poker.store.models.base import Base


class MonthRulesRow(Base):
    """They hold until the next row's month, so that past champions stay champions."""

    __tablename__ = "month_rules"

    first_day: Mapped[date] = mapped_column(primary_key=True)
    zone: Mapped[str]
    formula: Mapped[str]
    least_players: Mapped[int]
    best_of: Mapped[int]
    counts_free: Mapped[bool]
    counts_sit_and_gos: Mapped[bool]


class NamedSeriesRow(Base):
    __tablename__ = "named_series"
    __table_args__ = ({"sqlite_autoincrement": True},)

    id: Mapped[int] = mapped_column(primary_key=True)
    name: Mapped[str]
    first_day: Mapped[date]
    last_day: Mapped[date]
    zone: Mapped[str]
    formula: Mapped[str]
    least_players: Mapped[int]
    best_of: Mapped[int]
    # With neither, it has every scheduled tournament of the house between its dates.
    series_ids: Mapped[list[int]] = mapped_column(JSON)
    tournament_ids: Mapped[list[int]] = mapped_column(JSON)


class OptOutRow(Base):
    __tablename__ = "leaderboard_opt_outs"

    user_id: Mapped[int] = mapped_column(ForeignKey("users.id"), primary_key=True)
    created_at: Mapped[datetime]
