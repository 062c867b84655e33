"""Which report an address asks for, and the addresses of its neighbours."""

from collections.abc import Collection
from datetime import date
from typing import Any, NamedTuple

from flask import abort, request, url_for

from poker.services.activity.day_range import DayRange, Preset
from poker.services.activity.lists import Wanted
from poker.services.money.statement import PAGE_SIZE
from poker.text.refusal import Refusal
from poker.web.core.language import _
from poker.web.staff.pages import A_PAGE_AND_ONE, number_in_address

MEASURES = ("income", "hands", "active_players", "new_players")
# Each list's columns, and the one that it is sorted by at first.
COLUMNS = {
    "players": ("name", "hands", "rake", "fees", "entries", "days_played", "cash_net"),
    "tables": ("name", "hands", "rake", "days_played"),
    "tournaments": ("name", "entries", "fees", "overlay", "buy_ins", "rebuys", "hands"),
    "days": ("first", "hands", "rake", "fees", "active_players", "new_players"),
}
_FIRST_SORT = {"players": "hands", "tables": "hands", "tournaments": "entries", "days": "first"}
_KEPT = ("range", "from", "to", "chart", "by", "sort", "order")
_LAST_PAGE = 10**9  # so that the rows to skip are a number that SQLite can hold


class Asked(NamedTuple):
    measure: str  # of the chart
    by: str
    page: int
    wanted: Wanted


def asked() -> Asked:
    by = _choice("by", COLUMNS, "players")
    sort = _choice("sort", COLUMNS[by], _FIRST_SORT[by])
    order = _choice("order", ("up", "down"), "up" if sort == "name" else "down")
    page = min(number_in_address("page") or 1, _LAST_PAGE)
    wanted = Wanted(sort, order == "down", (page - 1) * PAGE_SIZE, A_PAGE_AND_ONE)
    return Asked(_choice("chart", MEASURES, "income"), by, page, wanted)


def preset() -> Preset | None:
    """None if days were typed. With no choice, it is the overview's range."""
    if "from" in request.args or "to" in request.args:
        return None
    return Preset(_choice("range", list(Preset), Preset.LAST_30_DAYS))


def days_asked(today: date) -> DayRange:
    if chosen := preset():
        return chosen.on(today)
    try:
        first, last = (
            date.fromisoformat(request.args.get(end, "").strip()) for end in ("from", "to")
        )
    except ValueError:
        raise Refusal("range_needs_dates") from None
    return DayRange(first, last)


def address(anchor: str | None = None, **changes: Any) -> str:
    """Of this report's first page, with changes. None takes a choice away."""
    kept: dict[str, Any] = {name: text for name, text in request.args.items() if name in _KEPT}
    return url_for(".report", _anchor=anchor, **kept | changes)


def _choice(argument: str, choices: Collection[str], otherwise: str) -> str:
    if (chosen := request.args.get(argument, otherwise)) not in choices:
        abort(400, _("In this address, “%(name)s” is none of the choices.", name=argument))
    return chosen
