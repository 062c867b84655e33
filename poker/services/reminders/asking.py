"""Asking to be reminded of a tournament, and taking that back. It needs no entry."""

from datetime import datetime, timedelta
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, delete, insert, select

from poker.services.accounts import emails
from poker.services.home_games import members
from poker.services.messages import inbox
from poker.services.protection import restrictions
from poker.store.models.reminders import ReminderRow
from poker.store.models.tournaments import TournamentRow
from poker.text.message import Message
from poker.text.refusal import Refusal
from poker.tournament.state import Stage

LEADS = (5, 15, 60, 24 * 60)  # minutes
USUAL_LEAD = 15
NOTICE = "reminder_notice"


class Wish(NamedTuple):
    minutes: int
    by_mail: bool
    zone: str


class Reminder(NamedTuple):
    tournament_id: int
    name: str
    starts_at: datetime
    minutes: int
    by_mail: bool
    is_given: bool


def is_to_come(now: datetime) -> ColumnElement[bool]:
    return (TournamentRow.stage == Stage.REGISTERING) & (TournamentRow.starts_at > now)


def lead_in_words(minutes: int) -> Message:
    if minutes % (24 * 60) == 0:
        return Message("reminder_days", count=minutes // (24 * 60))
    if minutes % 60 == 0:
        return Message("reminder_hours", count=minutes // 60)
    return Message("reminder_minutes", count=minutes)


def leads_left(starts_at: datetime, now: datetime) -> list[int]:
    return [each for each in LEADS if starts_at - timedelta(minutes=each) > now]


def of_player(connection: Connection, user_id: int, now: datetime) -> list[Reminder]:
    """The soonest first."""
    row, event = ReminderRow, TournamentRow
    query = (
        select(event.id, event.name, event.starts_at, row.minutes, row.by_mail)
        .add_columns(row.given_for.is_not_distinct_from(event.starts_at))
        .join_from(row, event)
        .where(row.user_id == user_id, is_to_come(now), members.may_see_tournament(user_id))
        .order_by(event.starts_at, event.id)
    )
    return [Reminder._make(each) for each in connection.execute(query)]


def ask(
    connection: Connection, user_id: int, tournament_id: int, wish: Wish, now: datetime
) -> None:
    """It takes the place of an earlier one, even of one that has been given."""
    if (stop := restrictions.stopping_play(connection, user_id, now)) and stop.kind.stops_play:
        raise Refusal("reminder_barred", because=stop.kind.stops_play.because)
    start = select(TournamentRow.starts_at).filter_by(id=tournament_id)
    starts_at = connection.scalar(start.where(is_to_come(now), members.may_see_tournament(user_id)))
    if starts_at is None:
        raise Refusal("reminder_has_no_start")
    if wish.minutes not in LEADS:
        raise Refusal("reminder_needs_lead")
    if wish.minutes not in leads_left(starts_at, now):
        raise Refusal("reminder_too_late", lead=lead_in_words(wish.minutes))
    if wish.by_mail and not emails.confirmed_of(connection, user_id):
        raise Refusal("reminder_needs_address")
    stop_one(connection, user_id, tournament_id)
    row = {"user_id": user_id, "tournament_id": tournament_id, "owes_mail": False}
    connection.execute(insert(ReminderRow), row | wish._asdict())


def stop_one(connection: Connection, user_id: int, tournament_id: int) -> None:
    connection.execute(delete(ReminderRow).filter_by(user_id=user_id, tournament_id=tournament_id))
    take_back_notice(connection, user_id, tournament_id)


def stop_all(connection: Connection, user_id: int) -> None:
    own = select(ReminderRow.tournament_id).filter_by(user_id=user_id)
    for tournament_id in connection.scalars(own).all():
        stop_one(connection, user_id, tournament_id)


def take_back_notice(connection: Connection, user_id: int, tournament_id: int) -> None:
    inbox.take_back_kind_about(connection, user_id, NOTICE, page_of(tournament_id))


def page_of(tournament_id: int) -> str:
    return f"/tournaments/{tournament_id}"
