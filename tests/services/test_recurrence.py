from datetime import UTC, date, datetime, time, timedelta
from itertools import islice

import icalendar
import pytest
from dateutil.rrule import rrulestr

from poker.services import calendar_file
from poker.services.recurrence import DAILY, Recurrence

FRIDAYS = Recurrence(date(2030, 3, 22), time(20), "Europe/London", frozenset([4]))


def utc(text):
    return datetime.fromisoformat(text).replace(tzinfo=UTC)


def starts(when, after, count):
    return [when.start_on(day) for day in islice(when.days_after(utc(after)), count)]


def test_a_weekly_time_keeps_to_the_zones_clocks_as_they_change():
    assert starts(FRIDAYS, "2030-01-01", 3) == [
        utc(x) for x in ("2030-03-22 20:00", "2030-03-29 20:00", "2030-04-05 19:00")
    ]
    assert starts(FRIDAYS, "2030-10-25 18:59", 1) == [utc("2030-10-25 19:00")]
    assert starts(FRIDAYS, "2030-10-25 19:00", 1) == [utc("2030-11-01 20:00")]


def test_a_skipped_time_comes_later_and_a_repeated_one_comes_once():
    daily = Recurrence(date(2030, 1, 1), time(1, 30), "Europe/London", DAILY)
    assert starts(daily, "2030-03-31", 2) == [utc("2030-03-31 01:30"), utc("2030-04-01 00:30")]
    assert starts(daily, "2030-10-27", 2) == [utc("2030-10-27 00:30"), utc("2030-10-28 01:30")]


def test_weekdays_are_the_zones_own():
    when = Recurrence.starting(utc("2030-01-04 20:00"), "Pacific/Auckland", is_weekly=True)
    assert (when.first_day, when.at, when.weekdays) == (date(2030, 1, 5), time(9), {5})
    twice = Recurrence(date(2030, 1, 2), time(9), "UTC", frozenset([1, 3]))
    assert [each.day for each in starts(twice, "2029-01-01", 4)] == [3, 8, 10, 15]


def test_once_is_once():
    when = Recurrence.starting(utc("2030-06-01 18:00"), "America/New_York", is_weekly=False)
    assert starts(when, "2030-01-01", 5) == [utc("2030-06-01 18:00")]
    assert starts(when, "2030-06-01 18:00", 5) == starts(when, "2031-01-01", 5) == []


def event(when, title="Friday", **more):
    about = "uid", 0, utc("2030-01-01"), title, "About", "https://example.test/"
    return calendar_file.Event(*about, when, timedelta(hours=4), **more)


def test_a_calendar_that_knows_only_the_files_own_zone_finds_the_same_times():
    written = calendar_file.write(event(FRIDAYS, skipped=frozenset([date(2030, 4, 12)])))
    zone, entry = icalendar.Calendar.from_ical(written).subcomponents
    clocks = zone.to_tz(lookup_tzid=False)
    first = entry["dtstart"].dt.replace(tzinfo=clocks)
    found = rrulestr(entry["rrule"].to_ical().decode(), dtstart=first)[:300]
    assert [each.astimezone(UTC) for each in found] == starts(FRIDAYS, "2030-01-01", 300)
    assert b"EXDATE;TZID=Europe/London:20300412T200000\r\n" in written
    assert b"DTEND;TZID=Europe/London:20300323T000000\r\n" in written


def test_a_title_stays_text():
    title = "Ünï; a, b \\ c\nEND:VEVENT " + "♠" * 40
    once = Recurrence(date(2030, 6, 1), time(20), "Europe/London")
    written = calendar_file.write(event(once, title))
    (entry,) = icalendar.Calendar.from_ical(written).subcomponents
    assert entry["summary"] == title
    assert b"DTSTART:20300601T190000Z\r\n" in written
    assert b"RRULE" not in written
    assert max(map(len, written.split(b"\r\n"))) <= 75


@pytest.mark.parametrize(
    ("zone", "weekdays", "said"),
    [
        ("Europe/London", [1], "every Tuesday at 20:00 London time"),
        ("UTC", range(7), "every day at 20:00 UTC"),
        ("Etc/GMT+5", [6, 0], "every Monday and Sunday at 20:00 Etc/GMT+5"),
    ],
)
def test_a_rule_is_said_by_its_own_clocks(zone, weekdays, said):
    when = Recurrence(date(2030, 1, 1), time(20), zone, frozenset(weekdays))
    assert str(when.rule_in_words) == said
