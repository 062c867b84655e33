"""Writing out any number of a player's hands while the tables play on."""

import json
from collections.abc import Callable, Iterator, Sequence
from datetime import datetime

import gevent
from gevent.lock import Semaphore
from sqlalchemy import Connection, Row, String, exists, func, select, type_coerce

from poker.history.formats.export_formats import VOID, Format
from poker.history.seen import SeenHand, seen_by_player
from poker.services.hands.hand_filter import HandFilter
from poker.store.database import Database, ReaderBusy
from poker.store.models import HandRow, ResultRow, VoidRow
from poker.text.message import Message
from poker.text.refusal import Refusal

MOST_EACH = 2
HANDS_A_READ = 200
HANDS_A_SLICE = 10
# A real pause rather than a yield, so that the writer's thread can have the interpreter too.
PAUSE = 0.001
PAUSE_WHEN_BUSY = 0.2

Writer = Callable[[SeenHand, datetime], str]
LeftOut = dict[Message, list[int]]  # hand numbers by reason
Rows = Sequence[Row[int, str, datetime, bool]]


class Exports:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._running: list[int] = []  # user ids
        # Exports take turns, so that many of them delay a table no more than one does.
        self._turn = Semaphore()

    def admit(self, user_id: int) -> Callable[[], None]:
        """Returns what to call when the export has ended, however it ends."""
        if self._running.count(user_id) >= MOST_EACH:
            raise Refusal("too_many_downloads", most=MOST_EACH)
        self._running.append(user_id)
        return lambda: self._running.remove(user_id)

    def stream(self, wanted: HandFilter, format: Format, write: Writer) -> Iterator[str]:
        """The oldest first, and then a note of any that were left out.

        Nothing is held while the caller sends a piece, however slowly. So it ends with the last
        hand that they had when it began, or it could be kept open to read a later sign-in's cards.
        """
        after, last = 0, self._last_hand(wanted.user_id)
        left_out: LeftOut = {}
        while True:
            with self._turn:
                rows = self._read(wanted, after, last)
                text = "".join(_written(rows, wanted.user_id, format, write, left_out))
            if not rows:
                break
            yield text
            after = rows[-1].hand_number
        if left_out:
            yield format.left_out(left_out)

    def _last_hand(self, user_id: int) -> int:
        query = select(func.max(ResultRow.hand_number)).where(ResultRow.user_id == user_id)
        with self._database.read() as connection:
            return connection.scalar(query) or 0

    def _read(self, wanted: HandFilter, after: int, last: int) -> Rows:
        # The records stay text for now: parsing them on the thread would not yield.
        number, record = ResultRow.hand_number, type_coerce(HandRow.record, String)
        is_void = exists().where(VoidRow.hand_number == number)
        query = (
            select(number, record, ResultRow.dealt_at, is_void)
            .join(HandRow)
            # SQLite starts from the first of two lower bounds, and the condition has one too.
            .where(number > after, wanted.condition, number <= last)
            .order_by(number)
            .limit(HANDS_A_READ)
        )

        def job(connection: Connection) -> Rows:
            return connection.execute(query).all()

        while True:
            try:
                return self._database.read_long(job, wanted.user_id)
            except ReaderBusy:  # a download that has begun cannot be refused
                gevent.sleep(PAUSE_WHEN_BUSY)


def _written(
    rows: Rows, user_id: int, format: Format, write: Writer, left_out: LeftOut
) -> Iterator[str]:
    for count, (_, record, dealt_at, is_void) in enumerate(rows, 1):
        hand = seen_by_player(json.loads(record), user_id)
        if reason := VOID if is_void else format.why_left_out(hand):
            left_out.setdefault(reason, []).append(hand.number)
        else:
            yield write(hand, dealt_at)
        if count % HANDS_A_SLICE == 0:
            gevent.sleep(PAUSE)
