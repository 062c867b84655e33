"""People who have asked to join. They are not users, so nothing that takes a user takes them."""

from datetime import datetime

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from poker.store.models.base import Base


class ApplicationRow(Base):
    """Once it has ended, all that they gave is emptied, and it only tells their browser how."""

    __tablename__ = "applications"
    __table_args__ = ({"sqlite_autoincrement": True},)

    id: Mapped[int] = mapped_column(primary_key=True)
    key: Mapped[str] = mapped_column(unique=True)  # in their browser's signed cookie
    state: Mapped[str]
    name: Mapped[str]
    folded_name: Mapped[str] = mapped_column(index=True)
    skeleton: Mapped[str] = mapped_column(index=True)
    password_hash: Mapped[str]
    note: Mapped[str]
    address: Mapped[str]
    link_hash: Mapped[str]  # of the link that confirms the address
    is_confirmed: Mapped[bool]
    wants_hints: Mapped[bool]
    language: Mapped[str] = mapped_column(server_default="en")  # for the mail that answers
    # The guest who applied, and from which browser.
    user_id: Mapped[int | None] = mapped_column(ForeignKey("users.id"))
    sign_in: Mapped[str]
    created_at: Mapped[datetime]
    ended_at: Mapped[datetime | None]
