"""Tournaments as lists and banners need them."""

from datetime import datetime
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, exists, func, select, tuple_

from poker.rules.money import Cents
from poker.rules.units import Unit
from poker.services.home_games import members
from poker.services.money.statement import PAGE_SIZE, Page, page_of
from poker.services.tournaments.summaries import (
    ENTRIES,
    IS_ITS_ENTRY,
    PAID_OUT,
    WAS_STILL_IN,
    WINNERS,
)
from poker.store.models.tournaments import WON, EntryRow, TournamentRow
from poker.tournament.state import Stage

_REGISTRATION = (
    select(TournamentRow.id, TournamentRow.name, TournamentRow.starts_at, func.count().over() - 1)
    .filter_by(stage=Stage.REGISTERING)
    .join(EntryRow)
    .where(EntryRow.user_id == bindparam("user_id"), EntryRow.ended_at.is_(None))
    .order_by(TournamentRow.starts_at.nulls_first(), TournamentRow.id)
)


class Registration(NamedTuple):
    id: int
    name: str
    starts_at: datetime | None
    others: int  # how many more they are registered for


class Past(NamedTuple):
    id: int
    name: str
    stage: str
    ended_at: datetime
    game_id: str | None
    currency: Unit
    entries: int
    pool: Cents  # with the bounties
    winner: str | None  # or all of them, after a deal between equal stacks
    own_place: int | None  # the best, if they entered again
    own_prize: Cents | None
    was_still_in: bool  # when it was cancelled


def registration_of(connection: Connection, user_id: int) -> Registration | None:
    """Of those that have yet to start, the one that can start first."""
    row = connection.execute(_REGISTRATION, {"user_id": user_id}).first()
    return Registration(*row) if row else None


def past(
    connection: Connection, user_id: int | None, before: int | None, with_house: bool
) -> Page[Past]:
    """The last to end first, or those after the one whose id is `before`."""
    row = TournamentRow
    is_own = IS_ITS_ENTRY & (EntryRow.user_id == user_id)
    query = (
        select(row.id, row.name, row.stage, row.ended_at, row.game_id, row.currency)
        .add_columns(ENTRIES, PAID_OUT, WINNERS)
        .add_columns(
            select(func.min(EntryRow.place)).where(is_own).scalar_subquery(),
            select(func.sum(WON)).where(is_own).scalar_subquery(),
            exists().where(is_own, WAS_STILL_IN),
        )
        .order_by(row.ended_at.desc(), row.id.desc())
    )
    ids = select(row.id).where(row.ended_at.is_not(None), members.may_see_tournament(user_id))
    if not with_house:
        ids = ids.where(row.game_id.is_not(None))
    if before and (at := connection.scalar(select(row.ended_at).filter_by(id=before))):
        ids = ids.where(tuple_(row.ended_at, row.id) < (at, before))
    # Chosen first, or the entries would be counted for every tournament that there has been.
    page = connection.scalars(ids.order_by(row.ended_at.desc(), row.id.desc()).limit(PAGE_SIZE + 1))
    return page_of(
        [Past._make(each) for each in connection.execute(query.where(row.id.in_(list(page))))]
    )
