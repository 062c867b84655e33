"""Something that happens once, daily or on some weekdays, at one time on a zone's own clocks.

It is pure, but needs `datetime`, which the packages below may not import. An occurrence is named
by its day in that zone, which stays the same when its time is changed.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from poker.text.message import Message, Text

DAY = timedelta(days=1)
ONCE, DAILY = frozenset[int](), frozenset(range(7))


def weekday_in_words(weekday: int) -> Message:
    return Message(f"weekday.{weekday}")


@dataclass(frozen=True)
class Recurrence:
    first_day: date  # nothing falls before it
    at: time
    zone: str
    weekdays: frozenset[int] = ONCE  # Monday is 0

    @classmethod
    def starting(cls, start: datetime, zone: str, *, is_weekly: bool) -> "Recurrence":
        wall = start.astimezone(ZoneInfo(zone))
        weekdays = frozenset([wall.weekday()]) if is_weekly else ONCE
        return cls(wall.date(), wall.time(), zone, weekdays)

    def falls_on(self, day: date) -> bool:
        if not self.weekdays:
            return day == self.first_day
        return day >= self.first_day and day.weekday() in self.weekdays

    def wall_time(self, day: date) -> datetime:
        return datetime.combine(day, self.at, ZoneInfo(self.zone))

    def start_on(self, day: date) -> datetime:
        """In UTC. As in calendars, a time that the clocks skip comes that much later, and one that
        they repeat is the first."""
        return self.wall_time(day).astimezone(UTC)

    def in_words(self, day: date) -> Message:
        """A stored date is read back in UTC, so this is one that shows the zone's own clock."""
        wall = self.wall_time(day).replace(tzinfo=UTC)
        return Message("time_in_zone", wall=wall, zone=self.zone.replace("_", " "))

    @property
    def rule_in_words(self) -> Message:
        """Of one that repeats: "every Tuesday at 20:00 London time"."""
        area, _, place = self.zone.rpartition("/")
        zone: Text = self.zone
        if area not in ("", "Etc"):
            zone = Message("time_of_place", place=place.replace("_", " "))
        at = self.at.strftime("%H:%M")
        if self.weekdays == DAILY:
            return Message("every_day_at", time=at, zone=zone)
        days = tuple(map(weekday_in_words, sorted(self.weekdays)))
        return Message("on_weekdays_at", days=days, time=at, zone=zone)

    def days_after(self, moment: datetime) -> Iterator[date]:
        """Those whose start is later than that. Unless it happens once, they never end."""
        eve = (
            moment.astimezone(ZoneInfo(self.zone)).date() - DAY
        )  # a skipped time can cross midnight
        day = max(self.first_day, eve)
        while self.weekdays or day == self.first_day:
            if self.falls_on(day) and self.start_on(day) > moment:
                yield day
            day += DAY
