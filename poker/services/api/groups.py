"""Groups, and their members."""

from msgspec import Struct
from sqlalchemy import Connection, select

from poker.services.api.shapes import Page, Person, Window
from poker.services.groups import membership
from poker.store.models import UserRow
from poker.store.models.club.groups import GroupMemberRow


class Group(Struct):
    id: int
    name: str
    members: int


def one(connection: Connection, id: int) -> Group | None:
    found = membership.find(connection, id)
    return Group(*found) if found else None


def listed(connection: Connection, window: Window) -> Page[Group]:
    return window.cut_from([Group(*each) for each in membership.every(connection)])


def members(connection: Connection, id: int, window: Window) -> Page[Person]:
    query = select(UserRow.id, UserRow.name).join(GroupMemberRow)
    query = query.where(GroupMemberRow.group_id == id, membership.IS_MEMBER)
    rows = connection.execute(window.newest_first(query, UserRow.id))
    return window.page([Person(*row) for row in rows], lambda each: each.id)
