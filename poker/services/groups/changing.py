"""What staff do with groups. `live/groups.py` then sees to seats, entries and open pages."""

from collections.abc import Collection
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import Connection, Select, literal, select, update
from sqlalchemy.dialects.sqlite import insert

from poker.services import events
from poker.services.accounts import usernames
from poker.services.groups import membership
from poker.services.groups.membership import IS_MEMBER
from poker.services.staff import staff_log
from poker.services.staff.roles import ACCOUNT_ROLES
from poker.store.models import TableRow, UserRow
from poker.store.models.base import Moment
from poker.store.models.club.groups import GroupMemberRow, GroupRow
from poker.store.models.series import SeriesRow, UsualTermsRow
from poker.store.models.tournaments import TournamentRow
from poker.table.settings import State
from poker.text.message import Message
from poker.text.refusal import Refusal

MOST_GROUPS, LONGEST_NAME = 50, 30
MOST_AT_ONCE = 500  # in one transaction, which holds up every table

_IS_ACCOUNT = UserRow.role.in_(ACCOUNT_ROLES) & UserRow.closed_at.is_(None)


class Added(NamedTuple):
    new: int
    not_found: tuple[str, ...]


def create(connection: Connection, by: int | None, name: str, now: datetime) -> int:
    _check_name(connection, name)
    if len(membership.every(connection)) >= MOST_GROUPS:
        raise Refusal("too_many_groups", most=MOST_GROUPS)
    made = insert(GroupRow).values(name=name, created_at=now).returning(GroupRow.id)
    id = connection.execute(made).scalar_one()
    _record(connection, by, id, Message("log_group_made", group=name), now)
    return id


def rename(connection: Connection, by: int | None, id: int, name: str, now: datetime) -> None:
    if (old := membership.one(connection, id).name) != name:
        _check_name(connection, name, own_id=id)
        connection.execute(update(GroupRow).filter_by(id=id).values(name=name))
        _record(connection, by, id, Message("log_group_renamed", old=old, new=name), now)


def delete(connection: Connection, by: int | None, id: int, now: datetime) -> None:
    group = membership.one(connection, id)
    if in_use := uses(connection, id):
        raise Refusal("group_in_use", names=in_use)
    connection.execute(update(GroupRow).filter_by(id=id).values(deleted_at=now))
    everyone = update(GroupMemberRow).filter_by(group_id=id).where(IS_MEMBER)
    connection.execute(everyone.values(removed_at=now))
    _record(connection, by, id, Message("log_group_deleted", group=group.name), now)


def uses(connection: Connection, id: int) -> tuple[str, ...]:
    """The names of what is for it, and is open or yet to come."""
    queries = (
        select(TableRow.name).filter_by(group_id=id).where(TableRow.state != State.CLOSED),
        select(TournamentRow.name).filter_by(group_id=id, ended_at=None),
        select(SeriesRow.name).filter_by(group_id=id, stopped_at=None),
        select(UsualTermsRow.name)
        .filter_by(group_id=id)
        .join(TournamentRow)
        .where(TournamentRow.ended_at.is_(None)),
    )
    return tuple(dict.fromkeys(name for each in queries for name in connection.scalars(each)))


def add(connection: Connection, by: int | None, id: int, user_id: int, now: datetime) -> None:
    """A second time does nothing."""
    group = membership.one(connection, id)
    if not connection.scalar(select(UserRow.id).filter_by(id=user_id).where(_IS_ACCOUNT)):
        raise Refusal("group_needs_account")
    _add(connection, by, group, [user_id], now)


def add_named(
    connection: Connection, by: int | None, id: int, names: Collection[str], now: datetime
) -> Added:
    """Those that are found, whatever the rest are."""
    group, typed = membership.one(connection, id), {usernames.fold(name): name for name in names}
    query = select(UserRow.folded_name, UserRow.id).where(UserRow.folded_name.in_(typed))
    found = dict(connection.execute(query.where(_IS_ACCOUNT)).all())
    new = _add(connection, by, group, list(found.values()), now)
    return Added(new, tuple(name for folded, name in typed.items() if folded not in found))


def add_new(connection: Connection, id: int, user_ids: Select[int], now: datetime) -> None:
    """Accounts that have just been made, after `log_added`, unless it has been deleted since."""
    if connection.scalar(select(GroupRow.id).filter_by(id=id, deleted_at=None)):
        rows = user_ids.add_columns(literal(id), literal(now, Moment))
        adding = insert(GroupMemberRow).from_select(["user_id", "group_id", "added_at"], rows)
        connection.execute(adding)
        events.add(connection, events.GroupChanged(id))


def log_added(connection: Connection, by: int | None, id: int, count: int, now: datetime) -> None:
    name = membership.one(connection, id).name
    _record(connection, by, id, Message("log_group_grew", count=count, group=name), now)


def remove(connection: Connection, by: int | None, id: int, user_id: int, now: datetime) -> None:
    """A second time does nothing."""
    group = membership.one(connection, id)
    own = update(GroupMemberRow).filter_by(group_id=id, user_id=user_id).where(IS_MEMBER)
    if connection.execute(own.values(removed_at=now)).rowcount:
        _record(connection, by, id, Message("log_group_left", group=group.name), now, user_id)


def log_choice(
    connection: Connection, by: int | None, name: str, group_id: int | None, now: datetime
) -> None:
    """Of whom a table or a tournament is for."""
    action = Message("log_for_everyone", name=name)
    if group_id:
        action = Message("log_for_group", name=name, group=membership.names(connection)[group_id])
    staff_log.append(connection, by, action, now)


def _add(
    connection: Connection,
    by: int | None,
    group: membership.Group,
    user_ids: list[int],
    now: datetime,
) -> int:
    if not (new := membership.outsiders(connection, group.id, user_ids)):
        return 0
    rows = [{"group_id": group.id, "user_id": id, "added_at": now} for id in new]
    connection.execute(insert(GroupMemberRow).prefix_with("OR REPLACE"), rows)
    if len(new) == 1:
        _record(
            connection, by, group.id, Message("log_group_joined", group=group.name), now, new[0]
        )
    else:
        _record(
            connection,
            by,
            group.id,
            Message("log_group_grew", count=len(new), group=group.name),
            now,
        )
    return len(new)


def _check_name(connection: Connection, name: str, own_id: int | None = None) -> None:
    if not 0 < len(name) <= LONGEST_NAME:
        raise Refusal("bad_group_name", most=LONGEST_NAME)
    for other in membership.every(connection):
        if other.id != own_id and other.name.casefold() == name.casefold():
            raise Refusal("group_name_taken")


def _record(
    connection: Connection,
    by: int | None,
    group_id: int,
    action: Message,
    now: datetime,
    user_id: int | None = None,
) -> None:
    staff_log.record(connection, by, action, now, user_id=user_id)
    events.add(connection, events.GroupChanged(group_id))
