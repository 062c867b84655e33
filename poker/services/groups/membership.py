"""Which groups there are, who is in each, and who may see what is for one."""

from datetime import datetime
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, SQLColumnExpression, exists, func, select
from sqlalchemy.orm import aliased

from poker.services.staff.roles import STAFF_ROLES, Duty, is_barred
from poker.store.models import UserRow
from poker.store.models.club.groups import GroupMemberRow, GroupRow
from poker.text.message import Message
from poker.text.refusal import Refusal

# They run or police what is played, so they may watch. To play they must be members too.
OVERSEERS = tuple(
    role for role in STAFF_ROLES if role.duties & {Duty.TABLES, Duty.TOURNAMENTS, Duty.CONDUCT}
)
IS_MEMBER = GroupMemberRow.removed_at.is_(None)

Id = SQLColumnExpression[Any] | int | None


class Group(NamedTuple):
    id: int
    name: str
    size: int

    @property
    def size_in_words(self) -> Message:
        return Message("group_size", count=self.size)


class Member(NamedTuple):
    id: int
    name: str
    folded_name: str


_SIZE = select(func.count()).where(GroupMemberRow.group_id == GroupRow.id, IS_MEMBER)
_GROUPS = select(GroupRow.id, GroupRow.name, _SIZE.scalar_subquery()).filter_by(deleted_at=None)


def every(connection: Connection) -> list[Group]:
    return sorted(map(Group._make, connection.execute(_GROUPS)), key=lambda x: x.name.casefold())


def find(connection: Connection, id: int) -> Group | None:
    row = connection.execute(_GROUPS.where(GroupRow.id == id)).first()
    return Group._make(row) if row else None


def one(connection: Connection, id: int) -> Group:
    if (group := find(connection, id)) is None:
        raise Refusal("group_is_gone")
    return group


def named(connection: Connection, name: str) -> Group:
    for group in every(connection):
        if group.name.casefold() == name.casefold():
            return group
    raise Refusal("no_such_group", name=name)


def names(connection: Connection) -> dict[int, str]:
    """Of deleted ones too, which past tournaments can be for."""
    return dict(connection.execute(select(GroupRow.id, GroupRow.name)).all())


def name_of(connection: Connection, id: int | None) -> str | None:
    return connection.scalar(select(GroupRow.name).filter_by(id=id)) if id else None


def members(connection: Connection, group_id: int, after: str, most: int) -> list[Member]:
    """By name, from the one after that folded name."""
    query = select(UserRow.id, UserRow.name, UserRow.folded_name).join(GroupMemberRow)
    query = query.where(GroupMemberRow.group_id == group_id, IS_MEMBER, UserRow.folded_name > after)
    rows = connection.execute(query.order_by(UserRow.folded_name).limit(most))
    return [Member._make(row) for row in rows]


def member_ids(connection: Connection, group_id: int) -> frozenset[int]:
    query = select(GroupMemberRow.user_id).filter_by(group_id=group_id).where(IS_MEMBER)
    return frozenset(connection.scalars(query))


def outsiders(connection: Connection, group_id: int, user_ids: list[int]) -> list[int]:
    query = select(GroupMemberRow.user_id).filter_by(group_id=group_id).where(IS_MEMBER)
    inside = set(connection.scalars(query.where(GroupMemberRow.user_id.in_(user_ids))))
    return [id for id in user_ids if id not in inside]


def oversees(connection: Connection, user_id: int, now: datetime) -> bool:
    query = select(UserRow.id).filter_by(id=user_id).where(UserRow.role.in_(OVERSEERS))
    return connection.scalar(query.where(~is_barred(UserRow.id, now))) is not None


def admits(group_id: SQLColumnExpression[Any], user_id: Id) -> ColumnElement[bool]:
    """Whether they may play in something for that group, or for none."""
    row = aliased(GroupMemberRow)
    is_in = exists().where(
        row.group_id == group_id, row.user_id == user_id, row.removed_at.is_(None)
    )
    return group_id.is_(None) | is_in


def may_see(group_id: SQLColumnExpression[Any], user_id: Id) -> ColumnElement[bool]:
    user = aliased(UserRow)
    return admits(group_id, user_id) | exists().where(user.id == user_id, user.role.in_(OVERSEERS))
