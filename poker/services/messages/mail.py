"""Sending mail: at once for someone who may be told how it went, and otherwise in turn."""

import logging
import smtplib
from collections import deque
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import NamedTuple

import gevent
from gevent.event import Event as Flag

from poker.services.branding import letter
from poker.services.clock import Clock
from poker.services.messages import mail_log, smtp
from poker.services.messages.mail_log import Failure, Fault, Kind
from poker.store.config import Config
from poker.store.database import Database, WriteFailed
from poker.text.language import Language
from poker.text.message import Message

log = logging.getLogger(__name__)

MOST_WAITING = 100
CHECK_LASTS = 5.0


class Email(NamedTuple):
    kind: Kind
    to: str
    language: Language  # the recipient's
    subject: Message
    text: Message
    if_lost: Callable[[], None] = lambda: None


Write = Callable[[], Iterable[Email]]


class Mailer:
    def __init__(self, config: Config, database: Database, clock: Clock) -> None:
        self._config, self._database, self._clock = config, database, clock
        self._waiting: deque[tuple[Write, Flag]] = deque()
        self.last_posted = Flag()  # set once that has been sent, or has failed
        self.last_posted.set()
        self._sender: gevent.Greenlet | None = None
        self._check: gevent.Greenlet | None = None
        self._checked_at = 0.0

    @property
    def is_set_up(self) -> bool:
        return bool(self._config.smtp_host)

    def send(self, email: Email) -> Failure | None:
        """Now, waiting for the server's answer."""
        with self._database.read() as connection:
            written = letter.write(
                connection, email.kind, email.subject, email.text, email.language
            )
        parts = email.to, written, self._clock.now()
        failure = self._attempt(lambda: smtp.send(self._config, *parts))
        self._note(email.kind, failure)
        if failure:
            email.if_lost()
        return failure

    def post(self, write: Write, kind: Kind = Kind.WARNING) -> bool:
        """False if it will not be sent. `write` runs later too, so its time tells nothing."""
        if not (self.is_set_up and self.has_room(kind)):
            return False
        self.last_posted = Flag()
        self._waiting.append((write, self.last_posted))
        if not self._sender:
            self._sender = gevent.spawn(self._send_waiting)
        return True

    def has_room(self, kind: Kind) -> bool:
        """If it has none, staff are shown that."""
        if len(self._waiting) >= MOST_WAITING:
            log.error("Cannot send mail: %d e-mails are waiting already", MOST_WAITING)
            self._note(kind, Failure(Fault.BACKLOG))
            return False
        return True

    def is_working(self) -> bool:
        """By asking the server, and not by the last e-mail, which could give an account away.

        Anyone can set this off, so one answer serves all who ask within a few seconds.
        """
        now = self._clock.seconds()
        if self._check is None or (self._check.ready() and now - self._checked_at >= CHECK_LASTS):
            self._check, self._checked_at = gevent.spawn(self._check_server), now
        return self._check.get() is None

    def _check_server(self) -> Failure | None:
        if failure := self._attempt(lambda: smtp.check(self._config)):
            self._note(Kind.CHECK, failure)
        return failure

    def _send_waiting(self) -> None:
        while self._waiting:
            write, done = self._waiting.popleft()
            try:
                for email in write():
                    self.send(email)
            except Exception as error:
                log.error("Cannot prepare mail: %s", _without_text(error))
            done.set()

    def _attempt(self, talk: Callable[[], None]) -> Failure | None:
        try:
            talk()
        except (OSError, ValueError) as error:
            log.error("Cannot send mail by %s: %s", self._config.smtp_host, _without_text(error))
            return mail_log.failure_of(error)
        return None

    def _note(self, kind: Kind, failure: Failure | None) -> None:
        with suppress(WriteFailed):  # a failure is in the server's log too
            self._database.write(lambda db: mail_log.add(db, kind, failure, self._clock.now()))


def _without_text(error: Exception) -> str:
    """A mail server's refusal can quote the e-mail, link and all."""
    if isinstance(error, smtplib.SMTPResponseException):
        return f"{type(error).__name__} {error.smtp_code}"
    is_from_network = isinstance(error, OSError) and not isinstance(error, smtplib.SMTPException)
    return f"{type(error).__name__}: {error}" if is_from_network else type(error).__name__
