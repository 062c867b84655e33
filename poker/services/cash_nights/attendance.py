"""Who is in for which date."""

from collections import defaultdict
from collections.abc import Collection
from datetime import date, datetime, timedelta
from itertools import islice

from sqlalchemy import ColumnElement, Connection, and_, delete, literal, select, update
from sqlalchemy.dialects.sqlite import insert

from poker.services import events
from poker.services.cash_nights import nights
from poker.services.cash_nights.nights import Night
from poker.services.groups import membership
from poker.services.messages import inbox
from poker.services.protection import admission, restrictions
from poker.services.stored_dates import DATES_OFFERED
from poker.store.models import UserRow
from poker.store.models.cash_nights import AttendeeRow
from poker.table.seat import Person
from poker.text.message import Message
from poker.text.refusal import Refusal

REMINDED_BEFORE = timedelta(minutes=5)
REMINDED_UNTIL = timedelta(minutes=30)  # after the start, if the site was down
CALL_SHOWN_FOR = timedelta(hours=1)
KEPT_FOR = timedelta(days=30)


def days_offered(night: Night, now: datetime) -> list[date]:
    return list(islice(night.days(now), DATES_OFFERED))


def is_time_to_sit(start: datetime, now: datetime) -> bool:
    """From the reminder on, since that asks them to."""
    return now >= start - REMINDED_BEFORE


def join(connection: Connection, user_id: int, night_id: int, day: date, now: datetime) -> None:
    night = nights.still_to_come(connection, night_id, now)
    if day not in days_offered(night, now) or day in night.skipped:
        raise Refusal("cash_night_not_then")
    if (stop := restrictions.stopping_play(connection, user_id, now)) and stop.kind.stops_play:
        raise Refusal("cash_night_barred", because=stop.kind.stops_play.because)
    admission.check_in_group(connection, user_id, night.group_id)
    row = {"night_id": night_id, "day": day, "user_id": user_id, "created_at": now}
    needs_no_reminder = now >= night.plan.when.start_on(day)
    statement = insert(AttendeeRow).on_conflict_do_nothing()
    connection.execute(statement, row | {"is_reminded": needs_no_reminder})
    events.add(connection, events.CashNightsChanged())


def leave(connection: Connection, user_id: int, night_id: int, day: date) -> None:
    connection.execute(delete(AttendeeRow).filter_by(night_id=night_id, day=day, user_id=user_id))
    events.add(connection, events.CashNightsChanged())


def by_day(connection: Connection, night: Night, now: datetime) -> dict[date, list[Person]]:
    """For the dates that are not over, without anyone who may not play just now."""
    is_barred = restrictions.is_kept_from_play(UserRow.id, now)
    query = (
        select(AttendeeRow.day, UserRow.id, UserRow.name)
        .join(UserRow)
        .where(AttendeeRow.night_id == night.id, UserRow.closed_at.is_(None), ~is_barred)
        .where(membership.admits(literal(night.group_id), UserRow.id))
        .where(AttendeeRow.day >= next(night.days(now), date.max))
        .order_by(AttendeeRow.day, AttendeeRow.created_at, UserRow.id)
    )
    people = defaultdict(list)
    for day, id, name in connection.execute(query):
        people[day].append(Person(id, name))
    return dict(people)


def due_for_reminders(connection: Connection, now: datetime) -> list[tuple[Night, date]]:
    return [
        (night, day)
        for night in nights.upcoming(connection, now)
        if (day := night.next_day(now))
        and -REMINDED_BEFORE <= now - night.plan.when.start_on(day) < REMINDED_UNTIL
        and connection.scalar(select(AttendeeRow.user_id).where(_is_due(night, day, now)))
    ]


def call(
    connection: Connection,
    night: Night,
    day: date,
    table: str | None,
    already_there: Collection[int],
    now: datetime,
) -> list[int]:
    """Leave a notice for those who are due one. Returns each of them once, whatever restarts."""
    if nights.find(connection, night.id) != night:  # changed meanwhile, so the next look decides
        return []
    rows = update(AttendeeRow).where(_is_due(night, day, now)).values(is_reminded=True)
    due = set(connection.scalars(rows.returning(AttendeeRow.user_id)))
    called = [each.id for each in by_day(connection, night, now).get(day, ()) if each.id in due]
    text = Message("cash_night_starting_without_table", title=night.plan.title)
    if table:
        text = Message("cash_night_starting", title=night.plan.title, table=table)
    for id in called:
        if id not in already_there:
            inbox.tell(connection, id, text, now, inbox.Kind.PASSING)
    return called


def forget_old(connection: Connection, steady_now: datetime) -> None:
    connection.execute(delete(AttendeeRow).where(AttendeeRow.day < (steady_now - KEPT_FOR).date()))
    calls = "cash_night_starting", "cash_night_starting_without_table"
    inbox.take_back_older(connection, calls, steady_now - CALL_SHOWN_FOR)


def _is_due(night: Night, day: date, now: datetime) -> ColumnElement[bool]:
    """Whoever joined in the last minutes knows that it is near, and is called at the start."""
    row, start = AttendeeRow, night.plan.when.start_on(day)
    is_waiting = and_(row.night_id == night.id, row.day == day, ~row.is_reminded)
    return is_waiting if now >= start else is_waiting & (row.created_at < start - REMINDED_BEFORE)
