from datetime import date

import pytest

from poker.services.activity.day_range import DayRange, Preset, Step
from poker.text.refusal import Refusal


def between(first, last):
    return DayRange(date.fromisoformat(first), date.fromisoformat(last))


@pytest.mark.parametrize(
    ("preset", "today", "first", "last"),
    [
        (Preset.THIS_MONTH, "2030-03-01", "2030-03-01", "2030-03-01"),
        (Preset.LAST_MONTH, "2032-03-31", "2032-02-01", "2032-02-29"),
        (Preset.LAST_MONTH, "2030-01-15", "2029-12-01", "2029-12-31"),
        (Preset.LAST_7_DAYS, "2030-01-03", "2029-12-28", "2030-01-03"),
        (Preset.LAST_30_DAYS, "2030-01-30", "2030-01-01", "2030-01-30"),
    ],
)
def test_a_preset_gives_its_days(preset, today, first, last):
    assert preset.on(date.fromisoformat(today)) == between(first, last)


@pytest.mark.parametrize(
    ("first", "last", "reason"),
    [
        ("2030-01-02", "2030-01-01", "before the first"),
        ("0030-01-01", "0030-01-02", "year 2000"),
        ("2030-01-01", "9999-12-31", "at most 3,?660 days"),
    ],
)
def test_a_bad_range_is_refused(first, last, reason):
    with pytest.raises(Refusal, match=reason):
        between(first, last)


def test_weeks_begin_on_monday_and_the_ends_are_cut_short():
    days = between("2030-01-26", "2030-02-05")
    assert [(x.first.day, x.last.day) for x in days.split(Step.WEEK)] == [(26, 27), (28, 3), (4, 5)]
    assert [(x.first.day, x.last.day) for x in days.split(Step.MONTH)] == [(26, 31), (1, 5)]
    assert len(between("9999-12-30", "9999-12-31").split(Step.DAY)) == 2
