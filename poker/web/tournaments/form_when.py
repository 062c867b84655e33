"""The part of a tournament's form that says when it is."""

from dataclasses import replace
from datetime import datetime

from wtforms import BooleanField, RadioField, SelectChoice

from poker.services.recurrence import Recurrence
from poker.web.core.current import site
from poker.web.core.language import _, lazy_
from poker.web.core.numbers_form import NumbersForm, typed_field
from poker.web.series.repeat_form import RepeatForm
from poker.web.tournaments.form_time import own_zone, read_time, zones


def usual_when() -> dict[str, str]:
    return {"start": "full", "zone": own_zone()}


class WhenForm(NumbersForm, RepeatForm):
    start = RadioField(
        lazy_("Starts"),
        choices=[
            SelectChoice("full", lazy_("When full")),
            SelectChoice("time", lazy_("At a set time")),
        ],
    )
    repeats = BooleanField(lazy_("Open another each time that it starts"))
    starts_at = typed_field(lazy_("Start time"))
    zone = typed_field(lazy_("Time zone"))
    start_time: datetime | None = None  # once it validates
    series: Recurrence | None = None  # likewise, if it is held more than once
    _is_private: bool

    @property
    def opens_again(self) -> bool:
        return bool(self.repeats.data) and not (self._is_private or self.start_time)

    def read_when(self) -> None:
        if self.start.data == "time":
            self.read_start()
        if self.start_time and self.how_often.data != "once":
            when = Recurrence.starting(self.start_time, self.zone.data or "", is_weekly=False)
            self.series = replace(when, weekdays=self.read_weekdays(when.first_day))

    def read_start(self) -> None:
        if (zone := self.zone.data or "") not in zones():
            self.zone.errors = [_("Choose your time zone.")]
        else:
            now = site().clock.now()
            self.start_time = self.parsed("starts_at", lambda typed: read_time(typed, zone, now))
