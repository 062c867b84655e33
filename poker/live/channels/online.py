"""Everyone who has a page open, and what follows them from page to page."""

from collections.abc import Callable, Collection
from typing import NamedTuple

import gevent

from poker.live.channels.channel import NOBODY, Channel, NoticeView, Parts, Render, Viewer
from poker.live.channels.prompts import Prompts
from poker.live.token_bucket import TokenBucket
from poker.rules.money import Cents
from poker.services.clock import Clock
from poker.services.hands import past_sittings
from poker.services.hands.exports import PAUSE
from poker.services.messages import inbox
from poker.services.money import statement
from poker.services.protection import restrictions
from poker.services.tournaments.listing import Registration, registration_of
from poker.store.database import Database
from poker.table.reasons import Reason
from poker.table.state import Table
from poker.text.message import Message


class BalanceView(NamedTuple):
    balance: Cents


class RegistrationView(NamedTuple):
    registration: Registration | None


class BarredView(NamedTuple):
    reason: Reason | None


class InboxView(NamedTuple):
    notice: inbox.Notice | None


class SittingView(NamedTuple):
    summary: past_sittings.Summary | None = None


class AnnouncementView(NamedTuple):
    text: str
    can_dismiss: bool


class TunnelView(NamedTuple):
    is_down: bool = False
    passing_url: str = ""  # a quick tunnel's, for links that are on the page already


class RealityView(NamedTuple):
    minutes: int = 0  # played; 0 if no check is showing
    net: Cents = 0


class _Greeting(NamedTuple):
    table_id: str
    text: Message
    until: float


GREETING_WAITS = 60.0
_REFRESHED_AT_ONCE = 10
_NOTHING_TO_TELL = {"inbox": InboxView(None), "sitting": SittingView()}


class Online:
    def __init__(self, database: Database, clock: Clock, render: Render) -> None:
        self._database, self._clock, self._render = database, clock, render
        self.channel = Channel(render)
        self._by_person: dict[int, list[Viewer]] = {}
        self._prompts = Prompts()
        self._reminders: dict[int, RealityView] = {}
        self._announcement, self._have_read_it = "", set[int]()
        self._tunnel = TunnelView()
        self._buckets: dict[int, TokenBucket] = {}
        self._last_notice_on_joining: dict[Viewer, int] = {}  # of those at a table
        self._sitting_shown: dict[int, str] = {}  # its key, by person
        self._greetings: dict[int, _Greeting] = {}
        self._listeners: list[Callable[[], None]] = []

    @property
    def viewers(self) -> Collection[Viewer]:
        return self.channel.viewers

    @property
    def person_ids(self) -> Collection[int]:
        return self._by_person.keys()

    def viewers_of(self, person_id: int) -> list[Viewer]:
        return list(self._by_person.get(person_id, ()))

    def on_coming_or_going(self, listener: Callable[[], None]) -> None:
        """When someone opens their first page or closes their last. It must not wait."""
        self._listeners.append(listener)

    def parts(self, person_id: int, at_table: str = "", sitting_at: str = "") -> Parts:
        return {
            **self._held_parts(person_id, at_table),
            **self._stored_parts(person_id, at_table),
            **self._sitting_part(person_id, at_table or sitting_at),
        }

    def join(self, viewer: Viewer) -> None:
        self.channel.join(viewer)
        self._by_person.setdefault(viewer.person_id, []).append(viewer)
        if len(self._by_person[viewer.person_id]) == 1:
            self._tell_listeners()
        if viewer.table_id:
            with self._database.read() as connection:
                self._last_notice_on_joining[viewer] = inbox.last_id(connection, viewer.person_id)
        self.channel.show_to(
            viewer, self.parts(viewer.person_id, viewer.table_id, viewer.sitting_at)
        )
        greeting = self._greetings.get(viewer.person_id)
        if greeting and greeting.table_id == viewer.table_id:
            del self._greetings[viewer.person_id]
            if self._clock.seconds() < greeting.until:
                viewer.line.send(self._render(NoticeView(greeting.text), viewer.language))

    def leave(self, viewer: Viewer) -> None:
        if viewer in self.viewers:
            self.channel.leave(viewer)
            self._last_notice_on_joining.pop(viewer, None)
            (own := self._by_person[viewer.person_id]).remove(viewer)
            if not own:
                del self._by_person[viewer.person_id]
                self._buckets.pop(viewer.person_id, None)
                self._tell_listeners()

    def shared_bucket(self, person_id: int, fresh: TokenBucket) -> TokenBucket:
        """One for all of a player's sockets, so that more of them buy no more messages."""
        return fresh if person_id == NOBODY else self._buckets.setdefault(person_id, fresh)

    def follow(self, table: Table) -> None:
        table_id = table.settings.id
        for id, prompt in self._prompts.follow(table).items():
            if not prompt and not self._prompts.to(id):
                self._reminders.pop(id, None)
            # A table's own page does not show the prompt to go there.
            if not prompt or any(each.table_id != table_id for each in self.viewers_of(id)):
                self._show_held(id)

    def refresh(self, person_id: int) -> None:
        for viewer in self.viewers_of(person_id):
            since = self._last_notice_on_joining.get(viewer, statement.NEWEST)
            stored = self._stored_parts(person_id, viewer.table_id, since)
            at_table = viewer.table_id or viewer.sitting_at
            sitting = self._sitting_part(person_id, at_table, viewer.is_hidden)
            self.channel.show_to(viewer, {**stored, **sitting})

    def refresh_everyone(self) -> None:
        """The tables have their turn after every few."""
        for count, person_id in enumerate(list(self._by_person), 1):
            self.refresh(person_id)
            if count % _REFRESHED_AT_ONCE == 0:
                gevent.sleep(PAUSE)

    def take_sitting_shown(self, person_id: int) -> str | None:
        """The key of the last one that was on their screen, which is then forgotten."""
        return self._sitting_shown.pop(person_id, None)

    def greet(self, person_id: int, table_id: str, text: Message) -> None:
        """A passing message on that table's page, which they may be about to open."""
        there = [
            x for x in self.viewers_of(person_id) if x.table_id == table_id and not x.is_hidden
        ]
        for viewer in there:
            viewer.line.send(self._render(NoticeView(text), viewer.language))
        if not there:
            until = self._clock.seconds() + GREETING_WAITS
            self._greetings[person_id] = _Greeting(table_id, text, until)

    def drop_stale_notices(self) -> None:
        """From the tables' pages, which stay open for hours."""
        showing = {
            viewer.person_id
            for viewer in self._last_notice_on_joining
            for id, empty in _NOTHING_TO_TELL.items()
            if self.channel.sent_to(viewer).get(id, empty) != empty
        }
        for person_id in showing:
            self.refresh(person_id)

    def remind(self, person_id: int, reality: RealityView) -> None:
        self._reminders[person_id] = reality
        self._show_held(person_id)

    def dismiss_reminder(self, person_id: int) -> None:
        self._reminders.pop(person_id, None)
        self._show_held(person_id)

    def announce(self, text: str) -> None:
        if text != self._announcement:
            self._announcement, self._have_read_it = text, set()
            for person_id in self._by_person:
                self._show_held(person_id)

    def show_tunnel(self, tunnel: TunnelView) -> None:
        if tunnel != self._tunnel:
            self._tunnel = tunnel
            for person_id in self._by_person:
                self._show_held(person_id)

    def dismiss_announcement(self, person_id: int) -> None:
        self._have_read_it.add(person_id)
        self._show_held(person_id)

    def _tell_listeners(self) -> None:
        for listener in self._listeners:
            listener()

    def _held_parts(self, person_id: int, at_table: str) -> Parts:
        announcement = "" if person_id in self._have_read_it else self._announcement
        return {
            "announcement": AnnouncementView(announcement, can_dismiss=person_id != NOBODY),
            "reality": self._reminders.get(person_id, RealityView()),
            "prompts": self._prompts.view(person_id, at_table),
            "tunnel": self._tunnel,
        }

    def _stored_parts(self, person_id: int, at_table: str, since: int = statement.NEWEST) -> Parts:
        if person_id == NOBODY:
            return {}
        now = self._clock.now()
        with self._database.read() as connection:
            notice = inbox.newest(connection, person_id, now, since if at_table else None)
            parts: dict[str, object] = {"inbox": InboxView(notice)}
            if at_table:
                stop = restrictions.stopping_play(connection, person_id, now)
                parts["barred"] = BarredView(stop.kind.stops_play if stop else None)
            else:
                parts["balance"] = BalanceView(statement.balance(connection, person_id))
                parts["registration"] = RegistrationView(registration_of(connection, person_id))
        return parts

    def _sitting_part(self, person_id: int, at_table: str, is_hidden: bool = False) -> Parts:
        if person_id == NOBODY or not at_table:
            return {}
        with self._database.read() as connection:
            left = past_sittings.just_left(connection, person_id, self._clock.now(), at_table)
            summary = past_sittings.summary(connection, person_id) if left else None
        if left and not is_hidden:
            self._sitting_shown[person_id] = left.sitting.key
        return {"sitting": SittingView(summary)}

    def _show_held(self, person_id: int) -> None:
        for viewer in self.viewers_of(person_id):
            self.channel.show_to(viewer, self._held_parts(person_id, viewer.table_id))
