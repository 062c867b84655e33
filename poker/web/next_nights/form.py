"""The form that sets the next night's date, or changes it."""

from datetime import datetime
from types import SimpleNamespace

from wtforms import Field, HiddenField, StringField
from wtforms.validators import ValidationError

from poker.services.recurrence import Recurrence
from poker.text.refusal import Refusal
from poker.web.core.forms import TextForm, passes, trimmed
from poker.web.core.language import lazy_, say
from poker.web.tournaments import form_time


class NextNightForm(TextForm):
    starts_at = StringField(lazy_("Date and time"), filters=[trimmed])
    zone = StringField(lazy_("Time zone"), [passes(form_time.check_zone)])
    seen = HiddenField()

    def __init__(self, offered: Recurrence, seen: str, now: datetime) -> None:
        self._now = now
        starts_at = f"{offered.wall_time(offered.first_day):%Y-%m-%dT%H:%M}"
        super().__init__(SimpleNamespace(starts_at=starts_at, zone=offered.zone, seen=seen))

    def when(self) -> Recurrence:
        zone = self.zone.data or ""
        start = form_time.read_time(self.starts_at.data or "", zone, self._now)
        return Recurrence.starting(start, zone, is_weekly=False)

    def validate_starts_at(self, field: Field) -> None:
        try:
            if self.zone.data in form_time.zones():
                self.when()
        except Refusal as refusal:
            raise ValidationError(say(refusal.message)) from None
