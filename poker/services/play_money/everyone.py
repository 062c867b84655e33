"""Who "everyone" is, as queries, since there may be too many for any Python to be spent on each."""

from datetime import datetime

from sqlalchemy import Connection, Select, func, select

from poker.services.protection import restrictions
from poker.services.staff.roles import ACCOUNT_ROLES
from poker.store.models import UserRow


def with_an_account() -> Select[int]:
    """Their ids. Whoever waits for approval has no account yet."""
    return select(UserRow.id).where(UserRow.role.in_(ACCOUNT_ROLES), UserRow.closed_at.is_(None))


def free_to_play(now: datetime) -> Select[int]:
    """Nobody who is on a break, excluded or suspended may be lured back."""
    return with_an_account().where(~restrictions.is_kept_from_play(UserRow.id, now))


def count(connection: Connection, who: Select[int]) -> int:
    return connection.execute(select(func.count()).select_from(who.subquery())).scalar_one()
