"""The columns of whatever comes round again. Each day is in its own time zone."""

from datetime import date, time

from sqlalchemy.orm import Mapped


class Recurring:
    first_day: Mapped[date]
    at: Mapped[time]
    zone: Mapped[str]
    weekdays: Mapped[str]  # a digit for each, and Monday is 0. Empty if it happens once.
