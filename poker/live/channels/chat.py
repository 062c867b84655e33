"""Chat and reactions at every table. They pass through no table's queue, so they delay no hand."""

from collections import defaultdict, deque
from collections.abc import Callable
from typing import NamedTuple

from poker.live.channels.channel import Render, Shared, Viewer
from poker.live.token_bucket import TokenBucket
from poker.services.clock import Clock
from poker.services.tables import chat, mutes
from poker.store.database import Database
from poker.table.seat import Person, Seat
from poker.text.refusal import Refusal

MESSAGES_SHOWN = 50
BURST, SECONDS_A_MESSAGE = 5, 3

SeatOf = Callable[[str, int], Seat | None]  # given a table's id and a person's


class ChatLineView(NamedTuple):
    name: str
    text: str
    is_own: bool
    seat: int | None = None  # for a bubble, so only as it is said


class ReactionView(NamedTuple):
    seat: int
    name: str
    reaction: str


class ChatView(NamedTuple):
    lines: tuple[ChatLineView, ...]
    muted: tuple[str, ...]


class Chat:
    def __init__(self, database: Database, clock: Clock, render: Render, seat_of: SeatOf) -> None:
        self._seat_of = seat_of
        self._database, self._clock, self._render = database, clock, render
        self._messages: dict[str, deque[chat.Line]] = {}
        # By table: each reader, and whom they have muted.
        self._readers: defaultdict[str, dict[Viewer, tuple[Person, ...]]] = defaultdict(dict)
        self._buckets: dict[int, TokenBucket] = {}

    def join(self, viewer: Viewer) -> None:
        with self._database.read() as connection:
            muted = mutes.muted_by(connection, viewer.person_id)
        self._readers[viewer.table_id][viewer] = muted
        self._show_all(viewer, muted)

    def leave(self, viewer: Viewer) -> None:
        self._readers[viewer.table_id].pop(viewer, None)

    def spend(self, person_id: int) -> None:
        """By person, so that more tabs or tables give no more."""
        now = self._clock.seconds()
        fresh = TokenBucket(BURST, 1 / SECONDS_A_MESSAGE, now)
        if not self._buckets.setdefault(person_id, fresh).spend(now):
            raise Refusal("chat_too_fast", seconds=SECONDS_A_MESSAGE)

    def show_said(self, table_id: str, message_id: int) -> None:
        recent = self._messages.get(table_id)
        if recent is None or any(each.id == message_id for each in recent):
            return  # whoever first opens the table reads it with the rest
        with self._database.read() as connection:
            if (message := chat.find(connection, table_id, message_id)) is None:
                return
        recent.append(message)
        seat = self._seat_of(table_id, message.sender.id)
        for viewer, muted in self._readers[table_id].items():
            if message.sender not in muted:
                line = _line(message, viewer)._replace(seat=seat.number if seat else None)
                viewer.line.send(self._render(line, viewer.language))

    def show_reaction(self, table_id: str, sender: Person, reaction: str) -> None:
        if (seat := self._seat_of(table_id, sender.id)) is None:
            raise Refusal("reaction_needs_seat")
        drawn = Shared(self._render, [ReactionView(seat.number, seat.person.name, reaction)])
        for viewer, muted in self._readers[table_id].items():
            if sender not in muted:
                viewer.line.send(drawn[viewer.language])

    def show_removed(self, table_id: str, message_id: int) -> None:
        recent = self._recent(table_id)
        for message in [each for each in recent if each.id == message_id]:
            recent.remove(message)
        # Even if it was not among those: a page that has been open for long holds more.
        for viewer, muted in self._readers[table_id].items():
            self._show_all(viewer, muted)

    def show_muted(self, person_id: int) -> None:
        for readers in self._readers.values():
            for viewer in [each for each in readers if each.person_id == person_id]:
                self.join(viewer)

    def forget_old(self) -> None:
        now = self._clock.now()
        self._database.write(lambda db: chat.delete_old(db, now))
        for messages in self._messages.values():
            while messages and messages[0].sent_at <= now - chat.KEPT_FOR:
                messages.popleft()
        seconds = self._clock.seconds()
        self._buckets = {
            id: bucket for id, bucket in self._buckets.items() if not bucket.is_full(seconds)
        }

    def _show_all(self, viewer: Viewer, muted: tuple[Person, ...]) -> None:
        oldest = self._clock.now() - chat.KEPT_FOR
        lines = tuple(
            _line(message, viewer)
            for message in self._recent(viewer.table_id)
            if message.sender not in muted and message.sent_at > oldest
        )
        names = tuple(dict.fromkeys(person.name for person in muted))
        viewer.line.send(self._render(ChatView(lines, names), viewer.language))

    def _recent(self, table_id: str) -> deque[chat.Line]:
        if table_id not in self._messages:
            with self._database.read() as connection:
                latest = chat.latest(connection, table_id, MESSAGES_SHOWN)
            self._messages[table_id] = deque(latest, MESSAGES_SHOWN)
        return self._messages[table_id]


def _line(message: chat.Line, reader: Viewer) -> ChatLineView:
    return ChatLineView(message.sender.name, message.text, message.sender.id == reader.person_id)
