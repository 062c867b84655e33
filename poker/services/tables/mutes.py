"""Whom each player would rather not read.

A mute is of a player under one name. If it followed them to another, as in a home game, it would
tell the muter that the two are one.
"""

from sqlalchemy import Connection, bindparam, delete, func, insert, select

from poker.services import events
from poker.services.accounts import usernames
from poker.services.home_games import members
from poker.store.models import MuteRow, UserRow
from poker.table.seat import Person
from poker.text.refusal import Refusal

MOST_MUTED = 200

_MUTED = (
    select(MuteRow.muted_id, MuteRow.name)
    .where(MuteRow.user_id == bindparam("user_id"))
    .order_by(MuteRow.name.collate("nocase"))
)


def muted_by(connection: Connection, user_id: int) -> tuple[Person, ...]:
    return tuple(map(Person._make, connection.execute(_MUTED, {"user_id": user_id})))


def set_muted(connection: Connection, user_id: int, other: Person, is_muted: bool) -> None:
    if other.id == user_id:
        raise Refusal("mute_only_others")
    mute = {"user_id": user_id, "muted_id": other.id, "name": other.name}
    connection.execute(delete(MuteRow).filter_by(**mute))
    events.add(connection, events.MutesChanged(user_id))
    if is_muted:
        count = select(func.count()).select_from(MuteRow).filter_by(user_id=user_id)
        if connection.execute(count).scalar_one() >= MOST_MUTED:
            raise Refusal("too_many_muted", most=MOST_MUTED)
        connection.execute(insert(MuteRow), mute)


def mute_name(connection: Connection, user_id: int, name: str, table_id: str) -> None:
    """Whoever has that name at that table."""
    if game_id := members.game_of(connection, table_id):
        member = members.named(connection, game_id, name)
        other = member.person if member else None
    else:
        named = select(UserRow.id, UserRow.name).filter_by(folded_name=usernames.fold(name))
        other = next(map(Person._make, connection.execute(named)), None)
    if other is None:
        raise Refusal("mute_only_others")
    set_muted(connection, user_id, other, is_muted=True)


def unmute_name(connection: Connection, user_id: int, name: str) -> None:
    """The list shows each name once, so this is everyone who was muted under it."""
    connection.execute(delete(MuteRow).filter_by(user_id=user_id, name=name))
    events.add(connection, events.MutesChanged(user_id))
