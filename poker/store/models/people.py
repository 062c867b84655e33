"""What players look like, and what they have noted about each other."""

from datetime import datetime

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from poker.store.models.base import Base


class AvatarRow(Base):
    """The drawing that a player chose."""

    __tablename__ = "avatars"

    user_id: Mapped[int] = mapped_column(ForeignKey("users.id"), primary_key=True)
    character: Mapped[str]
    ground: Mapped[str]


class PictureRow(Base):
    """An upload, as it was re-encoded."""

    __tablename__ = "pictures"

    user_id: Mapped[int] = mapped_column(ForeignKey("users.id"), primary_key=True)
    key: Mapped[str]  # in its address, and new with each upload
    is_shown: Mapped[bool]  # or else they have gone back to a drawing
    uploaded_at: Mapped[datetime]
    image: Mapped[bytes]  # last, so that reading the others does not pass over it


class PlayerNoteRow(Base):
    """On a player under one name, or it would tell who is behind their name in a home game."""

    __tablename__ = "player_notes"

    user_id: Mapped[int] = mapped_column(ForeignKey("users.id"), primary_key=True)
    about_id: Mapped[int] = mapped_column(ForeignKey("users.id"), primary_key=True, index=True)
    name: Mapped[str] = mapped_column(primary_key=True)
    text: Mapped[str]
    colour: Mapped[str]
    written_at: Mapped[datetime]
