"""Across a restore, a reminder that was stopped or given since the copy is not sent."""

from typing import Any

from sqlalchemy import Connection, delete, insert, select

from poker.store.models.reminders import ReminderRow
from poker.store.models.tournaments import TournamentRow

Rows = list[dict[str, Any]]


def read(connection: Connection) -> Rows:
    return [dict(row) for row in connection.execute(select(ReminderRow)).mappings()]


def carry(connection: Connection, rows: Rows | None, ids: dict[int | None, int]) -> None:
    """They take the place of the copy's own. With None they are not known, and those stay."""
    if rows is None:
        return
    connection.execute(delete(ReminderRow).where(ReminderRow.user_id.in_(ids.values())))
    still_open = set(connection.scalars(select(TournamentRow.id).filter_by(ended_at=None)))
    for row in rows:
        if row["user_id"] in ids and row["tournament_id"] in still_open:
            connection.execute(insert(ReminderRow), row | {"user_id": ids[row["user_id"]]})
