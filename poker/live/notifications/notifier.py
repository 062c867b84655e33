"""Getting a note to those browsers of a player that asked for its kind."""

import hashlib
import json
import logging
import time
from collections.abc import Callable, Collection
from contextlib import suppress
from typing import NamedTuple
from urllib.parse import urlsplit

import gevent
from gevent.queue import Empty, Full, Queue
from sqlalchemy import Connection

from poker.live.channels.online import Online
from poker.live.notifications.courier import Courier
from poker.live.notifications.notes import ANY_PAGE, Note
from poker.live.notifications.parcel import Parcel, Receipt
from poker.services.accounts import preferences
from poker.services.clock import Clock
from poker.services.notifications import keys, push_services, subscriptions
from poker.services.notifications.keys import SiteKey
from poker.services.notifications.subscriptions import Browser, Kind
from poker.store.database import Database, WriteFailed
from poker.table.settings import Seconds
from poker.text.words import words

log = logging.getLogger(__name__)

MOST_QUEUED = 2000
COURIER_STAYS = 300.0  # after the last note
LOG_AGAIN_AFTER = 600.0
PAUSE = 0.001  # between players, for the tables
GONE = (404, 410)
QUICK_TUNNELS = ".trycloudflare.com"


class _Queued(NamedTuple):
    person_id: int
    note: Note
    expires_at: Seconds


class Notifier:
    def __init__(
        self,
        database: Database,
        clock: Clock,
        online: Online,
        key: SiteKey,
        address: Callable[[], str],
    ) -> None:
        self.key, self.courier = key, Courier(key, self._follow_up)
        self._database, self._clock, self._online, self._address = database, clock, online, address
        # Only to save looking. The database has the last word.
        self._wished_by: dict[Kind, set[int]] = {kind: set() for kind in Kind}
        self._logged_at: dict[str, Seconds] = {}
        self._queue = Queue(MOST_QUEUED)
        self.follow()
        self._sender = gevent.spawn(self._run)

    @property
    def is_in_use(self) -> bool:
        return any(self._wished_by.values())

    def serves(self, person_ids: Collection[int]) -> bool:
        """Whether any of them has asked for anything."""
        return not all(ids.isdisjoint(person_ids) for ids in self._wished_by.values())

    def notify(self, person_id: int, note: Note) -> None:
        """It neither waits nor raises, so a runner may call it."""
        if person_id in self._wished_by[note.kind] and not self._is_looking(person_id, note):
            try:
                self._queue.put_nowait(_Queued(person_id, note, self._clock.seconds() + note.lasts))
            except Full:
                self._complain("the queue", "too many are waiting")

    def browsers_of(self, connection: Connection, person_id: int, kind: Kind) -> list[Browser]:
        """Those to which a note of that kind would go."""
        asked = subscriptions.to_notify(connection, person_id, kind, self._clock.now())
        return [each for each in asked if self._is_of_use(each)]

    def follow(self, user_id: int | None = None) -> None:
        """Read again what this player has asked for, or everyone."""
        with self._database.read() as connection:
            wishes = subscriptions.wishes(connection, user_id)
        for kind, ids in self._wished_by.items():
            ids -= {user_id}
            ids.update(id for id, kinds in wishes if kind in kinds)

    def close(self) -> None:
        self._sender.kill()
        self.courier.dismiss()

    def _is_looking(self, person_id: int, note: Note) -> bool:
        viewers = self._online.viewers_of(person_id)
        return any(not x.is_hidden and note.seen_at in (x.table_id, ANY_PAGE) for x in viewers)

    def _run(self) -> None:
        while True:
            try:
                self._send(self._queue.get(timeout=COURIER_STAYS))
            except Empty:
                self.courier.dismiss()
            except OSError as error:
                self._complain("the sending process", repr(error))
            except Exception:
                log.exception("Cannot send a notification")
            gevent.sleep(PAUSE)

    def _send(self, queued: _Queued) -> None:
        person_id, note, expires_at = queued
        with self._database.read() as connection:
            browsers = self.browsers_of(connection, person_id, note.kind)
            language = preferences.language_for(connection, person_id)
        title, body = words(note.title, language), words(note.body, language)
        said = {"title": title, "body": body, "path": note.path}
        until = time.monotonic() + expires_at - self._clock.seconds()
        for each in browsers:
            if service := push_services.service_of(each.endpoint):
                to = service, each.endpoint, each.p256dh, each.auth, f"https://{each.site_host}"
                self.courier.send(Parcel(*to, json.dumps(said), _topic(each, note), until))

    def _is_of_use(self, browser: Browser) -> bool:
        """Not after a change of key, or once a quick tunnel has moved: a tap would lead nowhere."""
        host = browser.site_host
        has_died = host.endswith(QUICK_TUNNELS) and host != urlsplit(self._address()).hostname
        return browser.site_key == self.key.public and not has_died

    def _follow_up(self, receipt: Receipt) -> None:
        if receipt.status in GONE:
            with suppress(WriteFailed):  # the next note finds it dead again
                self._database.write(lambda db: subscriptions.drop(db, [receipt.endpoint]))
        elif not 200 <= receipt.status < 300:
            self._complain(receipt.service, receipt.fault or f"status {receipt.status}")

    def _complain(self, where: str, why: str) -> None:
        now = self._clock.seconds()
        if where not in self._logged_at or now > self._logged_at[where] + LOG_AGAIN_AFTER:
            self._logged_at[where] = now
            log.warning("A notification was lost at %s: %s", where, why)


def _topic(browser: Browser, note: Note) -> str:
    """The service can read it, so it must not show who shares a table. It may be 32 long."""
    return keys.encode(hashlib.sha256(f"{browser.auth} {note.path}".encode()).digest()[:24])
