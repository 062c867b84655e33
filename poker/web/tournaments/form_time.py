"""A start time, typed in its creator's own time zone."""

from datetime import UTC, datetime, timedelta
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from flask import request

from poker.text.refusal import Refusal

FURTHEST = timedelta(days=366)


@cache
def zones() -> list[str]:
    return sorted(available_timezones() - {"localtime", "Factory"})


def own_zone() -> str:
    """static/js/local-time.js keeps the cookie. Without it, the form shows UTC to be changed."""
    name = request.cookies.get("zone")
    return name if name and name in zones() else "UTC"


def check_zone(name: str) -> None:
    if name not in zones():
        raise Refusal("zone_not_listed")


def read_time(typed: str, zone: str, now: datetime) -> datetime:
    """In UTC."""
    try:
        wall = datetime.strptime(typed.replace("T", " "), "%Y-%m-%d %H:%M").replace(
            tzinfo=ZoneInfo(zone)
        )
    except ValueError:
        raise Refusal("not_a_time", now=now) from None
    first, second = (wall.replace(fold=fold) for fold in (0, 1))
    if first <= now:
        raise Refusal("time_passed_in_zone", zone=zone)
    if first > now + FURTHEST:
        raise Refusal("time_too_far")
    if first.astimezone(UTC) > second.astimezone(UTC):
        raise Refusal("time_skipped", zone=zone, wall=wall)
    if first.astimezone(UTC) < second.astimezone(UTC):
        raise Refusal("time_comes_twice", zone=zone, wall=wall)
    return first.astimezone(UTC)
