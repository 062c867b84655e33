"""A ledger's times. The order of day, month and year is decided for the whole file."""

import re
from datetime import UTC, date, datetime, timedelta

from poker.services.league.ledger_files.sheet import Cell
from poker.text.refusal import Refusal

_YEARS = range(2000, 2100)
_LONGEST = 60
_LONGEST_NIGHT = timedelta(days=3)
_SPREADSHEETS_DAY_ZERO = datetime(1899, 12, 30, tzinfo=UTC)
_NOON = timedelta(hours=12)  # for a day with no time, which is then that day for most readers
_MONTHS = "jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"

_DAY_NUMBER = re.compile(r"[0-9]{5}(?:[.,][0-9]+)?")  # a date in a cell with no format
_WEEKDAY = re.compile(r"^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*")
_CLOCK = re.compile(
    r"(?:t|\bat |\b)(?P<hour>[01]?[0-9]|2[0-3]):(?P<minute>[0-5][0-9])"
    r"(?::(?P<second>[0-5][0-9](?:[.,][0-9]+)?))? ?(?:(?P<half>[ap])\.?m\.?)? ?(?:z|utc|gmt)? ?"
    r"(?:(?P<sign>[-+])(?P<hours_ahead>[01][0-9]):?(?P<minutes_ahead>[0-5][0-9])?)?$"
)
_DATE = re.compile(r"(\w+)([-/., ]+)(\w+)[-/., ]+(\w+)", re.ASCII)
_ORDINAL = re.compile(r"(?<=[0-9])(?:st|nd|rd|th)\b")
_ORDERS = "dmy", "mdy", "ymd"

_Readings = dict[str, datetime]  # by the order of day, month and year


def read_times(cells: list[Cell]) -> dict[Cell, datetime]:
    """Of those that are not empty, in UTC, which is also the zone of a time that names none."""
    readings = {cell: _readings(cell) for cell in cells if cell.text}
    orders = set(_ORDERS)
    for cell, own in readings.items():
        orders &= own.keys()
        if not orders:
            raise Refusal("ledger_mixed_dates", row=cell.row, value=cell.quoted)
    choices = {tuple(own[order] for own in readings.values()) for order in orders}
    if len(choices) > 1:  # a night that passes midnight is a month long when read the wrong way
        choices = {each for each in choices if max(each) - min(each) < _LONGEST_NIGHT} or choices
    if len(choices) > 1:
        one, another, *_ = sorted(choices)
        pairs = zip(readings, one, another, strict=True)
        cell, first, second = next(each for each in pairs if each[1] != each[2])
        raise Refusal(
            "ledger_ambiguous_date", row=cell.row, value=cell.quoted, first=first, second=second
        )
    return dict(zip(readings, choices.pop(), strict=True))


def _readings(cell: Cell) -> _Readings:
    text = " ".join(cell.text.lower().split())
    found = _possible(text) if len(text) <= _LONGEST else {}
    if not (found := {order: at for order, at in found.items() if at.year in _YEARS}):
        raise Refusal("ledger_not_a_time", row=cell.row, value=cell.quoted)
    return found


def _possible(text: str) -> _Readings:
    if _DAY_NUMBER.fullmatch(text):
        since = timedelta(seconds=round(float(text.replace(",", ".")) * 24 * 60 * 60))
        at = _SPREADSHEETS_DAY_ZERO + (since + _NOON if text.isdigit() else since)
        return dict.fromkeys(_ORDERS, at)
    clock = _CLOCK.search(text)
    since_midnight = _since_midnight(clock) if clock else _NOON
    days = _days(text[: clock.start()] if clock else text)
    return {
        order: datetime(day.year, day.month, day.day, tzinfo=UTC) + since_midnight
        for order, day in days.items()
    }


def _since_midnight(clock: re.Match[str]) -> timedelta:
    hour, second = int(clock["hour"]), float((clock["second"] or "0").replace(",", "."))
    if clock["half"]:
        hour = hour % 12 + (12 if clock["half"] == "p" else 0)
    ahead = timedelta(
        hours=int(clock["hours_ahead"] or 0), minutes=int(clock["minutes_ahead"] or 0)
    )
    local = timedelta(hours=hour, minutes=int(clock["minute"]), seconds=second)
    return local + ahead if clock["sign"] == "-" else local - ahead


def _days(text: str) -> dict[str, date]:
    if not (found := _DATE.fullmatch(_ORDINAL.sub("", _WEEKDAY.sub("", text)).strip(" ,."))):
        return {}
    first, mark, second, third = found.groups()
    if len(first) == 4 and first.isdigit():
        orders = ["ymd"]
    elif first.isalpha():
        orders = ["mdy"]
    elif second.isalpha():
        orders = ["dmy"]
    elif mark.startswith("."):  # nobody puts the month first with points
        orders = ["dmy"] if len(third) == 4 else ["dmy", "ymd"]
    else:
        orders = ["dmy", "mdy", "ymd"]
    parts = first, second, third
    days = {order: day for order in orders if (day := _day(dict(zip(order, parts, strict=True))))}
    # A spelling that has only one order says nothing about the file's other dates.
    return dict.fromkeys(_ORDERS, days[orders[0]]) if days and len(orders) == 1 else days


def _day(parts: dict[str, str]) -> date | None:
    try:
        month = int(parts["m"]) if parts["m"].isdigit() else _MONTHS.index(parts["m"][:3]) + 1
        year = int(parts["y"]) + (2000 if len(parts["y"]) == 2 else 0)
        return date(year, month, int(parts["d"])) if year in _YEARS else None
    except (ValueError, OverflowError):
        return None
