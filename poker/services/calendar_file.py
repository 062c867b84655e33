"""An event as an iCalendar file."""

from datetime import date, datetime, timedelta
from functools import lru_cache
from typing import NamedTuple

import gevent
from gevent.lock import Semaphore

from poker.services.recurrence import DAY, Recurrence
from poker.text.language import ENGLISH, Language
from poker.text.message import Text
from poker.text.words import words

_WEEKDAYS = ("MO", "TU", "WE", "TH", "FR", "SA", "SU")
_CLOCK_CHANGES_FOR = timedelta(days=10 * 366)
# The library takes a typed \N for a line break, so this stands between the two while it writes.
_APART = "\ue000"
_one_at_a_time = Semaphore()


class Event(NamedTuple):
    uid: str
    revision: int
    changed_at: datetime
    title: str
    description: Text
    url: str
    when: Recurrence
    lasts: timedelta
    skipped: frozenset[date] = frozenset()
    is_cancelled: bool = False


@lru_cache(maxsize=32)
def write(event: Event, language: Language = ENGLISH) -> bytes:
    """On a thread, since loading the library and listing a zone's clock changes are both slow."""
    with _one_at_a_time:
        written: bytes = gevent.get_hub().threadpool.apply(_write, (event, language))
    return written


def _write(event: Event, language: Language) -> bytes:
    import icalendar  # 5 MB, which most sites never need

    when, entry, calendar = event.when, icalendar.Event(), icalendar.Calendar()
    calendar.add("prodid", "-//Fairfelt//EN")
    calendar.add("version", "2.0")
    calendar.add("method", "PUBLISH")
    entry.add("uid", event.uid)
    entry.add("sequence", event.revision)
    entry.add("dtstamp", event.changed_at)
    entry.add("summary", _as_typed(event.title))
    entry.add("description", _as_typed(words(event.description, language)))
    entry.add("url", event.url)
    entry.add("status", "CANCELLED" if event.is_cancelled else "CONFIRMED")
    if when.weekdays:
        # On the zone's own clocks, or it would move by an hour when they change.
        first = next(when.days_after(when.start_on(when.first_day) - DAY / 2))
        start = when.wall_time(first)
        entry.add(
            "rrule", {"freq": "weekly", "byday": [_WEEKDAYS[x] for x in sorted(when.weekdays)]}
        )
        for day in sorted(event.skipped):
            entry.add("exdate", when.wall_time(day))
    else:
        first, start = when.first_day, when.start_on(when.first_day)
    entry.add("dtstart", start)
    entry.add("dtend", start + event.lasts)
    calendar.add_component(entry)
    calendar.add_missing_timezones(first - DAY, first + _CLOCK_CHANGES_FOR)
    calendar.subcomponents.sort(key=lambda each: each is entry)  # some readers need the zone first
    written: bytes = calendar.to_ical()
    return written.replace(_APART.encode(), b"")


def _as_typed(text: str) -> str:
    return text.replace("\\N", f"\\{_APART}N")
