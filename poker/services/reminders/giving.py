"""Which reminders are due. Each is marked as it is given, so no restart gives it again.

The mark is the start that it told of, so a tournament that is moved is due afresh.
"""

from datetime import datetime
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, Select, exists, func, select, update

from poker.services.accounts import emails
from poker.services.groups import membership
from poker.services.messages import inbox
from poker.services.protection import restrictions
from poker.services.recurrence import Recurrence
from poker.services.reminders import asking
from poker.store.models import UserRow
from poker.store.models.games import MemberRow
from poker.store.models.reminders import ReminderRow
from poker.store.models.tournaments import EntryRow, TournamentRow
from poker.text.message import Message

MOST_AT_ONCE = 20  # in one transaction, which holds up every table


class Key(NamedTuple):
    user_id: int
    tournament_id: int


class Due(NamedTuple):
    user_id: int
    tournament_id: int
    player: str
    name: str
    starts_at: datetime
    zone: str
    is_registered: bool

    @property
    def start(self) -> Message:
        """On the clocks of the browser that asked."""
        when = Recurrence.starting(self.starts_at, self.zone, is_weekly=False)
        return when.in_words(when.first_day)

    @property
    def standing(self) -> Message:
        return Message("reminder_registered" if self.is_registered else "reminder_not_registered")


_IS_REGISTERED = exists().where(
    EntryRow.user_id == ReminderRow.user_id,
    EntryRow.ended_at.is_(None),
    EntryRow.tournament_id == ReminderRow.tournament_id,
)
_ALL: Select[*tuple[Any, ...]] = (
    select(ReminderRow.user_id, ReminderRow.tournament_id)
    .join_from(ReminderRow, TournamentRow)
    .join_from(ReminderRow, UserRow)
)
_DETAILS = (
    *(UserRow.name, TournamentRow.name, TournamentRow.starts_at),
    *(ReminderRow.zone, _IS_REGISTERED),
)
_IS_MOVED = ReminderRow.given_for != TournamentRow.starts_at
_MAIL_WAITS = ReminderRow.owes_mail & (ReminderRow.given_for == TournamentRow.starts_at)


def needs_tidying(connection: Connection, now: datetime) -> bool:
    return connection.scalar(_ALL.where(~_holds(now) | _IS_MOVED).limit(1)) is not None


def tidy(connection: Connection, now: datetime) -> None:
    """Some of those that no longer hold go, with their notices. So does news of an old time."""
    for key in connection.execute(_ALL.where(~_holds(now)).limit(MOST_AT_ONCE)).all():
        asking.stop_one(connection, *key)
    for key in connection.execute(_ALL.where(_IS_MOVED).limit(MOST_AT_ONCE)).all():
        asking.take_back_notice(connection, *key)
        _mark(connection, Key(*key), given_for=None, owes_mail=False, mail_after=None)


def any_due(connection: Connection, now: datetime) -> bool:
    return connection.scalar(_ALL.where(_is_due(now)).limit(1)) is not None


def give(connection: Connection, now: datetime) -> list[Due]:
    """Leave a notice for some of those who are due one, and return them."""
    query = _ALL.add_columns(*_DETAILS).where(_is_due(now)).order_by(TournamentRow.starts_at)
    given = [Due._make(row) for row in connection.execute(query.limit(MOST_AT_ONCE))]
    for each in given:
        key = Key(each.user_id, each.tournament_id)
        _mark(connection, key, given_for=each.starts_at, owes_mail=ReminderRow.by_mail)
        text = Message("reminder_notice", name=each.name, start=each.starts_at)
        link = asking.page_of(each.tournament_id)
        inbox.tell(connection, each.user_id, text, now, inbox.Kind.PASSING, link)
    return given


def owed_mail(connection: Connection, now: datetime) -> list[Key]:
    """The most urgent first."""
    may_go = ReminderRow.mail_after.is_(None) | (ReminderRow.mail_after <= now)
    query = _ALL.where(_MAIL_WAITS, may_go, _holds(now)).order_by(TournamentRow.starts_at)
    return [Key._make(row) for row in connection.execute(query)]


def take_mail(connection: Connection, key: Key, now: datetime) -> tuple[Due, str] | None:
    """Just before it is sent, with the address, if it is still right to send it."""
    query = _ALL.add_columns(*_DETAILS).where(_is(key), _MAIL_WAITS, _holds(now))
    if (row := connection.execute(query).first()) is None:
        return None
    _mark(connection, key, owes_mail=False)
    address = emails.confirmed_of(connection, key.user_id)
    return (Due._make(row), address) if address else None


def put_mail_back(connection: Connection, key: Key, starts_at: datetime, after: datetime) -> None:
    """One that surely did not go."""
    row = update(ReminderRow).where(_is(key), ReminderRow.given_for == starts_at)
    connection.execute(row.values(owes_mail=ReminderRow.by_mail, mail_after=after))


def _holds(now: datetime) -> ColumnElement[bool]:
    """It has yet to start, and they may be invited to it."""
    is_member = exists().where(
        MemberRow.game_id == TournamentRow.game_id,
        MemberRow.user_id == ReminderRow.user_id,
        MemberRow.removed_at.is_(None),
    )
    return (
        TournamentRow.starts_at.is_not(None)
        & asking.is_to_come(now)
        & (TournamentRow.game_id.is_(None) | is_member)
        & membership.may_see(TournamentRow.group_id, ReminderRow.user_id)
        & UserRow.closed_at.is_(None)
        & ~restrictions.is_kept_from_play(ReminderRow.user_id, now)
    )


def _is_due(now: datetime) -> ColumnElement[bool]:
    to_go = func.strftime("%s", TournamentRow.starts_at) - int(now.timestamp())
    return ReminderRow.given_for.is_(None) & (to_go <= 60 * ReminderRow.minutes) & _holds(now)


def _is(key: Key) -> ColumnElement[bool]:
    return (ReminderRow.user_id == key.user_id) & (ReminderRow.tournament_id == key.tournament_id)


def _mark(connection: Connection, key: Key, **values: object) -> None:
    connection.execute(update(ReminderRow).where(_is(key)).values(**values))
