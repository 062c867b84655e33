"""What running tables, open pages and mailboxes must hear of. `live/events.py` tells them.

An event is stored in the transaction of its change, so that a crash cannot part the two. After a
crash it may be told a second time, which must do no harm. An upgrade can find some waiting, so a
kind keeps its name and its fields.
"""

from enum import StrEnum, auto

import msgspec
from sqlalchemy import Connection, bindparam, delete, func, insert, select

from poker.store.database import note_event
from poker.store.models import EventRow
from poker.store.prepared import Prepared
from poker.table.reasons import Reason


class _Event(msgspec.Struct, tag=True):
    pass


class AccountChanged(_Event):
    """What follows a player from page to page: balance, notices, entries or restrictions."""

    user_id: int


class ManyAccountsChanged(_Event):
    """In place of thousands of `AccountChanged`."""


class MustStandUp(_Event):
    user_id: int
    reason: Reason


class SignInsEnded(_Event):
    user_id: int


class PasswordReset(_Event):
    user_id: int


class OpenedByLink(_Event):
    """By a sign-in link from the API."""

    user_id: int


class ListingChosen(_Event):
    """Whether the lobby names them."""

    user_id: int


class SettingsChanged(_Event):
    pass


class AuditAsked(_Event):
    pass


class TableOpened(_Event):
    """Of the house: a new one, or a halted one that has been cashed out."""

    table_id: str


class GameOpened(_Event):
    """A new one, an old one for another night, or a halted one that has been cashed out."""

    game_id: str


class GameChanged(_Event):
    """What its pages or its tournaments follow: members, claims, tournaments, or its end."""

    game_id: str


class HandVoided(_Event):
    number: int


class TournamentCreated(_Event):
    id: int


class TournamentMended(_Event):
    """A halted one is to start again from what is stored."""

    id: int


class CashNightsChanged(_Event):
    """Their dates, their places or who is in."""


class GroupChanged(_Event):
    """Its name or its members."""

    group_id: int


class ChatSaid(_Event):
    table_id: str
    message_id: int


class ChatRemoved(_Event):
    table_id: str
    message_id: int


class MutesChanged(_Event):
    user_id: int


class AvatarChanged(_Event):
    user_id: int


class NotesChanged(_Event):
    """Those that they keep on other players."""

    user_id: int


class SubscriptionsChanged(_Event):
    """To notifications."""

    user_id: int


class Change(StrEnum):
    """To what guards an account."""

    PASSWORD_CHANGED = auto()
    PASSWORD_RESET = auto()
    ADDRESS_CHANGED = auto()
    ADDRESS_REMOVED = auto()
    TWO_STEP_ON = auto()
    TWO_STEP_OFF = auto()
    TWO_STEP_OFF_BY_STAFF = auto()


class SecurityChanged(_Event):
    name: str
    address: str  # the confirmed one from before the change
    change: Change
    language: str = "en"


class ResetAsked(_Event):
    name_or_address: str


class ApplicationEnded(_Event):
    name: str
    address: str  # a confirmed one
    state: str
    language: str = "en"


Mailed = SecurityChanged | ResetAsked | ApplicationEnded
Event = (
    AccountChanged
    | ManyAccountsChanged
    | MustStandUp
    | SignInsEnded
    | PasswordReset
    | OpenedByLink
    | ListingChosen
    | SettingsChanged
    | AuditAsked
    | TableOpened
    | GameOpened
    | GameChanged
    | HandVoided
    | TournamentCreated
    | TournamentMended
    | CashNightsChanged
    | GroupChanged
    | ChatSaid
    | ChatRemoved
    | MutesChanged
    | AvatarChanged
    | NotesChanged
    | SubscriptionsChanged
    | Mailed
)

_ADD = Prepared(insert(EventRow))
_LAST_ID = Prepared(select(func.max(EventRow.id)))
_AFTER = Prepared(select(EventRow).where(EventRow.id > bindparam("id")).order_by(EventRow.id))
_DECODER = msgspec.json.Decoder(Event)


def add(connection: Connection, event: Event) -> None:
    _ADD.run(connection, id=None, body=msgspec.json.encode(event).decode())
    note_event(connection)


def last_id(connection: Connection) -> int:
    return _LAST_ID.run(connection).fetchall()[0][0] or 0


def after(connection: Connection, id: int) -> list[tuple[int, str]]:
    """Each id with its body, for `read`."""
    return _AFTER.run(connection, id=id).fetchall()


def read(body: str) -> Event:
    event: Event = _DECODER.decode(body)
    return event


def forget(connection: Connection, ids: list[int]) -> None:
    statement = delete(EventRow).where(EventRow.id == bindparam("told"))
    connection.execute(statement, [{"told": id} for id in ids])


def forget_all(connection: Connection) -> None:
    connection.execute(delete(EventRow))
