"""What is said at the tables."""

import unicodedata
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from sqlalchemy import Connection, Label, delete, insert, select

from poker.services import events
from poker.services.home_games import members
from poker.services.protection import restrictions
from poker.services.staff import staff_log
from poker.services.staff.roles import check_may_act_on
from poker.store.models import ChatRow, UserRow
from poker.table.seat import Person
from poker.text.message import Message
from poker.text.refusal import Refusal

LONGEST_MESSAGE = 200
KEPT_FOR = timedelta(days=30)

_JOINERS = "\u200c\u200d"  # emoji and some scripts need these two


class Line(NamedTuple):
    id: int
    sender: Person
    text: str
    sent_at: datetime


def one_line(typed: str) -> str:
    """Without the invisible characters that could reorder what is around it."""
    text = "".join(
        character
        for character in " ".join(typed.split())
        if character in _JOINERS or unicodedata.category(character) not in ("Cc", "Cf", "Cs")
    )
    return text.strip() if text.strip(f" {_JOINERS}") else ""


def clean(typed: str) -> str:
    if not (text := one_line(typed)):
        raise Refusal("chat_empty")
    if len(text) > LONGEST_MESSAGE:
        raise Refusal("chat_too_long", most=LONGEST_MESSAGE, count=len(text))
    return text


def check_may_speak(connection: Connection, user_id: int, at: datetime) -> None:
    for each in restrictions.in_force(connection, user_id, at):
        if each.kind in (restrictions.Kind.MUTE, restrictions.Kind.SUSPENSION):
            raise Refusal("chat_muted")


def store(connection: Connection, table_id: str, sender: Person, text: str, at: datetime) -> None:
    check_may_speak(connection, sender.id, at)
    row = insert(ChatRow).values(table_id=table_id, user_id=sender.id, text=text, sent_at=at)
    id = connection.execute(row.returning(ChatRow.id)).scalar_one()
    events.add(connection, events.ChatSaid(table_id, id))


def latest(connection: Connection, table_id: str, count: int) -> list[Line]:
    """The oldest first."""
    query = (
        select(ChatRow, _name_at(connection, table_id))
        .join(UserRow)
        .where(ChatRow.table_id == table_id)
        .order_by(ChatRow.id.desc())
        .limit(count)
    )
    return [_message(row) for row in reversed(connection.execute(query).all())]


def find(connection: Connection, table_id: str, message_id: int) -> Line | None:
    query = select(ChatRow, _name_at(connection, table_id)).join(UserRow)
    query = query.where(ChatRow.id == message_id, ChatRow.table_id == table_id)
    row = connection.execute(query).first()
    return _message(row) if row else None


def remove(
    connection: Connection, table_id: str, message_id: int, staff_id: int, at: datetime
) -> None:
    """Its words stay in the staff log."""
    if (message := find(connection, table_id, message_id)) is None:
        raise Refusal("chat_gone")
    check_may_act_on(connection, staff_id, message.sender.id)
    connection.execute(delete(ChatRow).filter_by(id=message_id))
    action, sender_id = Message("log_removed_message", table=table_id), message.sender.id
    staff_log.record(connection, staff_id, action, at, user_id=sender_id, detail=message.text)
    events.add(connection, events.ChatRemoved(table_id, message_id))


def delete_old(connection: Connection, now: datetime) -> None:
    connection.execute(delete(ChatRow).where(ChatRow.sent_at <= now - KEPT_FOR))


def _name_at(connection: Connection, table_id: str) -> Label[str]:
    return members.name_at(members.game_of(connection, table_id)).label("name")


def _message(row: Any) -> Line:
    return Line(row.id, Person(row.user_id, row.name), row.text, row.sent_at)
