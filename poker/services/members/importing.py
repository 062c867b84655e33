"""Making thousands of accounts, all or none.

A transaction holds up every table, so the rows are staged in short ones. One more accepts them
all, and from then on nothing can stop the import: their names are taken, and their accounts are
made a slice at a time, after a crash too.
"""

from datetime import datetime, timedelta
from typing import Any, NamedTuple

from sqlalchemy import (
    ColumnElement,
    Connection,
    String,
    case,
    cast,
    delete,
    exists,
    func,
    insert,
    literal,
    select,
)

from poker.services.accounts import emails, users
from poker.services.accounts.passwords import NO_PASSWORD
from poker.services.groups import changing as groups
from poker.services.members.member_file import Member
from poker.services.money import ledger
from poker.services.staff import site_settings, staff_log
from poker.services.staff.roles import Duty, check_duty
from poker.store.models import UserRow
from poker.store.models.accounts import EmailRow
from poker.store.models.base import Moment
from poker.store.models.club.members import AcceptedImportRow, ImportedMemberRow, StagedMemberRow
from poker.store.stored_text import StoredText
from poker.text.message import Message
from poker.text.refusal import Refusal

_ABANDONED_AFTER = timedelta(minutes=30)
ACCOUNTS_A_SLICE = 500
_STAGED = StagedMemberRow
_IS_ACCEPTED = _STAGED.batch.in_(select(AcceptedImportRow.key))


class Outdated(Refusal):
    """A name or an address has been taken since the rows were checked."""


class Batch(NamedTuple):
    key: str  # new for each try
    size: int
    staff_id: int | None
    mails_links: bool
    group_id: int | None = None  # that they all join


def stage(
    connection: Connection, batch: Batch, members: list[tuple[int, Member]], now: datetime
) -> None:
    """Each with its place, from 1."""
    shared = {"batch": batch.key, "staged_at": now}
    rows = [member._asdict() | shared | {"place": place} for place, member in members]
    connection.execute(insert(_STAGED), rows)


def discard(connection: Connection, batch: Batch) -> None:
    """Unless it is accepted."""
    connection.execute(delete(_STAGED).filter_by(batch=batch.key).where(~_IS_ACCEPTED))


def forget_abandoned(connection: Connection, now: datetime) -> None:
    """What a crash left."""
    is_old = _STAGED.staged_at <= now - _ABANDONED_AFTER
    connection.execute(delete(_STAGED).where(is_old, ~_IS_ACCEPTED))


def forget_all(connection: Connection) -> None:
    """In a restored copy, into which the accounts have been carried."""
    for rows in (_STAGED, AcceptedImportRow):
        connection.execute(delete(rows))


def accept(connection: Connection, batch: Batch, now: datetime) -> None:
    """A batch that is wholly staged."""
    is_ours = _STAGED.batch == batch.key
    sums = select(func.count(), func.sum(_STAGED.opening_balance)).where(is_ours)
    staged, total = connection.execute(sums).one()
    if total is not None:
        check_duty(connection, batch.staff_id, Duty.MONEY, now)
    if staged != batch.size or under_way(connection) or _has_clash(connection, is_ours, now):
        raise Outdated("members_changed_meanwhile")
    connection.execute(insert(AcceptedImportRow), batch._asdict())
    if batch.group_id:
        groups.log_added(connection, batch.staff_id, batch.group_id, batch.size, now)
    money = site_settings.currency(connection).amount
    detail = Message("opening_balances", total=money(total)) if total else ""
    action = Message("log_imported_members", count=batch.size)
    staff_log.record(connection, batch.staff_id, action, now, detail=detail)


def under_way(connection: Connection) -> Batch | None:
    row = connection.execute(select(AcceptedImportRow)).first()
    return Batch(**row._asdict()) if row else None


def make_next_accounts(connection: Connection, now: datetime) -> bool:
    """With a statement for each table, and no Python for each row. Returns whether any are left."""
    if (batch := under_way(connection)) is None:
        return False
    first = select(func.min(_STAGED.place)).filter_by(batch=batch.key)
    last_place = min(batch.size, (connection.scalar(first) or 0) + ACCOUNTS_A_SLICE - 1)
    is_ours = (_STAGED.batch == batch.key) & (_STAGED.place <= last_place)
    at = literal(now, Moment)

    def copy(model: Any, *which: ColumnElement[bool], **columns: Any) -> int:
        rows = select(*columns.values()).where(is_ours, *which).order_by(_STAGED.place)
        return connection.execute(insert(model).from_select(list(columns), rows)).lastrowid

    last_id = copy(
        UserRow,
        name=_STAGED.name,
        folded_name=_STAGED.folded_name,
        skeleton=_STAGED.skeleton,
        password_hash=literal(NO_PASSWORD),
        must_confirm_age=literal(True),
        created_at=at,
    )
    user_id = _STAGED.place + (last_id - last_place)  # one statement's ids have no gaps
    has_address = _STAGED.address.is_not(None)
    copy(
        EmailRow,
        has_address,
        user_id=user_id,
        digest=_STAGED.digest,
        address=_STAGED.address,
        follows_issued_reset=literal(True),
    )
    copy(
        ImportedMemberRow,
        user_id=user_id,
        digest=_STAGED.digest,
        opening_balance=_STAGED.opening_balance,
        mail_due_at=case((has_address & literal(batch.mails_links), at)),
        mail_asked_by=literal(batch.staff_id),
    )
    _open_balances(connection, batch, is_ours, user_id, now)
    if batch.group_id:
        groups.add_new(connection, batch.group_id, select(user_id).where(is_ours), now)
    connection.execute(delete(_STAGED).where(is_ours))
    if last_place == batch.size:
        connection.execute(delete(AcceptedImportRow))
    return last_place < batch.size


def _has_clash(connection: Connection, is_ours: ColumnElement[bool], now: datetime) -> bool:
    clashes = (
        exists().where(UserRow.folded_name == _STAGED.folded_name)
        | exists().where(UserRow.skeleton == _STAGED.skeleton)
        | _STAGED.digest.in_(emails.barred_digests(now))
    )
    return connection.scalar(select(_STAGED.place).where(is_ours, clashes).limit(1)) is not None


def _open_balances(
    connection: Connection,
    batch: Batch,
    is_ours: ColumnElement[bool],
    user_id: ColumnElement[int],
    now: datetime,
) -> None:
    """An opening balance is an adjustment by staff, so a restore lists it to be applied again."""
    owner, is_given = cast(user_id, String), _STAGED.opening_balance.is_not(None)

    def either(given: Any, otherwise: Any) -> ColumnElement[Any]:
        return case((is_given, given), else_=otherwise)

    balances = select(
        _STAGED.place,
        owner.label("owner"),
        either(f"opening-balance:{batch.key}:" + owner, "starting-balance:" + owner).label("key"),
        either(ledger.Kind.ADJUSTMENT.value, ledger.Kind.STARTING_BALANCE.value).label("kind"),
        either(_STAGED.opening_balance, users.starting_balance(connection)).label("amount"),
        either(literal(Message("opening_balance"), StoredText), None).label("note"),
    )
    ledger.open_many(connection, balances.where(is_ours).subquery(), now)
