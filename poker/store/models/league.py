"""A home game's league: its names, its nights from any source, and its seasons."""

from datetime import date, datetime

from sqlalchemy import JSON, ForeignKey, Index, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column

from poker.store.models.base import Base
from poker.store.stored_currency import Currency

# A form names rows by id, so one that was opened before a deletion must find none.
_IDS_NOT_REUSED = {"sqlite_autoincrement": True}


class LeagueRow(Base):
    """Only once the host has chosen something."""

    __tablename__ = "leagues"

    game_id: Mapped[str] = mapped_column(ForeignKey("games.id"), primary_key=True)
    formula: Mapped[str]  # for all time


class SeasonRow(Base):
    """It lasts until the next one starts."""

    __tablename__ = "league_seasons"
    __table_args__ = (UniqueConstraint("game_id", "first_day"), _IDS_NOT_REUSED)

    id: Mapped[int] = mapped_column(primary_key=True)
    game_id: Mapped[str] = mapped_column(ForeignKey("games.id"))
    name: Mapped[str]
    first_day: Mapped[date]
    starts_at: Mapped[datetime]  # when that day began for the host
    formula: Mapped[str]


class LeagueNameRow(Base):
    """A member, an id in ledger files, or a name that the host typed."""

    __tablename__ = "league_names"
    __table_args__ = (UniqueConstraint("game_id", "user_id"), _IDS_NOT_REUSED)

    id: Mapped[int] = mapped_column(primary_key=True)
    game_id: Mapped[str] = mapped_column(ForeignKey("games.id"))
    original: Mapped[str]
    renamed: Mapped[str | None]
    merged_into: Mapped[int | None] = mapped_column(ForeignKey("league_names.id"), index=True)
    user_id: Mapped[int | None] = mapped_column(ForeignKey("users.id"), index=True)
    file_id: Mapped[str | None]


class NameRequestRow(Base):
    """A member who says that a name is theirs, until the host answers."""

    __tablename__ = "league_requests"

    name_id: Mapped[int] = mapped_column(
        ForeignKey("league_names.id", ondelete="CASCADE"), primary_key=True
    )
    user_id: Mapped[int] = mapped_column(ForeignKey("users.id"), primary_key=True, index=True)
    asked_at: Mapped[datetime]


class ImportRow(Base):
    __tablename__ = "league_imports"
    __table_args__ = (UniqueConstraint("game_id", "key"), _IDS_NOT_REUSED)

    id: Mapped[int] = mapped_column(primary_key=True)
    game_id: Mapped[str] = mapped_column(ForeignKey("games.id"))
    key: Mapped[str]  # of the form that made it
    imported_at: Mapped[datetime]


class LeagueNightRow(Base):
    """One that was played here has a `number`, and one from a file an `import_id`."""

    __tablename__ = "league_nights"
    __table_args__ = (
        UniqueConstraint("game_id", "number"),
        UniqueConstraint("game_id", "key"),
        Index(None, "game_id", "began_at"),
        _IDS_NOT_REUSED,
    )

    id: Mapped[int] = mapped_column(primary_key=True)
    game_id: Mapped[str] = mapped_column(ForeignKey("games.id"))
    began_at: Mapped[datetime]
    currency: Mapped[Currency]
    is_for_fun: Mapped[bool]
    players: Mapped[int]
    number: Mapped[int | None]
    import_id: Mapped[int | None] = mapped_column(ForeignKey("league_imports.id"), index=True)
    file_name: Mapped[str | None]
    key: Mapped[str | None]  # its file's fingerprint, or that of the form that it was typed in
    arrivals: Mapped[list[str]] = mapped_column(JSON)  # by which another download of it is known


class LeagueResultRow(Base):
    __tablename__ = "league_results"
    # The standings read this index alone, in its own order.
    __table_args__ = (Index(None, "name_id", "night_id", "net"),)

    night_id: Mapped[int] = mapped_column(
        ForeignKey("league_nights.id", ondelete="CASCADE"), primary_key=True
    )
    name_id: Mapped[int] = mapped_column(ForeignKey("league_names.id"), primary_key=True)
    net: Mapped[int]
    nickname: Mapped[str | None]  # in that night's file


class LeagueTournamentRow(Base):
    __tablename__ = "league_tournaments"

    id: Mapped[int] = mapped_column(primary_key=True)
    night_id: Mapped[int] = mapped_column(
        ForeignKey("league_nights.id", ondelete="CASCADE"), index=True
    )
    entries: Mapped[int]


class LeaguePlaceRow(Base):
    """The best of that name's entries."""

    __tablename__ = "league_places"
    __table_args__ = (Index(None, "name_id", "tournament_id", "place"),)

    tournament_id: Mapped[int] = mapped_column(
        ForeignKey("league_tournaments.id", ondelete="CASCADE"), primary_key=True
    )
    name_id: Mapped[int] = mapped_column(ForeignKey("league_names.id"), primary_key=True)
    place: Mapped[int]
