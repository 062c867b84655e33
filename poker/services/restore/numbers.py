"""People quote the numbers of hands and requests, so a restore gives none out a second time."""

from datetime import datetime
from typing import NamedTuple

from sqlalchemy import Connection, func, select

from poker.services import site_settings, tables
from poker.store.models import (
    CashRequestRow,
    HandRow,
    StaffLogRow,
    TableSeedRow,
    TransferRow,
    UserRow,
)

# More than one process can deal. It bounds the numbers that a lost database may have used.
MOST_A_SECOND = 1000
_TIMES = (
    *(HandRow.dealt_at, TransferRow.created_at, TableSeedRow.created_at),
    *(CashRequestRow.asked_at, StaffLogRow.created_at, UserRow.created_at),
)


class Numbers(NamedTuple):
    """How far a database had got."""

    last_entry_at: datetime
    last_hand: int
    last_ids: dict[str, int]  # by table

    def beyond(self, now: datetime) -> "Numbers":
        """Round numbers, past all that can have been given out since."""
        most = int(max(0, (now - self.last_entry_at).total_seconds())) * MOST_A_SECOND

        def past(last: int) -> int:
            return ((last + most) // 1_000_000 + 1) * 1_000_000

        quoted = CashRequestRow.__tablename__, UserRow.__tablename__
        ids = self.last_ids | {name: past(self.last_ids.get(name, 0)) for name in quoted}
        return Numbers(now, past(self.last_hand), ids)


def numbers_in(connection: Connection) -> Numbers:
    lasts: list[datetime | None] = [connection.scalar(select(func.max(each))) for each in _TIMES]
    last_hand = max(
        tables.last_hand_number(connection), site_settings.load(connection).hands_before
    )
    return Numbers(max(filter(None, lasts)), last_hand, _last_ids(connection))


def skip(connection: Connection, used: Numbers) -> int:
    """Returns the last hand number that may have been used."""
    own = numbers_in(connection)
    for table, last in used.last_ids.items():
        if last > own.last_ids.get(table, 0):
            connection.exec_driver_sql("DELETE FROM sqlite_sequence WHERE name = ?", (table,))
            connection.exec_driver_sql("INSERT INTO sqlite_sequence VALUES (?, ?)", (table, last))
    site_settings.change(connection, hands_before=(last_hand := max(own.last_hand, used.last_hand)))
    return last_hand


def _last_ids(connection: Connection) -> dict[str, int]:
    rows = connection.exec_driver_sql("SELECT name, seq FROM sqlite_sequence")
    return {row.name: row.seq for row in rows}
