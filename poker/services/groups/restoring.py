"""Across a restore, whoever left a group stays out, and a group's games stay its own."""

from collections.abc import Mapping
from datetime import datetime
from typing import Any, NamedTuple

from sqlalchemy import Connection, insert, select, update

from poker.store.models import TableRow
from poker.store.models.club.groups import GroupMemberRow, GroupRow
from poker.store.models.series import SeriesRow
from poker.store.models.tournaments import TournamentRow

# What can be for a group, with the columns by which it is known in both databases.
_KEPT: dict[Any, tuple[str, ...]] = {
    TableRow: ("id",),
    TournamentRow: ("id", "created_at"),
    SeriesRow: ("id",),
}


class Shut(NamedTuple):
    groups: list[Any]
    removals: list[tuple[int, int, datetime]]  # group, user and when
    kept: list[tuple[Any, dict[str, Any], int]]  # a model, its row's columns, and the group


NOTHING = Shut([], [], [])


def read(connection: Connection) -> Shut:
    row = GroupMemberRow
    removed = select(row.group_id, row.user_id, row.removed_at).where(row.removed_at.is_not(None))
    kept = [
        (model, {name: each[name] for name in names}, each["group_id"])
        for model, names in _KEPT.items()
        for each in connection.execute(select(model).where(model.group_id.is_not(None))).mappings()
    ]
    return Shut(list(connection.execute(select(GroupRow))), list(connection.execute(removed)), kept)


def carry(connection: Connection, shut: Shut, user_ids: Mapping[int | None, int]) -> None:
    ids = {group.id: _same_group(connection, group) for group in shut.groups}
    for group_id, user_id, at in shut.removals:
        own = update(GroupMemberRow).filter_by(
            group_id=ids[group_id], user_id=user_ids.get(user_id)
        )
        # Unless the copy is the later, and has them back.
        connection.execute(own.where(GroupMemberRow.added_at <= at).values(removed_at=at))
    for model, columns, group_id in shut.kept:
        for_everyone = update(model).filter_by(**columns, group_id=None)
        connection.execute(for_everyone.values(group_id=ids[group_id]))


def _same_group(connection: Connection, group: Any) -> int:
    """One that was made since the copy comes back empty, as a promotion is not carried either."""
    as_old = select(GroupRow.id).filter_by(created_at=group.created_at)
    for same in ({"id": group.id}, {"name": group.name}):
        if id := connection.scalar(as_old.filter_by(**same)):
            return id
    row = {"name": group.name, "created_at": group.created_at, "deleted_at": group.deleted_at}
    return connection.execute(insert(GroupRow).returning(GroupRow.id), row).scalar_one()
