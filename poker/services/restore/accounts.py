"""Accounts across a restore: credentials, restrictions and closures never go back in time."""

from datetime import datetime
from itertools import count
from typing import Any, NamedTuple

from sqlalchemy import Connection, delete, insert, select, update

from poker.services.accounts import closing, recovery, usernames
from poker.services.money import ledger
from poker.services.protection import limits, restrictions
from poker.services.staff.roles import Role, lesser_of
from poker.store.models import LimitRow, RestrictionRow, UserRow
from poker.store.models.accounts import EmailRow, RecoveryCodeRow, SecondFactorRow
from poker.store.models.club.members import ImportedMemberRow

Columns = dict[str, Any]
Ids = dict[
    int | None, int
]  # each user's id in the restored database, by their id in the replaced one

# The rows of each credential, by the column of `users` that says when it last changed.
_CREDENTIALS: dict[str, tuple[Any, ...]] = {
    "password_stamp": (),
    "email_stamp": (EmailRow,),
    "two_step_stamp": (SecondFactorRow, RecoveryCodeRow),
}
_ONLY_EVER_RISE = (
    *("closed_at", "cards_after", "reclaimed_at", "masked_through", "masked_at"),
    "codes_replaced",
)


class Account(NamedTuple):
    user: Columns
    rows: dict[Any, list[Columns]]  # by model


def read(connection: Connection, now: datetime) -> list[Account]:
    accounts = {
        user["id"]: Account(dict(user), {})
        for user in connection.execute(select(UserRow)).mappings()
    }
    for model in (
        RestrictionRow,
        LimitRow,
        EmailRow,
        SecondFactorRow,
        RecoveryCodeRow,
        ImportedMemberRow,
    ):
        query = select(model)
        if model is RestrictionRow:
            query = query.where(restrictions.is_in_force(now))
        for row in connection.execute(query).mappings():
            accounts[row["user_id"]].rows.setdefault(model, []).append(_without_id(dict(row)))
    return list(accounts.values())


def carry(connection: Connection, accounts: list[Account], is_later: bool, now: datetime) -> Ids:
    """Unless these are known to be later, the copy keeps a credential that has no stamp."""
    ids: Ids = {}
    for account in accounts:
        copied = _find(connection, account.user)
        is_new = copied is None
        if copied := copied or _add(connection, account.user):
            ids[account.user["id"]] = copied["id"]
            _carry_standing(connection, account.user, copied)
            _carry_protections(connection, account, copied["id"], now)
            _carry_import(connection, account, copied["id"])
            _carry_credentials(connection, account, copied, is_later or is_new)
            if any(
                each["closed_at"] and not each["password_hash"] for each in (account.user, copied)
            ):
                closing.erase(connection, copied["id"], now)
    if not recovery.operators(connection):  # it has changed hands since, and somebody must open it
        since = [ids[user["id"]] for user, _ in accounts if user["role"] == Role.OPERATOR]
        connection.execute(update(UserRow).where(UserRow.id.in_(since)).values(role=Role.OPERATOR))
    return ids


def _find(connection: Connection, user: Columns) -> Columns | None:
    """A guest's name changes when they sign up, and a restore may have changed an id."""
    as_old = select(UserRow).filter_by(created_at=user["created_at"])
    for column in ("folded_name", "id"):
        if found := connection.execute(as_old.filter_by(**{column: user[column]})).first():
            return found._asdict()
    return None


def _add(connection: Connection, user: Columns) -> Columns | None:
    if user["role"] == Role.GUEST:
        return None  # with no game to reclaim it in, nobody could use it
    is_taken = connection.scalar(select(UserRow.id).filter_by(id=user["id"]))
    row = _without_id(user) if is_taken else user
    if user["role"] != Role.TOKEN:  # which comes without its secret, only to be named in the log
        row = row | _free_name(connection, user["name"]) | {"role": Role.PLAYER}
    added = connection.execute(insert(UserRow).values(row).returning(UserRow))
    copied = added.one()._asdict()
    ledger.open_account(connection, ledger.player_account(copied["id"]))
    return copied


def _free_name(connection: Connection, wanted: str) -> Columns:
    """Two people can have had it, if a database was lost between them."""
    name, numbers = wanted, count(2)
    while connection.scalar(select(UserRow.id).filter_by(folded_name=usernames.fold(name))):
        name = f"{wanted[:16]}-{next(numbers)}"
    return usernames.columns(name)


def _carry_standing(connection: Connection, user: Columns, copied: Columns) -> None:
    """A dismissal carries over. A promotion does not, as the restore may be meant to undo it.

    A move from one narrow role to another is both, and so leaves a player.
    """
    row = {
        name: max(filter(None, (user[name], copied[name])), default=copied[name])
        for name in _ONLY_EVER_RISE
    }
    row["must_confirm_age"] = user["must_confirm_age"] and copied["must_confirm_age"]
    if user["role"] != Role.GUEST and copied["role"] == Role.GUEST:
        row |= _free_name(connection, user["name"]) | {"role": Role.PLAYER}
    elif user["role"] != Role.GUEST:
        row["role"] = lesser_of(Role(user["role"]), Role(copied["role"]))
    connection.execute(update(UserRow).filter_by(id=copied["id"]), row)


def _carry_protections(connection: Connection, account: Account, id: int, now: datetime) -> None:
    held = restrictions.in_force(connection, id, now)
    for each in account.rows.get(RestrictionRow, ()):
        if (each["kind"], each["reason"], each["starts_at"], each["ends_at"]) not in held:
            connection.execute(insert(RestrictionRow), each | {"user_id": id})
    own = limits.of(connection, id)  # the stricter stays, since it is not known which is later
    for each in account.rows.get(LimitRow, ()):
        if each["kind"] not in own or each["value"] <= own[each["kind"]].value:
            connection.execute(insert(LimitRow).prefix_with("OR REPLACE"), each | {"user_id": id})


def _carry_import(connection: Connection, account: Account, id: int) -> None:
    """So that importing the same file again is still harmless."""
    for each in account.rows.get(ImportedMemberRow, ()):
        row = each | {"user_id": id, "mail_asked_by": None}
        connection.execute(insert(ImportedMemberRow).prefix_with("OR IGNORE"), row)


def _carry_credentials(
    connection: Connection, account: Account, copied: Columns, is_later: bool
) -> None:
    user, own = account.user, update(UserRow).filter_by(id=copied["id"])
    for stamp, models in _CREDENTIALS.items():
        if user[stamp] < copied[stamp] or (user[stamp] == copied[stamp] and not is_later):
            continue
        if stamp == "password_stamp":
            connection.execute(own.values(password_hash=user["password_hash"]))
        for model in models:
            connection.execute(delete(model).filter_by(user_id=copied["id"]))
            for each in account.rows.get(model, ()):
                connection.execute(insert(model), each | {"user_id": copied["id"]})
        connection.execute(own.values({stamp: user[stamp]}))  # those writes have just moved it


def _without_id(row: Columns) -> Columns:
    return {name: value for name, value in row.items() if name != "id"}
