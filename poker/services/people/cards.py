"""What a player's card tells one viewer."""

from datetime import datetime
from typing import NamedTuple

from sqlalchemy import Connection, func, select

from poker.services.people import player_notes
from poker.services.people.player_notes import NO_NOTE, Note
from poker.services.tables import mutes
from poker.store.models import SittingRow
from poker.store.models.tournaments import EntryRow, TournamentRow
from poker.table.seat import Person
from poker.table.state import Table


class Card(NamedTuple):
    minutes: int | None  # at the table, or in its tournament; None once they have left
    note: Note
    is_muted: bool


def load(
    connection: Connection, viewer_id: int, person: Person, table: Table, now: datetime
) -> Card:
    since = _since(connection, person, table)
    return Card(
        None if since is None else max(0, int((now - since).total_seconds()) // 60),
        player_notes.load(connection, [viewer_id], [person]).get((viewer_id, person), NO_NOTE),
        person in mutes.muted_by(connection, viewer_id),
    )


def _since(connection: Connection, person: Person, table: Table) -> datetime | None:
    if (seat := table.seat_of(person.id)) is None:
        return None
    if not table.is_in_tournament:
        return connection.scalar(select(SittingRow.started_at).filter_by(key=seat.sitting))
    began = func.coalesce(TournamentRow.started_at, EntryRow.entered_at)
    entry = select(func.max(EntryRow.entered_at, began)).join_from(EntryRow, TournamentRow)
    return connection.scalar(entry.where(EntryRow.key == seat.sitting))
