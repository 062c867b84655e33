"""Imported members who have yet to set a password, and getting their links to them."""

from datetime import datetime, timedelta
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, exists, func, select, update

from poker.services.accounts import links
from poker.services.accounts.links import Purpose
from poker.services.accounts.passwords import NO_PASSWORD
from poker.services.members.slices import ROWS_A_SLICE
from poker.services.staff import staff_log
from poker.services.staff.roles import Duty, Role, check_duty, is_barred
from poker.store.models import UserRow
from poker.store.models.accounts import EmailRow
from poker.store.models.club.members import ImportedMemberRow
from poker.text.message import Message
from poker.text.refusal import Refusal

TRY_AGAIN_AFTER = timedelta(minutes=10)
_ROW = ImportedMemberRow
_ADDRESS = (
    select(EmailRow.address)
    .where(EmailRow.user_id == _ROW.user_id, EmailRow.address.is_not(None))
    .scalar_subquery()
)
_MEMBERS = select(_ROW.user_id, UserRow.name, _ADDRESS).join(UserRow, UserRow.id == _ROW.user_id)
_IS_QUEUED = _ROW.mail_due_at.is_not(None)


class Counts(NamedTuple):
    waiting: int
    queued: int  # for the mail
    unmailed: int  # with an address, but no mailed link that still works


class Welcome(NamedTuple):
    user_id: int
    name: str
    address: str | None
    token: str
    asked_by: int | None  # of staff


def count(connection: Connection, now: datetime) -> Counts:
    each = func.count()
    query = select(each, each.filter(_IS_QUEUED), each.filter(_is_unmailed(now)))
    return Counts._make(connection.execute(query.select_from(_ROW).where(_is_waiting(now))).one())


def make_links(
    connection: Connection, staff_id: int | None, after: int, now: datetime
) -> list[Welcome]:
    """For the next few after that id. Earlier links still work, as they may be on the way."""
    query = _MEMBERS.where(_is_waiting(now), _ROW.user_id > after).order_by(_ROW.user_id)
    if not (found := connection.execute(query.limit(ROWS_A_SLICE)).all()):
        return []
    if not after:
        staff_log.record(connection, staff_id, Message("log_downloaded_welcomes"), now)
    ids = [each.user_id for each in found]
    tokens = links.make_each(connection, Purpose.WELCOME, ids, now, made_by=staff_id)
    return [
        Welcome._make((*each, token, staff_id)) for each, token in zip(found, tokens, strict=True)
    ]


def queue_mail(connection: Connection, staff_id: int | None, now: datetime) -> int:
    """Returns for how many."""
    rows = update(_ROW).where(_is_waiting(now), _is_unmailed(now))
    if queued := connection.execute(rows.values(mail_due_at=now, mail_asked_by=staff_id)).rowcount:
        staff_log.record(connection, staff_id, Message("log_mailed_welcomes", count=queued), now)
    return queued


def stop_mail(connection: Connection) -> None:
    connection.execute(update(_ROW).where(_IS_QUEUED).values(mail_due_at=None))


def due_mail(connection: Connection, most: int, now: datetime) -> list[int]:
    query = select(_ROW.user_id).where(_ROW.mail_due_at <= now).order_by(_ROW.mail_due_at)
    return list(connection.scalars(query.limit(most)))


def take_mail(connection: Connection, user_id: int, now: datetime) -> Welcome | None:
    """It falls due again unless `end_mail` follows. So a crash loses none, but may repeat one."""
    query = _MEMBERS.add_columns(_ROW.mail_asked_by).where(_ROW.user_id == user_id)
    found = connection.execute(query.where(_IS_QUEUED, _is_waiting(now))).first()
    if found is None or not found[2] or not _may_still_ask(connection, found[3], now):
        end_mail(connection, user_id)
        return None
    _, name, address, staff_id = found
    again = update(_ROW).filter_by(user_id=user_id).values(mail_due_at=now + TRY_AGAIN_AFTER)
    connection.execute(again)
    token = links.make(connection, Purpose.WELCOME, user_id, now, email=address, made_by=staff_id)
    return Welcome(user_id, name, address, token, staff_id)


def end_mail(connection: Connection, user_id: int) -> None:
    connection.execute(update(_ROW).filter_by(user_id=user_id).values(mail_due_at=None))


def _may_still_ask(connection: Connection, staff_id: int | None, now: datetime) -> bool:
    try:
        check_duty(connection, staff_id, Duty.MEMBERS, now)
    except Refusal:
        return False
    return True


def _is_waiting(now: datetime) -> ColumnElement[bool]:
    """Not someone who has since been made staff, whose link only the operator may hold."""
    is_unclaimed = UserRow.password_hash == NO_PASSWORD, UserRow.role == Role.PLAYER
    account = exists().where(UserRow.id == _ROW.user_id, *is_unclaimed).correlate(_ROW)
    return account & ~is_barred(_ROW.user_id, now)


def _is_unmailed(now: datetime) -> ColumnElement[bool]:
    has_link = links.is_mailed(Purpose.WELCOME, _ROW.user_id, now)
    return ~_IS_QUEUED & _ADDRESS.is_not(None) & ~has_link
