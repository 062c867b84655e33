"""Members who came from a file."""

from datetime import datetime

from sqlalchemy import ForeignKey, Index, text
from sqlalchemy.orm import Mapped, mapped_column

from poker.store.models.base import Base


class ImportedMemberRow(Base):
    """What their row said, by which it is known when it comes again."""

    __tablename__ = "imported_members"
    __table_args__ = (Index(None, "mail_due_at", sqlite_where=text("mail_due_at IS NOT NULL")),)

    user_id: Mapped[int] = mapped_column(ForeignKey("users.id"), primary_key=True)
    digest: Mapped[str | None]  # of their address
    opening_balance: Mapped[int | None]
    mail_due_at: Mapped[datetime | None]  # while their welcome link waits to be mailed
    mail_asked_by: Mapped[int | None] = mapped_column(ForeignKey("users.id"))


class StagedMemberRow(Base):
    """A row on its way in. It counts for nothing until its import is accepted."""

    __tablename__ = "staged_members"
    __table_args__ = ({"sqlite_with_rowid": False},)

    batch: Mapped[str] = mapped_column(primary_key=True)
    place: Mapped[int] = mapped_column(primary_key=True)  # from 1, with no gaps
    name: Mapped[str]
    folded_name: Mapped[str]
    skeleton: Mapped[str]
    address: Mapped[str | None]
    digest: Mapped[str | None]
    opening_balance: Mapped[int | None]
    staged_at: Mapped[datetime]


class AcceptedImportRow(Base):
    """An import that is decided, for as long as it has staged rows. Their names are taken."""

    __tablename__ = "accepted_imports"

    key: Mapped[str] = mapped_column(primary_key=True)
    size: Mapped[int]
    staff_id: Mapped[int | None] = mapped_column(ForeignKey("users.id"))
    mails_links: Mapped[bool]
    group_id: Mapped[int | None]
