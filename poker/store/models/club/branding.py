"""The club's logo and its news."""

from datetime import datetime

from sqlalchemy.orm import Mapped, mapped_column

from poker.store.models.base import Base


class LogoImageRow(Base):
    """The logo, as drawn for one use. The upload itself is not kept."""

    __tablename__ = "logo_images"

    name: Mapped[str] = mapped_column(primary_key=True)
    png: Mapped[bytes]


class NewsRow(Base):
    __tablename__ = "news"
    __table_args__ = ({"sqlite_autoincrement": True},)

    id: Mapped[int] = mapped_column(primary_key=True)
    title: Mapped[str]
    text: Mapped[str]  # Markdown
    posted_at: Mapped[datetime]
