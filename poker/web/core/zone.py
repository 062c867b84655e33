"""The time zone of whoever is asking."""

import re
from zoneinfo import ZoneInfo

from flask import request

_ZONE = re.compile(r"[A-Za-z0-9_+-]{1,30}(/[A-Za-z0-9_+-]{1,30}){0,2}")


def viewers_zone() -> ZoneInfo:
    """static/js/local-time.js keeps the cookie."""
    name = request.cookies.get("zone", "")
    try:
        return ZoneInfo(name if _ZONE.fullmatch(name) else "UTC")
    except (KeyError, OSError, ValueError):
        return ZoneInfo("UTC")
