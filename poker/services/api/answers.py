"""What the API answered to each idempotency key, so that a retry gets the same.

An answer is kept just after its change, so a crash can come between the two. The change itself
must therefore be harmless when it is made again with the same key.
"""

from datetime import datetime, timedelta
from typing import NamedTuple

from sqlalchemy import Connection, delete, insert, select

from poker.store.models.club.api import KeptAnswerRow

KEPT_FOR = timedelta(days=30)


class Answer(NamedTuple):
    request: str  # its digest
    body: bytes


def find(connection: Connection, key: str) -> Answer | None:
    query = select(KeptAnswerRow.request, KeptAnswerRow.body).filter_by(key=key)
    row = connection.execute(query).first()
    return Answer(*row) if row else None


def keep(connection: Connection, key: str, answer: Answer, now: datetime) -> None:
    connection.execute(insert(KeptAnswerRow), {"key": key, **answer._asdict(), "created_at": now})


def forget_old(connection: Connection, steady_now: datetime) -> None:
    is_old = KeptAnswerRow.created_at < steady_now - KEPT_FOR
    connection.execute(delete(KeptAnswerRow).where(is_old))


def forget_all(connection: Connection) -> None:
    connection.execute(delete(KeptAnswerRow))
