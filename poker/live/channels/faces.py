"""The pictures at one table's seats, and each viewer's notes on those players.

They have a channel of their own, so that a hand never works them out or compares them. Nothing is
read until somebody looks.
"""

import hmac
from collections.abc import Callable, Collection
from functools import cache
from typing import NamedTuple

from poker.live.channels.channel import Channel, Draw, Parts, Viewer
from poker.services.home_games import members
from poker.services.people import avatars, player_notes
from poker.store.database import Database
from poker.table.seat import Person
from poker.table.state import Table
from poker.table.views.faces import Drawing, FaceView, SeatNoteView, people_shown

NOTE_SHOWN = 40  # characters
MOST_REMEMBERED = 50  # players, so that a card still works after its player has left


class Sources(NamedTuple):
    database: Database
    secret: str
    shows_uploads: Callable[[], bool]


class Seen(NamedTuple):
    person: Person
    face: FaceView


class Faces:
    def __init__(self, table: Table, render: Draw, sources: Sources) -> None:
        self._table_id, self._sources = table.settings.id, sources
        self._seat_count, self._people = table.settings.seat_count, people_shown(table)
        self._channel = Channel(render)
        self._drawings: dict[int, Drawing] = {}
        self._seen: dict[str, Seen] = {}  # by handle, the latest last
        self._is_stale = True

    def follow(self, table: Table) -> None:
        people, seat_count = people_shown(table), table.settings.seat_count
        if people != self._people or seat_count != self._seat_count:
            self._people, self._seat_count = people, seat_count
            self.refresh()
            self._send_notes(self._channel.viewers)

    def follow_avatar(self, person_id: int) -> None:
        if any(person.id == person_id for person in self._people.values()):
            self.refresh()

    def follow_notes(self, person_id: int) -> None:
        self._send_notes([each for each in self._channel.viewers if each.person_id == person_id])

    def refresh(self) -> None:
        self._is_stale = True
        if self._channel.viewers:
            self._catch_up()

    def page_for(self, person_id: int) -> Parts:
        self._catch_up()
        return {**self._channel.public, **self._notes([person_id])[person_id]}

    def join(self, viewer: Viewer) -> None:
        self._catch_up()
        self._channel.join(viewer)
        self._send_notes([viewer])

    def leave(self, viewer: Viewer) -> None:
        self._channel.leave(viewer)

    def find(self, handle: str) -> Seen | None:
        """Someone who sits here, or lately did."""
        self._catch_up()
        return self._seen.get(handle)

    def _catch_up(self) -> None:
        if not self._is_stale:
            return
        database, secret, shows_uploads = self._sources
        ids = [person.id for person in self._people.values()]
        with database.read() as connection:
            game_id = members.game_of(connection, self._table_id)
            found = avatars.load(connection, secret, ids, game_id)
        self._drawings = avatars.told_apart(found, self._drawings)
        faces = {number: FaceView(number) for number in range(1, self._seat_count + 1)}
        for handle, (person, face) in self._seen.items():  # an upload leaves with its owner
            self._seen[handle] = Seen(person, face._replace(picture=""))
        for number, person in self._people.items():
            handle, key = self._handle(person), found[person.id].picture
            card = f"/tables/{self._table_id}/players/{handle}"
            picture = f"{card}/picture/{key}" if key and shows_uploads() else ""
            faces[number] = FaceView(number, person.name, card, self._drawings[person.id], picture)
            self._seen.pop(handle, None)
            self._seen[handle] = Seen(person, faces[number])
        self._seen = dict(list(self._seen.items())[-MOST_REMEMBERED:])
        self._is_stale = False
        self._channel.show_public({f"face-{number}": face for number, face in faces.items()})

    def _handle(self, person: Person) -> str:
        """Not their id, which is the same under each of their names."""
        whose = f"player card {self._table_id} {person.id}".encode()
        return hmac.digest(self._sources.secret.encode(), whose, "sha256").hex()[:12]

    def _send_notes(self, viewers: Collection[Viewer]) -> None:
        if viewers:
            notes = self._notes({viewer.person_id for viewer in viewers})
            for viewer in viewers:
                self._channel.show_to(viewer, notes[viewer.person_id])

    def _notes(self, writers: Collection[int]) -> dict[int, Parts]:
        """In one read, however many are watching."""
        with self._sources.database.read() as connection:
            notes = player_notes.load(connection, writers, self._people.values())
        parts = dict.fromkeys(writers, _no_notes(self._seat_count))
        seats = {person: number for number, person in self._people.items()}
        for (writer, person), note in notes.items():
            if number := seats.get(person):
                parts[writer] = {**parts[writer], f"note-{number}": _on_seat(number, note)}
        return parts


@cache
def _no_notes(seat_count: int) -> Parts:
    """Shared, since each socket keeps what it was sent."""
    return {f"note-{number}": SeatNoteView(number) for number in range(1, seat_count + 1)}


def _on_seat(number: int, note: player_notes.Note) -> SeatNoteView:
    line = note.text.partition("\n")[0]
    text = line if len(line) <= NOTE_SHOWN else f"{line[: NOTE_SHOWN - 1].rstrip()}…"
    return SeatNoteView(number, text, note.colour)
