"""Keeping open lobbies current."""

from collections import defaultdict
from collections.abc import Collection
from typing import NamedTuple

from poker.live.channels.channel import NOBODY, Channel, Render
from poker.live.channels.online import Online
from poker.services.accounts import preferences
from poker.services.clock import Clock
from poker.store.database import Database
from poker.table.seat import Person
from poker.table.settings import Kind, State
from poker.table.state import Table
from poker.table.views.listing import ListingView, listing

ONLINE_AFTER_CLOSING = 6  # seconds, or the count would dip whenever someone follows a link


class SeatedView(NamedTuple):
    table_id: str
    names: tuple[str, ...]
    unnamed: int  # who chose not to be listed


class HeadcountView(NamedTuple):
    online: int
    playing: int


class Lobby(Channel):
    """Anyone may watch it. `names` is for those who are signed in.

    A group's tables, with their names, are only in that group's channel.
    """

    def __init__(self, database: Database, clock: Clock, render: Render, online: Online) -> None:
        super().__init__(render)
        self._database, self._clock, self._online = database, clock, online
        self.names = Channel(render)
        self.of_group: dict[int, Channel] = defaultdict(lambda: Channel(render))
        self._listings: dict[str, ListingView] = {}
        self._seated: dict[str, dict[Person, bool]] = {}  # whether each may be named
        self._last_seen: dict[int, float] = {}

    @property
    def listings(self) -> list[ListingView]:
        """Those for everyone."""
        return self.listings_for(())

    def listings_for(self, group_ids: Collection[int | None]) -> list[ListingView]:
        shown = (
            x for x in self._listings.values() if x.group_id is None or x.group_id in group_ids
        )
        return [each for each in shown if each.state is not State.CLOSED]

    def seated_at(self, table: ListingView) -> object:
        return self._names_of(table).public[table.table_id]

    def follow(self, table: Table) -> None:
        """Most actions change nothing here, and then cost nothing for each open lobby."""
        if table.settings.kind is not Kind.HOUSE:
            return
        id, row = table.settings.id, listing(table)
        if row != (old := self._listings.get(id)):
            if old and old.group_id != row.group_id:
                self._take_down(old)
            self._listings[id] = row
            self._channel_of(row).show_public({f"table-{id}": row})
        known = self._seated.get(id)
        here = [seat.person for seat in table.seats.values() if not table.is_offline(seat)]
        if known is None or [*known] != here:
            known = known or {}
            self._name(id, {x: known[x] if x in known else self._is_listed(x) for x in here})

    def follow_preferences(self, person_id: int) -> None:
        for id, seated in self._seated.items():
            for person in [each for each in seated if each.id == person_id]:
                self._name(id, seated | {person: self._is_listed(person)})

    def headcount(self, asker: int = NOBODY) -> HeadcountView:
        """Whoever is loading the page has no socket yet."""
        now = self._clock.seconds()
        still = self._last_seen.items()
        self._last_seen = {id: at for id, at in still if now - at < ONLINE_AFTER_CLOSING}
        self._last_seen |= dict.fromkeys((*self._online.person_ids, asker), now)
        self._last_seen.pop(NOBODY, None)
        playing = sum(each.players for each in self._listings.values())
        return HeadcountView(max(len(self._last_seen), playing), playing)

    def count_heads(self) -> None:
        self.show_public({"headcount": self.headcount()})

    def _name(self, table_id: str, seated: dict[Person, bool]) -> None:
        self._seated[table_id] = seated
        names = tuple(person.name for person, is_listed in seated.items() if is_listed)
        view = SeatedView(table_id, names, len(seated) - len(names))
        self._names_of(self._listings[table_id]).show_public({table_id: view})

    def _channel_of(self, table: ListingView) -> Channel:
        return self.of_group[table.group_id] if table.group_id else self

    def _names_of(self, table: ListingView) -> Channel:
        return self.of_group[table.group_id] if table.group_id else self.names

    def _take_down(self, old: ListingView) -> None:
        """From the lobbies of those whom it was for."""
        id = old.table_id
        for channel, key, blank in (
            (self._channel_of(old), f"table-{id}", old._replace(state=State.CLOSED)),
            (self._names_of(old), id, SeatedView(id, (), 0)),
        ):
            channel.show_public({key: blank})
            del channel.public[key]
        del self._seated[id]

    def _is_listed(self, person: Person) -> bool:
        with self._database.read() as connection:
            return preferences.load(connection, person.id).listed
