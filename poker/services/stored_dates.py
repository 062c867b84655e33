"""How a series of tournaments and a cash night keep their dates, and those that are skipped."""

from datetime import date
from typing import Any

from sqlalchemy import Connection, delete, select
from sqlalchemy.dialects.sqlite import insert
from sqlalchemy.orm import InstrumentedAttribute

from poker.services.recurrence import Recurrence

DATES_OFFERED = 8


def columns_of(when: Recurrence) -> dict[str, Any]:
    weekdays = "".join(map(str, sorted(when.weekdays)))
    return {"first_day": when.first_day, "at": when.at, "zone": when.zone, "weekdays": weekdays}


def recurrence_of(row: Any) -> Recurrence:
    return Recurrence(row.first_day, row.at, row.zone, frozenset(map(int, row.weekdays)))


class Skips:
    """A table of skipped days."""

    def __init__(self, whose: InstrumentedAttribute[int], day: InstrumentedAttribute[date]) -> None:
        self.whose, self.day = whose, day

    def of(self, connection: Connection, id: int) -> frozenset[date]:
        return frozenset(connection.scalars(select(self.day).where(self.whose == id)))

    def add(self, connection: Connection, id: int, day: date) -> None:
        row = {self.whose.key: id, self.day.key: day}
        connection.execute(insert(self.day.class_).on_conflict_do_nothing(), row)

    def remove(self, connection: Connection, id: int, day: date) -> bool:
        """Whether it was skipped."""
        row = delete(self.day.class_).where(self.whose == id, self.day == day)
        return bool(connection.execute(row).rowcount)

    def follow(self, connection: Connection, id: int, when: Recurrence) -> frozenset[date]:
        """After an edit, only those that are still among its dates stay skipped. Returns them."""
        for day in self.of(connection, id):
            if not (when.weekdays and when.falls_on(day)):
                self.remove(connection, id, day)
        return self.of(connection, id)
