"""The dates of a series that have started, or were cancelled."""

from datetime import datetime
from typing import NamedTuple

from sqlalchemy import Connection, func, select, tuple_

from poker.rules.money import Cents
from poker.rules.units import Unit
from poker.services.money.statement import PAGE_SIZE, Page, page_of
from poker.services.series.reading import IS_WAITING
from poker.services.tournaments.summaries import ENTRIES, PAID_OUT, WINNERS
from poker.store.models.tournaments import TournamentRow
from poker.text.message import Text


class Held(NamedTuple):
    id: int
    starts_at: datetime
    stage: str
    cancelled_because: Text | None
    currency: Unit
    entries: int
    paid_out: Cents
    winner: str | None


def held(connection: Connection, series_id: int, before: int | None) -> Page[Held]:
    """The latest first, or those before the one whose id is `before`."""
    row = TournamentRow
    start = func.coalesce(row.started_at, row.starts_at)
    query = select(row.id, start, row.stage, row.cancelled_because, row.currency)
    query = query.add_columns(ENTRIES, PAID_OUT, WINNERS)
    # One that was cancelled before its day had come is a skipped date, and no result.
    was_due = row.started_at.is_not(None) | (row.ended_at >= row.starts_at)
    ids = select(row.id).where(row.series_id == series_id, ~IS_WAITING, was_due)
    if before and (at := connection.scalar(select(start).where(row.id == before))):
        ids = ids.where(tuple_(start, row.id) < (at, before))
    latest_first = start.desc(), row.id.desc()
    page = connection.scalars(ids.order_by(*latest_first).limit(PAGE_SIZE + 1)).all()
    found = connection.execute(query.where(row.id.in_(page)).order_by(*latest_first))
    return page_of(list(map(Held._make, found)))
