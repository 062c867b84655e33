"""Tournaments that come round again."""

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from poker.store.models.base import Base


class SeriesRow(Base):
    __tablename__ = "series"
    __table_args__ = ({"sqlite_autoincrement": True},)

    id: Mapped[int] = mapped_column(primary_key=True)
    name: Mapped[str]
    game_id: Mapped[str | None] = mapped_column(ForeignKey("games.id"), index=True)
