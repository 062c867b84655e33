"""Which tables, entries and overlays a report counts. The overview counts the same ones."""

from typing import Any

from sqlalchemy import ColumnElement, Connection, Select, select

from poker.services.activity.day_range import DayRange
from poker.services.staff import site_settings
from poker.store.models import TableRow
from poker.store.models.tournaments import EntryRow, TournamentRow, TournamentTableRow
from poker.table.settings import Kind

_IS_THE_SITES = TournamentRow.game_id.is_(None)

CASH_TABLES: Select[Any] = select(TableRow.id).filter_by(kind=Kind.HOUSE)
TOURNAMENT_TABLES: Select[Any] = (
    select(TournamentTableRow.table_id).join(TournamentRow).where(_IS_THE_SITES)
)


def entries(connection: Connection, days: DayRange) -> ColumnElement[bool]:
    """By when each was made, which is when the ledger took its fee."""
    was_open = TournamentRow.ended_at.is_(None) | (TournamentRow.ended_at >= days.begins)
    events = select(TournamentRow.id).where(_IS_THE_SITES, was_open).correlate(None)
    return (
        EntryRow.tournament_id.in_(events)
        & days.has_moment(EntryRow.entered_at)
        & (EntryRow.entered_at > site_settings.money_counts_from(connection))
        & ~EntryRow.is_refunded
    )


def overlays(connection: Connection, days: DayRange) -> ColumnElement[bool]:
    """By when each tournament started."""
    return (
        (TournamentRow.house_money > 0)
        & days.has_moment(TournamentRow.started_at)
        & (TournamentRow.started_at > site_settings.money_counts_from(connection))
    )
