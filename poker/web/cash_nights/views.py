"""A cash night as one reader may see it."""

from datetime import date, datetime
from typing import NamedTuple

from flask import abort
from flask_login import current_user
from sqlalchemy import Connection

from poker.live.channels.cash_nights import Card, NextDate, table_for
from poker.services.cash_nights import announcing, attendance, nights
from poker.services.cash_nights.nights import Night
from poker.services.money.statement import NEWEST
from poker.services.recurrence import DAILY, Recurrence
from poker.table.settings import Settings
from poker.text.message import Text
from poker.web.core.current import signed_in, site
from poker.web.core.language import _
from poker.web.groups.access import check_may_see


class DateView(NamedTuple):
    day: date
    starts_at: datetime
    is_on: bool
    is_time_to_sit: bool
    is_skipped: bool
    how_many: int
    names: list[str]  # none for a reader with no account
    is_mine: bool


class NightView(NamedTuple):
    id: int
    title: str
    when: Recurrence
    is_cancelled: bool
    place: Text
    table: Settings | None  # where to sit, if any is open
    dates: list[DateView]

    @property
    def how_often(self) -> str:
        """Empty if it is held once."""
        if not self.when.weekdays:
            return ""
        return _("Daily") if self.when.weekdays == DAILY else _("Weekly")

    @property
    def next(self) -> DateView | None:
        return next((each for each in self.dates if not each.is_skipped), None)

    def card(self, of: DateView) -> Card:
        shown = NextDate(self.id, of.day, of.starts_at, self.place, of.how_many, of.names)
        return shown.card(self.table, site().clock.now())


def view_of(connection: Connection, night: Night) -> NightView:
    now, (title, when, where) = site().clock.now(), night.plan
    has_account = current_user.is_authenticated and not signed_in().is_guest
    everyone, dates = attendance.by_day(connection, night, now), []
    for day in attendance.days_offered(night, now):
        people, start = everyone.get(day, []), when.start_on(day)
        names = [person.name for person in people] if has_account else []
        is_mine = has_account and any(person.id == signed_in().person.id for person in people)
        is_skipped = day in night.skipped
        timing = start, start <= now, attendance.is_time_to_sit(start, now)
        dates.append(DateView(day, *timing, is_skipped, len(people), names, is_mine))
    place, table = announcing.place_of(connection, where), table_for(site(), where)
    return NightView(night.id, title, when, night.is_cancelled, place, table, dates)


def night_or_404(connection: Connection, id: int) -> Night:
    night = (nights.find(connection, id) if id <= NEWEST else None) or abort(404)
    check_may_see(night.group_id)
    return night


def day_or_400(text: str) -> date:
    try:
        return date.fromisoformat(text)
    except ValueError:
        abort(400, _("That is not a date. Go back, reload the page and try again."))
