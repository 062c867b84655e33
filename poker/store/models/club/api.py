"""The API's tokens, and the answers that a retry gets again."""

from datetime import datetime

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from poker.store.models.base import Base


class TokenRow(Base):
    """It acts as a row of `users`, so that the checks and the log treat it as they do staff.

    Closing that row revokes it.
    """

    __tablename__ = "api_tokens"

    user_id: Mapped[int] = mapped_column(ForeignKey("users.id"), primary_key=True)
    name: Mapped[str]
    secret_hash: Mapped[str] = mapped_column(unique=True)
    scopes: Mapped[str]  # with spaces between them
    made_by: Mapped[int | None] = mapped_column(ForeignKey("users.id"))  # null for the command line
    used_at: Mapped[datetime | None]


class KeptAnswerRow(Base):
    __tablename__ = "api_answers"

    key: Mapped[str] = mapped_column(primary_key=True)  # a digest of the token's id and its key
    request: Mapped[str]  # a digest too
    body: Mapped[bytes]
    created_at: Mapped[datetime] = mapped_column(index=True)
