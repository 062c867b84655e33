"""Who waits to be let in, and how a wait ends."""

from datetime import datetime, timedelta
from enum import StrEnum, auto
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, delete, func, select, update

from poker.services import events
from poker.services.messages import inbox
from poker.store.models import NoticeRow
from poker.store.models.club.applications import ApplicationRow
from poker.text.message import Message

MOST_WAITING = 200
LASTS = timedelta(days=30)
TOLD_FOR = timedelta(days=60)  # as long as their browser's cookie is kept
STAFF_PAGE = "/staff/applications"

_GIVEN = "name", "folded_name", "skeleton", "password_hash", "note", "address", "link_hash"
_ERASED = dict.fromkeys((*_GIVEN, "sign_in", "language"), "") | {"user_id": None}


class State(StrEnum):
    WAITING = auto()
    APPROVED = auto()
    DECLINED = auto()
    EXPIRED = auto()
    WITHDRAWN = auto()


class Application(NamedTuple):
    id: int
    key: str
    state: str
    name: str
    note: str
    address: str
    is_confirmed: bool
    user_id: int | None  # of the guest who applied
    created_at: datetime
    language: str

    @property
    def outcome(self) -> Message:
        return Message(f"application_is.{self.state}")

    @property
    def expires_at(self) -> datetime:
        return self.created_at + LASTS


IS_WAITING = ApplicationRow.state == State.WAITING
_ALL = select(*(getattr(ApplicationRow, name) for name in Application._fields))


def waiting(connection: Connection) -> list[Application]:
    """Whoever has waited longest is first."""
    rows = connection.execute(_ALL.where(IS_WAITING).order_by(ApplicationRow.id))
    return [Application._make(row) for row in rows]


def count(connection: Connection) -> int:
    return connection.execute(select(func.count()).where(IS_WAITING)).scalar_one()


def find(connection: Connection, **columns: object) -> Application | None:
    row = connection.execute(_ALL.filter_by(**columns)).first()
    return Application._make(row) if row else None


def holds(connection: Connection, **name: str) -> bool:
    """Whether someone waits with this `folded_name` or `skeleton`."""
    return find(connection, state=State.WAITING, **name) is not None


def end(connection: Connection, which: ColumnElement[bool], state: State, now: datetime) -> None:
    """It frees their names, and erases what they gave."""
    ending = update(ApplicationRow).where(IS_WAITING, which)
    ended = connection.execute(ending.values(state=state, ended_at=now, **_ERASED)).rowcount
    if ended and not count(connection):
        take_back_notices(connection)


def withdraw(connection: Connection, key: str, now: datetime) -> None:
    end(connection, ApplicationRow.key == key, State.WITHDRAWN, now)


def withdraw_guests(connection: Connection, user_id: int, now: datetime) -> None:
    end(connection, ApplicationRow.user_id == user_id, State.WITHDRAWN, now)


def mail_outcome(connection: Connection, application: Application, state: State) -> None:
    if application.is_confirmed:
        to = application.name, application.address
        events.add(connection, events.ApplicationEnded(*to, state.value, application.language))


def take_back_notices(connection: Connection) -> None:
    told = connection.scalars(select(NoticeRow.user_id).filter_by(link=STAFF_PAGE))
    inbox.take_back_about(connection, told, STAFF_PAGE)


def forget_old(connection: Connection, now: datetime) -> None:
    for each in waiting(connection):
        if each.expires_at <= now:
            mail_outcome(connection, each, State.EXPIRED)
            end(connection, ApplicationRow.id == each.id, State.EXPIRED, now)
    connection.execute(delete(ApplicationRow).where(ApplicationRow.ended_at <= now - TOLD_FOR))


def states(connection: Connection) -> dict[str, str]:
    """By key, for a restore."""
    return dict(connection.execute(select(ApplicationRow.key, ApplicationRow.state)).all())


def carry(connection: Connection, latest: dict[str, str], now: datetime) -> None:
    """Across a restore, only those wait on who are known to be waiting still."""
    for each in waiting(connection):
        if (state := State(latest.get(each.key, State.EXPIRED))) is not State.WAITING:
            end(connection, ApplicationRow.id == each.id, state, now)
