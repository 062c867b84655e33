"""Who keeps their name off the leaderboards."""

from datetime import datetime

from sqlalchemy import Connection, delete, select
from sqlalchemy.dialects.sqlite import insert

from poker.store.models.leaderboards import OptOutRow


def is_out(connection: Connection, user_id: int) -> bool:
    return connection.scalar(select(OptOutRow.user_id).filter_by(user_id=user_id)) is not None


def leave(connection: Connection, user_id: int, now: datetime) -> None:
    row = {"user_id": user_id, "created_at": now}
    connection.execute(insert(OptOutRow).on_conflict_do_nothing(), row)


def rejoin(connection: Connection, user_id: int) -> None:
    connection.execute(delete(OptOutRow).filter_by(user_id=user_id))


def everyone(connection: Connection) -> dict[int, datetime]:
    """By user, since when."""
    return dict(connection.execute(select(OptOutRow.user_id, OptOutRow.created_at)).all())


def carry(connection: Connection, made: dict[int, datetime], ids: dict[int | None, int]) -> None:
    """Into a restored copy. Whoever is out in either stays out, and can come back with a tap."""
    for user_id in made.keys() & ids.keys():
        leave(connection, ids[user_id], made[user_id])
