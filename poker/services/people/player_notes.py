"""What a player has noted about another. Nobody else ever reads it."""

from collections.abc import Collection
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, delete, exists, func, insert, select

from poker.services import events
from poker.services.accounts.passwords import NO_PASSWORD
from poker.services.tables.chat import one_line
from poker.store.models import UserRow
from poker.store.models.people import PlayerNoteRow
from poker.table.seat import Person
from poker.text.refusal import Refusal

LONGEST_NOTE = 500
MOST_NOTES = 2000
COLOURS = ("red", "orange", "yellow", "green", "blue", "purple")


class Note(NamedTuple):
    text: str = ""
    colour: str = ""


NO_NOTE = Note()

# Or a reset by staff, a guest's name handed on, or a token's sign-in link would open the notes.
IS_READABLE = ~exists().where(
    UserRow.id == PlayerNoteRow.user_id,
    (UserRow.masked_at >= PlayerNoteRow.written_at)
    | (UserRow.reclaimed_at >= PlayerNoteRow.written_at)
    | (UserRow.linked_at >= PlayerNoteRow.written_at),
)
_HIDDEN_FOR_NOW = select(PlayerNoteRow.user_id).where(
    exists().where(
        UserRow.id == PlayerNoteRow.user_id,
        UserRow.linked_at >= PlayerNoteRow.written_at,
        UserRow.password_hash != NO_PASSWORD,
    )
)
_BETWEEN = select(PlayerNoteRow).where(
    PlayerNoteRow.user_id.in_(bindparam("writers", expanding=True)),
    PlayerNoteRow.about_id.in_(bindparam("people", expanding=True)),
    IS_READABLE,
)


def load(
    connection: Connection, writers: Collection[int], people: Collection[Person]
) -> dict[tuple[int, Person], Note]:
    """By who wrote each, and on whom."""
    asked = {"writers": list(writers), "people": [person.id for person in people]}
    return {
        (row.user_id, Person(row.about_id, row.name)): Note(row.text, row.colour)
        for row in connection.execute(_BETWEEN, asked)
    }


def clean(typed: str, colour: str) -> Note:
    text = "\n".join(filter(None, map(one_line, typed.splitlines())))
    if len(text) > LONGEST_NOTE:
        raise Refusal("note_too_long", count=len(text), most=LONGEST_NOTE)
    if colour and colour not in COLOURS:
        raise Refusal("no_such_colour")
    return Note(text, colour)


def save(connection: Connection, user_id: int, about: Person, note: Note, now: datetime) -> None:
    """An empty one is deleted."""
    if about.id == user_id:
        raise Refusal("note_only_others")
    whose = {"user_id": user_id, "about_id": about.id, "name": about.name}
    if connection.scalar(_HIDDEN_FOR_NOW.filter_by(**whose)):  # they would lose it unseen
        raise Refusal("note_needs_password")
    connection.execute(delete(PlayerNoteRow).filter_by(**whose))
    if note != NO_NOTE:
        count = select(func.count()).select_from(PlayerNoteRow).filter_by(user_id=user_id)
        if connection.execute(count.where(IS_READABLE)).scalar_one() >= MOST_NOTES:
            raise Refusal("too_many_notes", most=MOST_NOTES)
        connection.execute(insert(PlayerNoteRow), whose | note._asdict() | {"written_at": now})
    events.add(connection, events.NotesChanged(user_id))
