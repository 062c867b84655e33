"""The form of a new tournament, filled in from one that has yet to start."""

from dataclasses import replace
from datetime import UTC, date, datetime
from typing import Any
from zoneinfo import ZoneInfo

from wtforms import HiddenField, RadioField, SelectChoice

from poker.services.recurrence import Recurrence
from poker.services.series.editing import Wanted
from poker.services.series.reading import Series
from poker.tournament.state import Tournament
from poker.web.core.edit_form import EditForm
from poker.web.core.language import lazy_
from poker.web.series.repeat_form import repeat_as_typed
from poker.web.tournaments.form import TournamentForm
from poker.web.tournaments.form_time import own_zone


class EditingForm(TournamentForm, EditForm):
    shown = HiddenField(lazy_("Not saved"))
    scope = RadioField(
        lazy_("Change"),
        choices=[
            SelectChoice("this", lazy_("This one only")),
            SelectChoice("later", lazy_("This and later ones")),
        ],
    )

    def __init__(
        self, tournament: Tournament, series: Series | None, day: date | None, repeats: bool
    ) -> None:
        """`day` is the date of the series that it is for."""
        self._tournament, self._series, self._day = tournament, series, day
        self.has_later_ones = bool(series or repeats)
        typed: dict[str, Any] = {"scope": "later" if repeats else "this", "repeats": repeats}
        if tournament.starts_at is not None:
            zone = series.when.zone if series else own_zone()
            wall = datetime.fromtimestamp(tournament.starts_at, ZoneInfo(zone))
            typed |= {"start": "time", "starts_at": f"{wall:%Y-%m-%dT%H:%M}", "zone": zone}
            typed |= repeat_as_typed(series.when, wall.date()) if series else {}
        super().__init__(tournament.structure, "", tournament.game_id is not None, **typed)
        self.start.data = self.start.object_data  # the way that it starts is fixed
        if series:  # it is stopped from its own page
            self.always_repeat()

    @property
    def wanted(self) -> Wanted:
        starts_at = self.start_time.timestamp() if self.start_time else None
        return Wanted(self.structure, starts_at, self._is_for_later, self.series, self.opens_again)

    def read_when(self) -> None:
        if (stored := self._tournament.starts_at) is None:
            return
        is_same_time = all(each.data == each.object_data for each in (self.starts_at, self.zone))
        if is_same_time:  # not read again, since it may be overdue, or in an hour that comes twice
            self.start_time = datetime.fromtimestamp(stored, UTC)
        else:
            self.read_start()
        if not (self._series and self._day and self._is_for_later and self.start_time):
            return
        when = replace(self._series.when, first_day=self._day)
        if (self.start_time, self.zone.data) != (when.start_on(self._day), when.zone):
            when = Recurrence.starting(self.start_time, self.zone.data or "", is_weekly=False)
        # With its own time left alone, only the later ones need keep to the new days.
        weekdays = self.read_weekdays(when.first_day, must_include_it=not is_same_time)
        self.series = replace(when, weekdays=weekdays)
        if not self.series.falls_on(when.first_day):  # so it still stands for its own date
            self.series = replace(self.series, first_day=self._day)

    @property
    def _is_for_later(self) -> bool:
        return self.scope.data == "later" or not self.has_later_ones
