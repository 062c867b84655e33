"""Making thousands of accounts, all or none.

A transaction holds up every table, so the rows are staged in short ones. One more then makes
the accounts, with a statement for each table and no Python for each row.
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
from poker.store.models.club.members import ImportedMemberRow, StagedMemberRow
from poker.store.stored_text import StoredText
from poker.text.message import Message
from poker.text.refusal import Refusal

_ABANDONED_AFTER = timedelta(minutes=30)
_STAGED = StagedMemberRow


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
    connection.execute(delete(_STAGED).filter_by(batch=batch.key))


def forget_abandoned(connection: Connection, now: datetime) -> None:
    """What a crash left."""
    connection.execute(delete(_STAGED).where(_STAGED.staged_at <= now - _ABANDONED_AFTER))


def make_accounts(connection: Connection, batch: Batch, now: datetime) -> None:
    """Of a batch that is wholly staged."""
    is_ours, at = _STAGED.batch == batch.key, literal(now, Moment)
    sums = select(func.count(), func.sum(_STAGED.opening_balance)).where(is_ours)
    staged, total = connection.execute(sums).one()
    if total is not None:
        check_duty(connection, batch.staff_id, Duty.MONEY, now)
    if staged != batch.size or _has_clash(connection, is_ours, now):
        raise Outdated("members_changed_meanwhile")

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
    user_id = _STAGED.place + (last_id - batch.size)  # one statement's ids have no gaps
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
    _open_balances(connection, batch, user_id, now)
    if batch.group_id:
        groups.add_new(
            connection, batch.staff_id, batch.group_id, select(user_id).where(is_ours), now
        )
    money = site_settings.currency(connection).amount
    detail = Message("opening_balances", total=money(total)) if total else ""
    action = Message("log_imported_members", count=batch.size)
    staff_log.record(connection, batch.staff_id, action, now, detail=detail)


def _has_clash(connection: Connection, is_ours: ColumnElement[bool], now: datetime) -> bool:
    clashes = (
        exists().where(UserRow.folded_name == _STAGED.folded_name)
        | exists().where(UserRow.skeleton == _STAGED.skeleton)
        | _STAGED.digest.in_(emails.barred_digests(now))
    )
    return connection.scalar(select(_STAGED.place).where(is_ours, clashes).limit(1)) is not None


def _open_balances(
    connection: Connection, batch: Batch, user_id: ColumnElement[int], now: datetime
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
    ledger.open_many(connection, balances.where(_STAGED.batch == batch.key).subquery(), now)
