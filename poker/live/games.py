"""Keeping a home game's members up to date, at its table and on its ledger's page."""

from collections.abc import Callable
from dataclasses import dataclass, field

from poker.live.audience import Parts, Render, Viewer, changes, countdowns
from poker.live.game_views import NightView, Stored, book_parts, table_parts
from poker.live.outbox import CloseCode
from poker.services.clock import Clock
from poker.store.database import Database
from poker.table.facts import Acted, Dealt, Removed
from poker.table.state import Table


@dataclass
class _Room:
    """A game, for as long as somebody has it open."""

    stored: Stored
    table: Table | None = None  # its ledger's page needs none
    sent: dict[Viewer, Parts] = field(default_factory=dict)


class Games:
    def __init__(
        self, database: Database, clock: Clock, render: Render, address: Callable[[], str]
    ) -> None:
        self._database, self._clock, self._render, self._address = database, clock, render, address
        self._rooms: dict[str, _Room] = {}
        self.followers: list[Callable[[Table], None]] = []  # of each game's table; none may wait

    def page_for(self, table: Table, person_id: int) -> Parts:
        if table.hosting is None:
            return {}
        return table_parts(table, self._load(table.settings.id), self._address(), person_id)

    def join(self, table_id: str, viewer: Viewer, table: Table | None) -> None:
        """They may be a new member, whom the others have yet to see."""
        stored = self._load(table_id)
        room = self._rooms.setdefault(table_id, _Room(stored))
        room.stored, room.table, room.sent[viewer] = stored, table or room.table, {}
        self._show(room)

    def leave(self, table_id: str, viewer: Viewer) -> None:
        if room := self._rooms.get(table_id):
            room.sent.pop(viewer, None)
            if not room.sent:
                del self._rooms[table_id]

    def refresh(self, table_id: str) -> None:
        """After a change that the table did not make, such as a claim."""
        if room := self._rooms.get(table_id):
            room.stored = self._load(table_id)
            self._show(room)

    def follow(self, table: Table) -> None:
        if table.hosting:
            for follow in self.followers:
                follow(table)
        if (room := self._rooms.get(table.settings.id)) is None:
            return
        removed = {fact.person.id for fact in table.facts if isinstance(fact, Removed)}
        for viewer in [each for each in room.sent if each.person_id in removed]:
            del room.sent[viewer]
            viewer.line.close(CloseCode.SIGNED_OUT)
        room.table = table
        if not all(isinstance(fact, Acted | Dealt) for fact in table.facts):
            room.stored = self._load(table.settings.id)
        self._show(room)

    def resend_countdowns(self) -> None:
        for room in self._rooms.values():
            for viewer, sent in room.sent.items():
                if message := countdowns(self._render, sent):
                    viewer.line.send(message)

    def _load(self, table_id: str) -> Stored:
        with self._database.read() as connection:
            return Stored.load(connection, table_id, self._clock.now())

    def _show(self, room: _Room) -> None:
        game, totals, tournaments = room.stored.game, room.stored.totals, room.stored.tournaments
        for viewer, sent in room.sent.items():
            room.sent[viewer] = parts = (
                table_parts(room.table, room.stored, self._address(), viewer.person_id)
                if viewer.table_id and room.table
                else book_parts(NightView(game.name, game.night, game.is_open), totals, tournaments)
            )
            if message := changes(self._render, sent, parts):
                viewer.line.send(message)


@dataclass(frozen=True)
class Watch:
    """One game, as something that a socket can watch."""

    games: Games
    table_id: str
    table: Table | None = None

    def join(self, viewer: Viewer) -> None:
        self.games.join(self.table_id, viewer, self.table)

    def leave(self, viewer: Viewer) -> None:
        self.games.leave(self.table_id, viewer)
