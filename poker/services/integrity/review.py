"""Reports and flags, from being raised to being closed by staff."""

from collections.abc import Sequence
from datetime import datetime
from enum import StrEnum, auto
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, Row, func, insert, select, update
from sqlalchemy.orm import aliased

from poker.services import notes
from poker.services.hands.own_hands import is_since_reclaimed
from poker.services.integrity import reports
from poker.services.messages import inbox
from poker.services.money.statement import NEWEST, PAGE_SIZE, Page, page_of
from poker.services.staff import staff_log
from poker.services.staff.roles import check_may_act_on
from poker.store.models import UserRow
from poker.store.models.review import ReportRow
from poker.table.seat import Person
from poker.text.message import Message, Text
from poker.text.refusal import Refusal


class Flag(StrEnum):
    ADDRESS = auto()
    CHIP_FLOW = auto()


_TITLES = {
    **reports.TOPICS,
    Flag.ADDRESS: Message("shared_address"),
    Flag.CHIP_FLOW: Message("chips_flow"),
}


class Case(NamedTuple):
    """A report or a flag."""

    id: int
    title: Message
    reporter: Person | None  # None for a flag
    players: list[Person]
    hands: list[int]
    text: Text
    created_at: datetime
    closed_at: datetime | None
    closed_by: str | None
    closing_note: str | None
    known_as: str | None

    @property
    def noun(self) -> str:
        return "report" if self.reporter else "flag"

    @property
    def about(self) -> Message:
        names = tuple(each.name for each in self.players)
        return (
            Message("about_players", names=names)
            if names
            else Message("about_hand", number=self.hands[0])
        )

    @property
    def about_as_reported(self) -> Message:
        """For the reporter, who may know the player only by their name in a home game."""
        return Message("about_players", names=(self.known_as,)) if self.known_as else self.about


_reporter, _first, _second, _closer = (aliased(UserRow) for _ in range(4))
_ALL = (
    select(ReportRow, _reporter.name.label("reporter"), _closer.name.label("closer"))
    .add_columns(_first.name.label("first"), _second.name.label("second"))
    .outerjoin(_reporter, _reporter.id == ReportRow.reporter_id)
    .outerjoin(_first, _first.id == ReportRow.user_id)
    .outerjoin(_second, _second.id == ReportRow.other_id)
    .outerjoin(_closer, _closer.id == ReportRow.closed_by)
)
_IS_OPEN = ReportRow.closed_at.is_(None)
_IS_FLAG = ReportRow.kind.in_(list(Flag))


def find(connection: Connection, case_id: int) -> Case | None:
    row = connection.execute(_ALL.where(ReportRow.id == case_id)).first()
    return _case(row) if row else None


def listed(connection: Connection, shelf: str, before: int = NEWEST) -> Page[Case]:
    """The open `reports` or `flags`, or all that are `closed`. The newest first."""
    shelves = {"reports": _IS_OPEN & ~_IS_FLAG, "flags": _IS_OPEN & _IS_FLAG, "closed": ~_IS_OPEN}
    return _page(connection, shelves[shelf], before)


def sent_by(connection: Connection, user_id: int, before: int = NEWEST) -> Page[Case]:
    is_own = is_since_reclaimed(user_id, ReportRow.created_at)
    return _page(connection, (ReportRow.reporter_id == user_id) & is_own, before)


def open_counts(connection: Connection) -> dict[str, int]:
    query = select(func.count().filter(~_IS_FLAG), func.count().filter(_IS_FLAG)).where(_IS_OPEN)
    return dict(zip(("reports", "flags"), connection.execute(query).one(), strict=True))


def check_may_close(connection: Connection, case: Case, staff_id: int) -> None:
    """Or staff could dismiss what is said about themselves."""
    concerned = [each.id for each in case.players] or reports.players_in(connection, case.hands[0])
    for user_id in concerned:
        check_may_act_on(connection, staff_id, user_id)


def close(connection: Connection, case: Case, note: str, staff_id: int, now: datetime) -> None:
    check_may_close(connection, case, staff_id)
    note = notes.tidy(note, Message("closing_needs_note"), reports.LONGEST_REPORT)
    closing = update(ReportRow).filter_by(id=case.id).where(_IS_OPEN)
    values = {"closed_at": now, "closed_by": staff_id, "closing_note": note}
    if not connection.execute(closing, values).rowcount:
        raise Refusal(f"closed_already.{case.noun}")
    user_id = case.players[0].id if case.players else None
    if user_id:
        action = Message(f"log_closed_case.{case.noun}", number=case.id)
    else:
        action = Message("log_closed_hand_report", number=case.id, about=case.about)
    staff_log.record(connection, staff_id, action, now, user_id=user_id, detail=note)
    if case.reporter:  # not the note, which may be about another player's affairs
        thanks = Message("report_looked_into", about=case.about_as_reported)
        inbox.tell(connection, case.reporter.id, thanks, now)


def last_flag(
    connection: Connection, kind: Flag, pair: tuple[int, int]
) -> Row[datetime | None] | None:
    """Its `closed_at`, if the pair has had such a flag."""
    query = select(ReportRow.closed_at).filter_by(kind=kind, user_id=pair[0], other_id=pair[1])
    return connection.execute(query.order_by(ReportRow.id.desc()).limit(1)).first()


def raise_flag(
    connection: Connection,
    kind: Flag,
    pair: tuple[int, int],
    text: Text,
    now: datetime,
    hands: Sequence[int] = (),
) -> None:
    row = {"kind": kind, "user_id": pair[0], "other_id": pair[1], "hands": list(hands)}
    connection.execute(insert(ReportRow), row | {"text": text, "created_at": now})


def _page(connection: Connection, which: ColumnElement[bool], before: int) -> Page[Case]:
    query = _ALL.where(which, ReportRow.id < before).order_by(ReportRow.id.desc())
    return page_of([_case(row) for row in connection.execute(query.limit(PAGE_SIZE + 1))])


def _case(row: Any) -> Case:
    reporter = Person(row.reporter_id, row.reporter) if row.reporter_id else None
    named = (row.user_id, row.first), (row.other_id, row.second)
    players = [Person(id, name) for id, name in named if id]
    ending = row.closed_at, row.closer, row.closing_note, row.known_as
    title = _TITLES[row.kind]
    return Case(row.id, title, reporter, players, row.hands, row.text, row.created_at, *ending)
