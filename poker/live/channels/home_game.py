"""Keeping a home game's members up to date, at its table and on its ledger's page."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

from poker.home_game.facts import Removed
from poker.home_game.state import HomeGame
from poker.live.channels.book_views import Book, night_view
from poker.live.channels.channel import Channel, Parts, Render, Viewer
from poker.live.channels.game_views import Stored, table_parts
from poker.live.channels.outbox import CloseCode
from poker.live.reach import Address
from poker.services.clock import Clock
from poker.store.database import Database
from poker.table.facts import Acted, Dealt
from poker.table.state import Table
from poker.text.language import Language


@dataclass
class _Room:
    """A game, for as long as somebody has it open."""

    stored: Stored
    channel: Channel
    game: HomeGame | None = None  # its ledger's page needs none
    nights: dict[Viewer, int] = field(default_factory=dict)  # of pages that name their night
    # Each is read again once `stored` has been, and so not for every action at a table.
    books: dict[Viewer, tuple[Stored, Book]] = field(default_factory=dict)


class GamePages:
    def __init__(
        self, database: Database, clock: Clock, render: Render, address: Callable[[], Address]
    ) -> None:
        self._database, self._clock, self._render, self._address = database, clock, render, address
        self._rooms: dict[str, _Room] = {}

    def page_for(self, game: HomeGame, table: Table, person_id: int) -> Parts:
        stored, present = self.load(game.id), self.present(game.id)
        return table_parts(game, table, stored, self._address(), person_id, present)

    def watching(self, game_id: str) -> set[int]:
        """Who has one of the game's tables open, or its ledger."""
        room = self._rooms.get(game_id)
        return set(room.channel.person_ids) if room else set()

    def present(self, game_id: str) -> set[int]:
        """Those, and whoever is at a table of its tournaments."""
        room = self._rooms.get(game_id)
        return self.watching(game_id).union(room.game.at_tournaments if room and room.game else ())

    def join(self, game_id: str, viewer: Viewer, game: HomeGame | None, night: int = 0) -> None:
        """They may be a new member, whom the others have yet to see."""
        stored = self.load(game_id)
        room = self._rooms.setdefault(game_id, _Room(stored, Channel(partial(self._draw, game_id))))
        room.stored, room.game = stored, game or room.game
        if night:
            room.nights[viewer] = night
        room.channel.join(viewer)
        self._show(room)

    def leave(self, game_id: str, viewer: Viewer) -> None:
        if room := self._rooms.get(game_id):
            room.channel.leave(viewer)
            room.nights.pop(viewer, None)
            room.books.pop(viewer, None)
            if not room.channel.viewers:
                del self._rooms[game_id]
            elif room.stored.claims:  # which may now be for somebody else to answer
                self._show(room)

    def refresh(self, game_id: str) -> None:
        """After a change that the running game did not make, such as a claim."""
        if room := self._rooms.get(game_id):
            room.stored = self.load(game_id)
            self._show(room)

    def follow_address(self) -> None:
        for room in self._rooms.values():
            self._show(room)

    def follow(self, game: HomeGame) -> None:
        if (room := self._rooms.get(game.id)) is None:
            return
        removed = {fact.person.id for fact in game.facts if isinstance(fact, Removed)}
        for viewer in [each for each in room.channel.viewers if each.person_id in removed]:
            room.channel.leave(viewer)
            viewer.line.close(CloseCode.SIGNED_OUT)
        room.game = game
        at_tables = (fact for table in game.tables.values() for fact in table.facts)
        if game.facts or not all(isinstance(fact, Acted | Dealt) for fact in at_tables):
            room.stored = self.load(game.id)
        self._show(room)

    @property
    def channels(self) -> list[Channel]:
        return [room.channel for room in self._rooms.values()]

    def load(self, game_id: str) -> Stored:
        with self._database.read() as connection:
            return Stored.load(connection, game_id, self._clock.now())

    def _draw(self, game_id: str, view: object, language: Language) -> str:
        return self._render(view, language, self._rooms[game_id].stored.game.currency)

    def _book_parts(self, room: _Room, viewer: Viewer, claims: tuple[int, ...]) -> Parts:
        game, known = room.stored.game, room.books.get(viewer)
        if known is None or known[0] is not room.stored:
            number = min(room.nights.get(viewer, game.night), game.night)
            with self._database.read() as connection:
                book = Book.load(connection, game, number, viewer.person_id)
            known = room.books[viewer] = room.stored, book
        night, parts = known[1]
        parts = {**parts, "edition": night_view(game, night, claims)}
        if night.number != game.night:
            del parts["ledger"]  # which cannot change, and may be in another unit than tonight's
        return parts

    def _show(self, room: _Room) -> None:
        stored, game = room.stored, room.stored.game
        present = self.present(game.id) if stored.claims else set()
        for viewer in room.channel.viewers:
            if room.game and (table := room.game.tables.get(viewer.table_id)):
                address = self._address()
                parts = table_parts(room.game, table, stored, address, viewer.person_id, present)
            else:
                asked = tuple(each.id for each in stored.claims_for(viewer.person_id, present))
                parts = self._book_parts(room, viewer, asked)
            room.channel.show_to(viewer, parts)


@dataclass(frozen=True)
class Watch:
    """One game, as something that a socket can watch."""

    pages: GamePages
    game_id: str
    game: HomeGame | None = None
    night: int = 0  # for a ledger's page; 0 for whichever is the latest

    def join(self, viewer: Viewer) -> None:
        self.pages.join(self.game_id, viewer, self.game, self.night)

    def leave(self, viewer: Viewer) -> None:
        self.pages.leave(self.game_id, viewer)
