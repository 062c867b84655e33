"""The part of a tournament's form that says when it is."""

from datetime import datetime

from wtforms import BooleanField, RadioField, SelectChoice

from poker.web.core.current import site
from poker.web.core.numbers_form import NumbersForm, typed_field
from poker.web.tournaments.form_time import own_zone, read_time, zones


def usual_when() -> dict[str, str]:
    return {"start": "full", "zone": own_zone()}


class WhenForm(NumbersForm):
    start = RadioField(
        "Starts", choices=[SelectChoice("full", "When full"), SelectChoice("time", "At a set time")]
    )
    repeats = BooleanField("Open another each time that it starts")
    starts_at = typed_field("Start time")
    zone = typed_field("Time zone")
    start_time: datetime | None = None  # once it validates
    _is_private: bool

    @property
    def opens_again(self) -> bool:
        return bool(self.repeats.data) and not (self._is_private or self.start_time)

    def read_when(self) -> None:
        if self.start.data == "time":
            self._read_start()

    def _read_start(self) -> None:
        if (zone := self.zone.data or "") not in zones():
            self.zone.errors = ["Choose your time zone."]
        else:
            now = site().clock.now()
            self.start_time = self.parsed("starts_at", lambda typed: read_time(typed, zone, now))
