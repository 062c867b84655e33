"""The record of each restore, and of what it could not find out."""

from datetime import datetime
from typing import NamedTuple

from sqlalchemy import Connection, insert, select

from poker.store.models.restores import RestoreRow


class Restore(NamedTuple):
    restored_at: datetime
    copied_at: datetime  # the copy's last entry
    # The last entry and the last hand of the latest database that could be read.
    known_until: datetime
    known_hand: int
    # Whether these are known beyond that, right up to the restore.
    knows_accounts: bool
    knows_cashier: bool
    knows_play: bool

    @property
    def knows_all(self) -> bool:
        return self.knows_accounts and self.knows_cashier and self.knows_play


def every(connection: Connection) -> dict[int, Restore]:
    """By id, the latest last."""
    query = select(RestoreRow.id, *(getattr(RestoreRow, name) for name in Restore._fields))
    return {row[0]: Restore(*row[1:]) for row in connection.execute(query.order_by(RestoreRow.id))}


def add(connection: Connection, restore: Restore) -> int:
    added = connection.execute(insert(RestoreRow).returning(RestoreRow.id), restore._asdict())
    return added.scalar_one()
