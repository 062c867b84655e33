"""Players, as staff look them up."""

from datetime import datetime
from enum import StrEnum, auto
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, String, cast, func, select, true

from poker.rules.money import Cents
from poker.services.accounts import usernames
from poker.services.money.ledger import SITE_BOOK, Holder
from poker.services.protection.restrictions import Kind, is_in_force
from poker.services.staff.roles import STAFF_ROLES, Role
from poker.store.models import AccountRow, RestrictionRow, SeatRow, UserRow
from poker.store.models.tournaments import HAS_SEAT, EntryRow


class Group(StrEnum):
    ALL = auto()
    SEATED = auto()
    RESTRICTED = auto()
    STAFF = auto()
    GUESTS = auto()
    CLOSED = auto()


class Player(NamedTuple):
    id: int
    name: str
    role: Role
    created_at: datetime
    closed_at: datetime | None
    balance: Cents
    table_id: str | None
    restrictions: list[Kind]  # in force
    place: str  # in the order of names, which guests can share


def player(connection: Connection, user_id: int, now: datetime) -> Player | None:
    return next(iter(_players(connection, UserRow.id == user_id, now, most=1)), None)


def among(connection: Connection, user_ids: list[int], now: datetime) -> list[Player]:
    return _players(connection, UserRow.id.in_(user_ids), now, len(user_ids))


def search(
    connection: Connection, part: str, group: Group, after: str, now: datetime, most: int
) -> list[Player]:
    """Those with `part` in their name, in the order of names. It may read them all."""
    in_group = {
        Group.ALL: true(),
        Group.SEATED: UserRow.id.in_(
            select(SeatRow.user_id).union(select(EntryRow.user_id).where(HAS_SEAT))
        ),
        Group.RESTRICTED: UserRow.id.in_(select(RestrictionRow.user_id).where(is_in_force(now))),
        Group.STAFF: UserRow.role.in_(STAFF_ROLES),
        Group.GUESTS: UserRow.role == Role.GUEST,
        Group.CLOSED: UserRow.closed_at.is_not(None),
    }[group]
    name = UserRow.folded_name
    # A guest's name is stored with only its case folded.
    has_part = (func.instr(name, usernames.fold(part)) > 0) | (
        func.instr(name, part.casefold()) > 0
    )
    is_wanted = has_part & (name > after.casefold()) & (UserRow.role != Role.TOKEN)
    return _players(connection, in_group & is_wanted, now, most)


def _players(
    connection: Connection, condition: ColumnElement[bool], now: datetime, most: int
) -> list[Player]:
    balance = select(AccountRow.balance).filter_by(book=SITE_BOOK, kind=Holder.PLAYER)
    kinds = select(func.group_concat(RestrictionRow.kind.distinct())).where(is_in_force(now))
    seat = select(SeatRow.table_id).filter_by(user_id=UserRow.id)
    entry = select(EntryRow.table_id).filter_by(user_id=UserRow.id).where(HAS_SEAT)
    query = select(
        UserRow.folded_name,
        *(UserRow.id, UserRow.name, UserRow.role, UserRow.created_at, UserRow.closed_at),
        balance.filter_by(owner=cast(UserRow.id, String)).label("balance"),
        func.coalesce(seat.scalar_subquery(), entry.scalar_subquery()).label("table_id"),
        kinds.where(RestrictionRow.user_id == UserRow.id).label("kinds"),
    )
    rows = connection.execute(query.where(condition).order_by(UserRow.folded_name).limit(most))
    return list(map(_player, rows))


def _player(row: Any) -> Player:
    kinds = [kind for kind in Kind if kind in (row.kinds or "").split(",")]
    dates = row.created_at, row.closed_at
    return Player(
        row.id,
        row.name,
        Role(row.role),
        *dates,
        row.balance or 0,
        row.table_id,
        kinds,
        row.folded_name,
    )
