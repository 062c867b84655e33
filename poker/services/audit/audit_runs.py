"""What the audits that the site started itself have found."""

from datetime import datetime, timedelta
from enum import StrEnum, auto
from typing import NamedTuple

from sqlalchemy import Connection, delete, insert, select

from poker.services.messages import inbox
from poker.services.staff.roles import Duty, holders_of
from poker.store.models.staff import AuditRow
from poker.text.message import Message, Text, sentences

KEPT_FOR = timedelta(days=90)


class Verdict(StrEnum):
    BALANCED = auto()
    UNBALANCED = auto()
    UNFINISHED = auto()


class Run(NamedTuple):
    started_at: datetime
    verdict: Verdict
    report: Text  # what `fairfelt audit` printed, or why it printed nothing

    @property
    def alarm(self) -> Message | None:
        return {
            Verdict.UNBALANCED: Message("audit_unbalanced"),
            Verdict.UNFINISHED: Message("audit_unfinished"),
        }.get(self.verdict)


def latest(connection: Connection) -> Run | None:
    row = connection.execute(select(AuditRow).order_by(AuditRow.id.desc()).limit(1)).first()
    return Run(row.started_at, Verdict(row.verdict), row.report) if row else None


def store(connection: Connection, run: Run, now: datetime) -> None:
    """Tells of a failure to all who could pay money out."""
    connection.execute(delete(AuditRow).where(AuditRow.started_at < now - KEPT_FOR))
    connection.execute(insert(AuditRow), run._asdict())
    if run.alarm:
        for staff_id in holders_of(connection, Duty.MONEY):
            inbox.tell(connection, staff_id, sentences(run.alarm, Message("see_the_console")), now)
