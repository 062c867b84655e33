"""Accounts, with their names and passwords."""

from datetime import datetime
from typing import NamedTuple

from sqlalchemy import Connection, delete, insert, select, update

from poker.rules.money import Cents
from poker.services.accounts import links, sign_ins, usernames
from poker.services.applications import queue
from poker.services.money import ledger
from poker.services.staff import site_settings
from poker.services.staff.roles import Role
from poker.store.models import UserRow
from poker.store.models.club.members import AcceptedImportRow, StagedMemberRow
from poker.store.models.games import ClaimRow
from poker.table.reasons import Reason
from poker.text.refusal import Refusal

SHORTEST_PASSWORD, LONGEST_PASSWORD = 8, 200


class Credentials(NamedTuple):
    id: int
    password_hash: str
    is_closed: bool


def check_password(password: str) -> None:
    if not SHORTEST_PASSWORD <= len(password) <= LONGEST_PASSWORD:
        raise Refusal("bad_password", least=SHORTEST_PASSWORD, most=LONGEST_PASSWORD)


def create(
    connection: Connection,
    name: str,
    password_hash: str,
    now: datetime,
    role: Role = Role.PLAYER,
    *,
    must_confirm_age: bool = False,
) -> int:
    row = free_name(connection, name) | {"password_hash": password_hash}
    user_id = connection.execute(
        insert(UserRow)
        .values(**row, role=role, created_at=now, must_confirm_age=must_confirm_age)
        .returning(UserRow.id)
    ).scalar_one()
    ledger.open_account(connection, ledger.player_account(user_id))
    _give_starting_balance(connection, user_id, now)
    return user_id


def give_account(
    connection: Connection, guest_id: int, name: str, password_hash: str, now: datetime
) -> None:
    row = free_name(connection, name) | {"password_hash": password_hash, "role": Role.PLAYER}
    connection.execute(update(UserRow).filter_by(id=guest_id), row)
    connection.execute(delete(ClaimRow).filter_by(user_id=guest_id))
    _give_starting_balance(connection, guest_id, now)


def credentials(connection: Connection, who: int | str) -> Credentials | None:
    """By id or by name."""
    is_them = (
        UserRow.id == who if isinstance(who, int) else UserRow.folded_name == usernames.fold(who)
    )
    query = select(UserRow.id, UserRow.password_hash, UserRow.closed_at.is_not(None))
    row = connection.execute(query.where(is_them)).first()
    return Credentials._make(row) if row else None


def set_password(
    connection: Connection, user_id: int, password_hash: str, now: datetime, keep: str | None = None
) -> None:
    """Ends every link, and every sign-in but `keep`."""
    connection.execute(update(UserRow).filter_by(id=user_id), {"password_hash": password_hash})
    sign_ins.end(connection, user_id, Reason.PASSWORD_CHANGED, keep=keep)
    links.void(connection, now, user_id=user_id)


def starting_balance(connection: Connection) -> Cents:
    """What a new account is given."""
    settings = site_settings.load(connection)
    return 0 if settings.is_real_money else settings.starting_balance


def _give_starting_balance(connection: Connection, user_id: int, now: datetime) -> None:
    if amount := starting_balance(connection):
        key, kind = f"starting-balance:{user_id}", ledger.Kind.STARTING_BALANCE
        account = ledger.player_account(user_id)
        gift = ledger.Transfer(key, kind, ledger.CASHIER, account, amount)
        ledger.make(connection, gift, now)


def free_name(connection: Connection, name: str) -> dict[str, str]:
    row = usernames.columns(name)
    if _is_taken(connection, folded_name=row["folded_name"]):
        raise usernames.NameRefusal("username_taken")
    if _is_taken(connection, skeleton=row["skeleton"]):
        raise usernames.NameRefusal("username_looks_taken")
    return row


def _is_taken(connection: Connection, **same: str) -> bool:
    account = connection.scalar(select(UserRow.id).filter_by(**same).limit(1))
    imported = select(StagedMemberRow.place).filter_by(**same)
    imported = imported.where(StagedMemberRow.batch.in_(select(AcceptedImportRow.key)))
    return bool(account or connection.scalar(imported.limit(1)) or queue.holds(connection, **same))
