"""How the members of a game like to be paid: a handle, or a few words."""

from sqlalchemy import Connection, delete, insert, select

from poker.services import events
from poker.store.models.games import MemberRow
from poker.store.models.settling import PayNoteRow
from poker.table.seat import Person
from poker.text.refusal import Refusal

LONGEST = 100
_JOINERS = dict.fromkeys((0x200C, 0x200D))  # which emoji and several scripts need


def of_game(connection: Connection, game_id: str) -> dict[Person, str]:
    is_theirs = (MemberRow.game_id == game_id) & (MemberRow.user_id == PayNoteRow.user_id)
    query = select(PayNoteRow.user_id, MemberRow.name, PayNoteRow.text).join(MemberRow, is_theirs)
    query = query.where(PayNoteRow.game_id == game_id).order_by(MemberRow.folded_name)
    return {Person(id, name): text for id, name, text in connection.execute(query)}


def keep(connection: Connection, game_id: str, user_id: int, typed: str) -> None:
    """Nothing typed takes it away."""
    if len(text := " ".join(typed.split())) > LONGEST:
        raise Refusal("pay_note_too_long", most=LONGEST)
    # A mark that turns the text round would show one handle and copy another.
    if not text.translate(_JOINERS).isprintable():
        raise Refusal("pay_note_unshowable")
    whose = {"game_id": game_id, "user_id": user_id}
    connection.execute(delete(PayNoteRow).filter_by(**whose))
    if text:
        connection.execute(insert(PayNoteRow), whose | {"text": text})
    events.add(connection, events.GameChanged(game_id))
