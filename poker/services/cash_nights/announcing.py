"""What staff do with a cash night. Each is logged, and those who are in are told."""

import uuid
from datetime import date, datetime

from sqlalchemy import Connection, delete, insert, update

from poker.services import events
from poker.services.cash_nights import attendance, nights
from poker.services.cash_nights.nights import SKIPS, Blinds, Night, Plan
from poker.services.messages import inbox
from poker.services.staff import site_settings, staff_log
from poker.services.tables import stored_tables
from poker.store.models.cash_nights import AttendeeRow, CashNightRow
from poker.table.settings import Kind
from poker.text.message import Message, Text
from poker.text.refusal import Refusal

MOST_AT_ONCE = 7


def announce(connection: Connection, staff_id: int, plan: Plan, now: datetime) -> int:
    others = nights.upcoming(connection, now)
    if any(each.plan == plan for each in others):  # as when a form is sent twice
        raise Refusal("cash_night_announced_already")
    if len(others) >= MOST_AT_ONCE:
        raise Refusal("too_many_cash_nights", most=MOST_AT_ONCE)
    detail = _in_full(connection, plan)
    row = {"uid": str(uuid.uuid4()), "revision": 0, "changed_at": now, "is_cancelled": False}
    made = insert(CashNightRow).values(row | nights.columns_of(plan)).returning(CashNightRow.id)
    id = connection.execute(made).scalar_one()
    events.add(connection, events.CashNightsChanged())
    action = Message("log_announced_cash_night", title=plan.title)
    staff_log.record(connection, staff_id, action, now, detail=detail)
    return id


def edit(connection: Connection, staff_id: int, seen: Night, plan: Plan, now: datetime) -> None:
    """Whoever is in stays in, unless their date is no longer one of its dates."""
    old = nights.still_to_come(connection, seen.id, now)
    if old.revision != seen.revision:
        raise Refusal("cash_night_changed_meanwhile")
    if plan == old.plan:
        return
    new = old._replace(plan=plan, skipped=SKIPS.follow(connection, old.id, plan.when))
    _tell_of_edit(connection, old, new, now)
    theirs = update(AttendeeRow).filter_by(night_id=old.id).returning(AttendeeRow.day)
    if plan.when != old.plan.when:
        for day in set(connection.scalars(theirs.values(is_reminded=False))):
            if not plan.when.falls_on(day):
                connection.execute(delete(AttendeeRow).filter_by(night_id=old.id, day=day))
    _revise(connection, old, now, **nights.columns_of(plan))
    was, will_be = (_in_full(connection, each) for each in (old.plan, plan))
    action = Message("log_edited_cash_night", title=old.plan.title)
    staff_log.record(
        connection, staff_id, action, now, detail=Message("old_to_new", old=was, new=will_be)
    )


def skip(connection: Connection, staff_id: int, id: int, day: date, now: datetime) -> None:
    night = nights.still_to_come(connection, id, now)
    is_offered = day in attendance.days_offered(night, now) and day not in night.skipped
    if not (night.plan.when.weekdays and is_offered):
        raise Refusal("cash_night_not_then")
    title, when = night.plan.title, night.plan.when.in_words(day)
    for person in attendance.by_day(connection, night, now).get(day, ()):
        inbox.tell(
            connection, person.id, Message("cash_night_skipped", title=title, when=when), now
        )
    connection.execute(delete(AttendeeRow).filter_by(night_id=id, day=day))
    SKIPS.add(connection, id, day)
    _revise(connection, night, now)
    action = Message("log_skipped_cash_night", title=title)
    staff_log.record(connection, staff_id, action, now, detail=when)


def put_back(connection: Connection, staff_id: int, id: int, day: date, now: datetime) -> None:
    night = nights.still_to_come(connection, id, now)
    if SKIPS.remove(connection, id, day):
        _revise(connection, night, now)
        action = Message("log_put_back_cash_night", title=night.plan.title)
        staff_log.record(connection, staff_id, action, now, detail=night.plan.when.in_words(day))


def cancel(connection: Connection, staff_id: int, id: int, now: datetime) -> None:
    night = nights.still_to_come(connection, id, now)
    title, people = night.plan.title, attendance.by_day(connection, night, now)
    for user_id in {person.id for each in people.values() for person in each}:
        inbox.tell(connection, user_id, Message("cash_night_cancelled", title=title), now)
    connection.execute(delete(AttendeeRow).filter_by(night_id=id))
    _revise(connection, night, now, is_cancelled=True)
    staff_log.record(connection, staff_id, Message("log_cancelled_cash_night", title=title), now)


def place_of(connection: Connection, where: str | Blinds) -> Text:
    if isinstance(where, Blinds):
        small, big = map(site_settings.currency(connection).amount, where)
        return Message("cash_night_any_table", small=small, big=big)
    table = stored_tables.settings_of(connection, where)
    if table is None or table.kind is not Kind.HOUSE:
        raise Refusal("cash_night_needs_place")
    return table.name


def _tell_of_edit(connection: Connection, old: Night, new: Night, now: datetime) -> None:
    """Once each, of the first date that it changes for them. A new title is no news."""
    title, was, will_be = old.plan.title, old.plan.when, new.plan.when
    place, next_day = place_of(connection, new.plan.where), new.next_day(now)
    news: dict[int, Message] = {}
    for day, people in attendance.by_day(connection, old, now).items():
        if next_day and not will_be.falls_on(day):
            when, following = was.in_words(day), will_be.in_words(next_day)
            text = Message("cash_night_moved", title=title, when=when, following=following)
        elif was.start_on(day) != will_be.start_on(day) or old.plan.where != new.plan.where:
            text = Message(
                "cash_night_changed", title=title, when=will_be.in_words(day), place=place
            )
        else:
            continue
        news = {person.id: text for person in people} | news
    for user_id, text in news.items():
        inbox.tell(connection, user_id, text, now)


def _revise(connection: Connection, night: Night, now: datetime, **columns: object) -> None:
    row = update(CashNightRow).filter_by(id=night.id)
    connection.execute(row.values(revision=night.revision + 1, changed_at=now, **columns))
    events.add(connection, events.CashNightsChanged())


def _in_full(connection: Connection, plan: Plan) -> Message:
    when, place = plan.when.in_words(plan.when.first_day), place_of(connection, plan.where)
    if len(plan.when.weekdays) > 1:
        rule = plan.when.rule_in_words
        return Message("cash_night_on_days", title=plan.title, rule=rule, when=when, place=place)
    code = "weekly" if plan.when.weekdays else "once"
    return Message(f"cash_night_terms.{code}", title=plan.title, when=when, place=place)
