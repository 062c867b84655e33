"""The fields that say how often a tournament or a cash night is held.

templates/series/fields.html draws them.
"""

from datetime import date
from typing import Any

from wtforms import RadioField, SelectChoice, SelectMultipleField

from poker.services.recurrence import DAILY, ONCE, Recurrence, weekday_in_words
from poker.text.message import Message
from poker.web.core.forms import TextForm
from poker.web.core.language import lazy_, lazy_say, say

_HOW_OFTEN = {"once": lazy_("Once"), "daily": lazy_("Daily"), "weekly": lazy_("Weekly")}


class RepeatForm(TextForm):
    how_often = RadioField(
        lazy_("How often"),
        choices=[SelectChoice(*each) for each in _HOW_OFTEN.items()],
        default="once",
    )
    weekdays = SelectMultipleField(
        lazy_("Days of the week"),
        choices=[SelectChoice(str(day), lazy_say(weekday_in_words(day))) for day in sorted(DAILY)],
    )

    def always_repeat(self) -> None:
        self.how_often.choices = [SelectChoice(*x) for x in _HOW_OFTEN.items() if x[0] != "once"]

    def read_weekdays(self, first_day: date, must_include_it: bool = True) -> frozenset[int]:
        """If they leave out the first day, the field says so."""
        if self.how_often.data != "weekly" or self.weekdays.errors:
            return DAILY if self.how_often.data == "daily" else ONCE
        ticked = frozenset(map(int, self.weekdays.data or ()))
        if ticked and must_include_it and first_day.weekday() not in ticked:
            day = weekday_in_words(first_day.weekday())
            self.weekdays.errors = [say(Message("start_not_on_a_ticked_day", day=day))]
        return ticked or frozenset([first_day.weekday()])


def repeat_as_typed(when: Recurrence, shown_day: date) -> dict[str, Any]:
    """A single weekday is left unticked, so that it follows a new start."""
    if when.weekdays in (ONCE, DAILY):
        return {"how_often": "daily" if when.weekdays else "once"}
    ticked = () if when.weekdays == {shown_day.weekday()} else sorted(when.weekdays)
    return {"how_often": "weekly", "weekdays": list(map(str, ticked))}
