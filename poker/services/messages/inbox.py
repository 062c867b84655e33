"""What a player must be told, on whichever page they open next."""

from collections.abc import Collection, Iterable
from datetime import datetime, timedelta
from enum import StrEnum, auto
from typing import NamedTuple

from sqlalchemy import Connection, Select, bindparam, delete, exists, func, insert, literal, select

from poker.services import events
from poker.store.models import NoticeRow, SittingRow
from poker.store.models.tournaments import HAS_SEAT, EntryRow
from poker.text.message import Message, Text

KEPT_FOR = timedelta(days=90)
STALE_AFTER = timedelta(days=1)
# A table has no room to spare, so it shows a notice briefly and leaves it to the other pages.
AT_TABLE_FOR = timedelta(minutes=2)
LOST_SEAT_AT_TABLE_FOR = timedelta(hours=1)


class Kind(StrEnum):
    LASTING = auto()  # about money or the account, so it waits to be dismissed
    PLACE = auto()  # which a tournament's table gives itself, once the showdown has been seen
    PASSING = auto()
    LOST_SEAT = auto()  # passing too, and over once they have sat down again


_GOES_STALE = NoticeRow.kind.in_((Kind.PASSING, Kind.LOST_SEAT))
_LOST_A_SEAT = NoticeRow.kind == Kind.LOST_SEAT
_HAS_SAT_DOWN_SINCE = exists().where(
    SittingRow.user_id == NoticeRow.user_id,
    SittingRow.started_at >= NoticeRow.created_at,
    SittingRow.ended_at.is_(None) | (SittingRow.ended_at > NoticeRow.created_at),
)
_IS_IN_TOURNAMENT = exists().where(EntryRow.user_id == NoticeRow.user_id, HAS_SEAT)
_CAME_WHILE_SEATED = exists().where(
    SittingRow.user_id == NoticeRow.user_id,
    SittingRow.started_at < NoticeRow.created_at,
    SittingRow.ended_at.is_(None),
)
_CONCERNS_PLAY = (
    (NoticeRow.id > bindparam("since")) | _GOES_STALE | _CAME_WHILE_SEATED | _IS_IN_TOURNAMENT
)

_LAST_ID = select(func.max(NoticeRow.id)).filter_by(user_id=bindparam("user_id"))
_NEWEST = (
    select(NoticeRow.id, NoticeRow.text, func.count().over() - 1, NoticeRow.link)
    .where(NoticeRow.user_id == bindparam("user_id"), ~(_LOST_A_SEAT & _HAS_SAT_DOWN_SINCE))
    .where(~_GOES_STALE | (NoticeRow.created_at > bindparam("stale")))
    .order_by(NoticeRow.id.desc())
    .limit(1)
)
_NEWEST_AT_TABLE = _NEWEST.where(
    NoticeRow.kind != Kind.PLACE,
    (_CONCERNS_PLAY & (NoticeRow.created_at > bindparam("fresh")))
    | (_LOST_A_SEAT & ~_IS_IN_TOURNAMENT & (NoticeRow.created_at > bindparam("lately"))),
)


class Notice(NamedTuple):
    id: int
    text: Text
    more: int  # waiting behind it
    link: str | None


def tell(
    connection: Connection,
    user_id: int,
    text: Message,
    at: datetime,
    kind: Kind = Kind.LASTING,
    link: str | None = None,
) -> None:
    """News that passes takes the place of an earlier telling of the same."""
    row = {"user_id": user_id, "text": text, "kind": kind, "link": link}
    connection.execute(delete(NoticeRow).filter_by(**row).where(_GOES_STALE))
    connection.execute(insert(NoticeRow), row | {"created_at": at})
    events.add(connection, events.AccountChanged(user_id))


def tell_many(
    connection: Connection,
    user_ids: Select[int],
    text: Message,
    at: datetime,
    link: str | None = None,
) -> None:
    """A lasting notice, with no Python for each player."""
    same = {"text": text, "created_at": at, "kind": Kind.LASTING.value, "link": link}
    values = (literal(value, getattr(NoticeRow, name).type) for name, value in same.items())
    rows = user_ids.add_columns(*values)
    connection.execute(insert(NoticeRow).from_select(["user_id", *same], rows))
    events.add(connection, events.ManyAccountsChanged())


def take_back(connection: Connection, user_ids: Iterable[int], news: Message) -> None:
    """Passing notices that say this, alone or in their first sentence, once it no longer holds."""
    theirs = (
        select(NoticeRow).filter_by(kind=Kind.PASSING).where(NoticeRow.user_id.in_([*user_ids]))
    )
    for row in connection.execute(theirs).all():
        each = row.text.values.get("each", ()) if isinstance(row.text, Message) else ()
        if news == row.text or (isinstance(each, tuple) and each[:1] == (news,)):
            dismiss(connection, row.user_id, row.id)


def take_back_older(connection: Connection, codes: Collection[str], before: datetime) -> None:
    """Passing notices whose news is stale sooner than most."""
    old = select(NoticeRow).filter_by(kind=Kind.PASSING).where(NoticeRow.created_at < before)
    for row in connection.execute(old).all():
        if isinstance(row.text, Message) and row.text.code in codes:
            dismiss(connection, row.user_id, row.id)


def take_back_about(connection: Connection, user_ids: Iterable[int], link: str) -> None:
    """All that lead to that page, whatever they say."""
    theirs = select(NoticeRow).filter_by(link=link).where(NoticeRow.user_id.in_([*user_ids]))
    for row in connection.execute(theirs).all():
        dismiss(connection, row.user_id, row.id)


def take_back_kind_about(connection: Connection, user_id: int, code: str, link: str) -> None:
    """Only those with that code, of all that lead to that page."""
    for row in connection.execute(select(NoticeRow).filter_by(user_id=user_id, link=link)).all():
        if isinstance(row.text, Message) and row.text.code == code:
            dismiss(connection, user_id, row.id)


def last_id(connection: Connection, user_id: int) -> int:
    return connection.scalar(_LAST_ID, {"user_id": user_id}) or 0


def newest(
    connection: Connection, user_id: int, now: datetime, at_table_since: int | None = None
) -> Notice | None:
    """A table shows only what is new or concerns play. Give the `last_id` from when it opened."""
    query = _NEWEST if at_table_since is None else _NEWEST_AT_TABLE
    ages = {"stale": STALE_AFTER, "fresh": AT_TABLE_FOR, "lately": LOST_SEAT_AT_TABLE_FOR}
    times = {name: now - age for name, age in ages.items()}
    row = connection.execute(query, {"user_id": user_id, "since": at_table_since, **times}).first()
    return Notice(*row) if row else None


def dismiss(connection: Connection, user_id: int, notice_id: int) -> None:
    connection.execute(delete(NoticeRow).filter_by(user_id=user_id, id=notice_id))
    events.add(connection, events.AccountChanged(user_id))


def delete_old(connection: Connection, now: datetime) -> None:
    is_stale = _GOES_STALE & (NoticeRow.created_at <= now - STALE_AFTER)
    connection.execute(delete(NoticeRow).where(is_stale | (NoticeRow.created_at <= now - KEPT_FOR)))
