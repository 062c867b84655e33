"""The Reports page, and its downloads."""

from collections.abc import Callable, Sequence
from operator import attrgetter
from typing import Any, NamedTuple

from flask import render_template
from flask.typing import ResponseReturnValue
from sqlalchemy import Connection

from poker.services.activity import lists, periods, sheets
from poker.services.activity.day_range import DayRange, Step
from poker.services.activity.periods import Period
from poker.services.money.statement import PAGE_SIZE
from poker.services.staff.roles import Duty
from poker.text.refusal import Refusal
from poker.web.activity.asked import COLUMNS, Asked, address, asked, days_asked, preset
from poker.web.core.access import Area
from poker.web.core.current import currency, signed_in, site
from poker.web.core.language import current_language
from poker.web.money.statements import download
from poker.web.staff.chart import Chart, bar_chart
from poker.web.staff.pages import Page

blueprint = Area("activity", Duty.SITE, "/staff/reports")

# The longest range that is charted in each step. Any longer goes by month.
_LONGEST = {Step.DAY: 62, Step.WEEK: 200}
_LISTS: dict[str, Callable[[Connection, DayRange, lists.Wanted], Sequence[Any]]] = {
    "players": lists.by_player,
    "tables": lists.by_table,
    "tournaments": lists.by_event,
}


class Report(NamedTuple):
    whole: Period
    step: Step
    parts: list[Period]
    lines: Sequence[Any]


@blueprint.get("")
def report() -> ResponseReturnValue:
    wish = asked()
    try:
        days = days_asked(site().clock.now().date())
    except Refusal as refusal:
        return _refused(refusal)
    found = site().database.read_long(lambda db: _read(db, days, wish), signed_in().person.id)
    return render_template(
        "activity/report.html",
        address=address,
        preset=preset(),
        days=days,
        asked=wish,
        report=found,
        chart=_chart(found, wish.measure),
        columns=COLUMNS[wish.by],
        page=_page(found.lines, wish.page),
    )


@blueprint.get("/<any(days, players, tables, tournaments):sheet>.csv")
def spreadsheet(sheet: str) -> ResponseReturnValue:
    try:
        days = days_asked(site().clock.now().date())
    except Refusal as refusal:
        return _refused(refusal)
    return download(sheets.sheet(sheet, days))


def _refused(refusal: Refusal) -> ResponseReturnValue:
    return render_template("activity/layout.html", address=address, refusal=refusal.message), 422


def _read(connection: Connection, days: DayRange, wish: Asked) -> Report:
    """On one snapshot, so that its parts agree."""
    step = next((each for each, most in _LONGEST.items() if len(days) <= most), Step.MONTH)
    parts, wanted = periods.by_day(connection, days, step), wish.wanted
    lines: Sequence[Any]
    if wish.by == "days":
        every = parts if step is Step.DAY else periods.by_day(connection, days)
        every = sorted(every, key=attrgetter(wanted.sort), reverse=wanted.is_descending)
        lines = every[wanted.skip :][: wanted.most]
    else:
        lines = _LISTS[wish.by](connection, days, wanted)
    return Report(periods.summary(connection, days), step, parts, lines)


def _chart(report: Report, measure: str) -> Chart:
    style = "short_month" if report.step is Step.MONTH else "day_and_month"
    date = current_language().date
    figures = [(date(each.first, style), getattr(each, measure)) for each in report.parts]
    return bar_chart(figures, currency() if measure == "income" else None)


def _page(lines: Sequence[Any], number: int) -> Page[Any]:
    following = address("sorted", page=number + 1) if len(lines) > PAGE_SIZE else None
    return Page(lines[:PAGE_SIZE], address("sorted") if number > 1 else None, following)
