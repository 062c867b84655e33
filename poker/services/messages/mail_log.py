"""What became of the site's mail, for staff. Never the server's words, which can quote a link."""

import smtplib
import ssl
from datetime import datetime
from enum import StrEnum, auto
from typing import NamedTuple

from sqlalchemy import Connection, delete, insert, select

from poker.store.models.accounts import MailLogRow
from poker.text.message import Message

MOST_KEPT = 50


class Kind(StrEnum):
    RESET = auto()
    CONFIRMATION = auto()
    WARNING = auto()
    REMINDER = auto()
    WELCOME = auto()
    APPLICATION = auto()
    TEST = auto()
    CHECK = auto()  # of the server, when someone asks for a reset


class Fault(StrEnum):
    UNREACHABLE = auto()
    SILENT = auto()
    CERTIFICATE = auto()
    TLS = auto()
    UNSUPPORTED = auto()
    SIGN_IN = auto()
    SENDER = auto()
    RECIPIENT = auto()
    REFUSED = auto()
    BACKLOG = auto()
    UNWRITABLE = auto()

    @property
    def text(self) -> Message:
        return Message(f"mail_fault.{self}")


class Failure(NamedTuple):
    fault: Fault
    code: int | None = None  # of the server's answer

    @property
    def is_worth_another_try(self) -> bool:
        """The e-mail surely did not go, and the cause may pass."""
        return self.fault is Fault.UNREACHABLE or 400 <= (self.code or 0) < 500


class Entry(NamedTuple):
    kind: Kind
    failure: Failure | None
    at: datetime


# The narrowest first.
_FAULTS: dict[type[Exception], Fault] = {
    smtplib.SMTPAuthenticationError: Fault.SIGN_IN,
    smtplib.SMTPSenderRefused: Fault.SENDER,
    smtplib.SMTPRecipientsRefused: Fault.RECIPIENT,
    smtplib.SMTPNotSupportedError: Fault.UNSUPPORTED,
    smtplib.SMTPException: Fault.REFUSED,
    ssl.SSLCertVerificationError: Fault.CERTIFICATE,
    ssl.SSLError: Fault.TLS,
    OSError: Fault.UNREACHABLE,
    Exception: Fault.UNWRITABLE,
}


def failure_of(error: Exception) -> Failure:
    # smtplib reports a timeout as a lost connection.
    if isinstance(error, TimeoutError) or isinstance(error.__context__, TimeoutError):
        return Failure(Fault.SILENT)
    code = getattr(error, "smtp_code", None)
    if isinstance(error, smtplib.SMTPRecipientsRefused):
        code = next((code for code, _ in error.recipients.values()), None)
    return Failure(next(fault for kind, fault in _FAULTS.items() if isinstance(error, kind)), code)


def add(connection: Connection, kind: Kind, failure: Failure | None, now: datetime) -> None:
    fault, code = failure or (None, None)
    row = insert(MailLogRow).values(kind=kind, fault=fault, code=code, tried_at=now)
    id = connection.execute(row.returning(MailLogRow.id)).scalar_one()
    connection.execute(delete(MailLogRow).where(MailLogRow.id <= id - MOST_KEPT))


def latest(connection: Connection, most: int = MOST_KEPT) -> list[Entry]:
    """The newest first."""
    rows = connection.execute(select(MailLogRow).order_by(MailLogRow.id.desc()).limit(most))
    return [
        Entry(
            Kind(row.kind), Failure(Fault(row.fault), row.code) if row.fault else None, row.tried_at
        )
        for row in rows
    ]


def standing_failure(connection: Connection) -> Entry | None:
    """The last try, if it failed. A player's mistyped or dead address says nothing of the mail."""
    for each in latest(connection):
        fault = each.failure and each.failure.fault
        if fault != Fault.RECIPIENT or each.kind not in (
            Kind.CONFIRMATION,
            Kind.REMINDER,
            Kind.WELCOME,
        ):
            return each if fault else None
    return None
