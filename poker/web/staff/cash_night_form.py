"""The form that announces a cash night, or edits one."""

from dataclasses import replace
from datetime import date, datetime
from types import SimpleNamespace
from typing import Any

from wtforms import Field, StringField
from wtforms.validators import ValidationError

from poker.live.jobs.cash_nights import blinds_of
from poker.rules.units import Unit
from poker.services.cash_nights.nights import Blinds, Night, Plan
from poker.services.recurrence import Recurrence
from poker.table.settings import Settings
from poker.table.views.listing import played
from poker.text.message import Message, Text
from poker.text.refusal import Refusal
from poker.web.core.edit_form import EditForm
from poker.web.core.forms import passes, trimmed
from poker.web.core.language import lazy_, say
from poker.web.series.repeat_form import RepeatForm, repeat_as_typed
from poker.web.staff.pages import line_field
from poker.web.tournaments import form_time

LONGEST_TITLE = 40


def places(tables: list[Settings], unit: Unit) -> dict[str | Blinds, Text]:
    tables = sorted(tables, key=lambda each: (each.stakes.big_blind, each.name))
    named: dict[str | Blinds, Text] = {}
    for table in tables:
        small, big = map(unit.amount, blinds_of(table))
        named[table.id] = Message("cash_night_table_choice", name=table.name, small=small, big=big)
        if not played(table).is_usual:
            named[table.id] = Message(
                "cash_night_table_with_game", table=named[table.id], game=table.game_name
            )
    for blinds in map(blinds_of, tables):
        small, big = map(unit.amount, blinds)
        named[blinds] = Message("cash_night_any_table", small=small, big=big)
    return named


class CashNightForm(EditForm, RepeatForm):
    title = line_field(lazy_("Title"), lazy_("Give it a title."), LONGEST_TITLE)
    starts_at = StringField(lazy_("Starts"), filters=[trimmed])
    zone = StringField(lazy_("Time zone"), [passes(form_time.check_zone)])
    where = StringField(lazy_("Where"))

    def __init__(
        self, night: Night | None, places: dict[str | Blinds, Text], now: datetime
    ) -> None:
        """One that repeats is shown from its next date, which a new time then starts from."""
        self._night, self._now = night, now
        self._day = night.next_day(now) if night else None
        self._places = {_key(where): where for where in places}
        self.choices = {_key(where): name for where, name in places.items()}
        super().__init__(_as_typed(night, self._day))

    @property
    def plan(self) -> Plan:
        return Plan(self.title.data or "", self._when(), self._places[self.where.data or ""])

    def validate(self, extra_validators: Any = None) -> bool:
        super().validate(extra_validators)
        try:
            if not self.zone.errors:
                self._when()
        except Refusal as refusal:
            self.starts_at.errors = [say(refusal.message)]
        return not self.errors

    def validate_where(self, field: Field) -> None:
        if field.data not in self._places:
            raise ValidationError(say(Message("cash_night_needs_place")))

    def _when(self) -> Recurrence:
        typed, zone = self.starts_at.data or "", self.zone.data or ""
        is_same_time = typed == self.starts_at.object_data and zone == self.zone.object_data
        if not (self._night and self._day and is_same_time):
            start = form_time.read_time(typed, zone, self._now)
            when = Recurrence.starting(start, zone, is_weekly=False)
            return replace(when, weekdays=self.read_weekdays(when.first_day))
        # It is not read again, since a night that is on has a time that has passed.
        when, weekdays = self._night.plan.when, self.read_weekdays(self._day)
        if weekdays == when.weekdays:
            return when
        return replace(when, first_day=self._day, weekdays=weekdays)


def _as_typed(night: Night | None, day: date | None) -> SimpleNamespace:
    if not (night and day):
        return SimpleNamespace(zone=form_time.own_zone())
    title, when, where = night.plan
    return SimpleNamespace(
        title=title,
        starts_at=when.wall_time(day).strftime("%Y-%m-%dT%H:%M"),
        zone=when.zone,
        where=_key(where),
        **repeat_as_typed(when, day),
    )


def _key(where: str | Blinds) -> str:
    return where if isinstance(where, str) else f"{where.small}/{where.big}"
