"""The board of a month, of a named series or of a recurring event, and leaving them all."""

import re
from datetime import date
from typing import Any, NamedTuple

from flask import abort, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_login import current_user
from sqlalchemy import Connection

from poker.operations.tournaments import leaderboards
from poker.services.home_games import members
from poker.services.leaderboards import board, months, named_series, opt_outs, recurring
from poker.services.leaderboards.board import Board
from poker.services.leaderboards.scope import Scope
from poker.store.database import ReaderBusy
from poker.text.message import Message
from poker.web.core.access import Area, Who
from poker.web.core.current import signed_in, site
from poker.web.core.language import _, say
from poker.web.groups.access import check_may_see, may_see
from poker.web.guests.access import member_or_404
from poker.web.leaderboards import staff, views
from poker.web.staff.pages import number_in_address, storable

blueprint = Area("leaderboards", Who.PLAYERS)
blueprint.register_blueprint(staff.blueprint)
blueprint.add_app_template_global(views.formula_in_words)

# Where the form that leaves the boards may lead back to.
_BACK = re.compile(r"/account|/leaderboards(/series)?(/[0-9]+)?(\?[a-z0-9=&-]*)?")


class Excerpt(NamedTuple):
    """For a recurring event's own page."""

    game_id: str | None = None
    board: Board | None = None  # none for a visitor, or while the site is too busy


@blueprint.app_template_global()
def is_off_the_leaderboards() -> bool:
    with site().database.read() as connection:
        return opt_outs.is_out(connection, signed_in().person.id)


@blueprint.app_template_global()
def leaderboard_excerpt(series_id: int) -> Excerpt | None:
    """None for someone to whom there is nothing to offer."""
    user_id = signed_in().person.id if current_user.is_authenticated else None
    with site().database.read() as connection:
        if (found := recurring.find(connection, series_id)) is None or not may_see(found.group_id):
            return None
        if found.game_id:
            is_member = user_id and members.person_in(connection, found.game_id, user_id)
            return Excerpt(found.game_id) if is_member else None
        scope = recurring.scope_of(connection, series_id, site().clock.now())
    if user_id is None:
        return Excerpt()
    try:
        return None if signed_in().is_guest else Excerpt(board=_read(scope))
    except ReaderBusy:  # the rest of that page matters more
        return Excerpt()


@blueprint.get("/leaderboards")
def month() -> str:
    now, asked = site().clock.now(), _month_in_address()

    def read(connection: Connection) -> tuple[months.Month, date, date]:
        current = months.at(connection, now)
        first = months.at(connection, board.first_start(connection) or now).first_day
        return months.of(connection, asked) if asked else current, first, current.first_day

    shown, first, current = site().database.read_long(read, signed_in().person.id)
    if shown.first_day > current:
        abort(404)
    return _draw(
        "leaderboards/month.html",
        shown.scope,
        {"month": f"{asked:%Y-%m}"} if asked else {},
        month=shown,
        earlier=months.before(shown.first_day) if shown.first_day > first else None,
        later=months.after(shown.first_day) if shown.first_day < current else None,
    )


@blueprint.get("/leaderboards/<int:id>")
def named(id: int) -> str:
    with site().database.read() as connection:
        plan = (named_series.find(connection, storable(id)) or abort(404)).plan
        events = [each for each in recurring.of_house(connection) if each.id in plan.series_ids]
        singles = named_series.singles(connection, plan.tournament_ids)
    context = {"id": id, "plan": plan, "events": events, "singles": singles}
    return _draw("leaderboards/named.html", plan.scope, {"id": id}, **context)


@blueprint.get("/leaderboards/series/<int:id>")
def of_series(id: int) -> ResponseReturnValue:
    with site().database.read() as connection:
        found = recurring.find(connection, storable(id)) or abort(404)
        scope = recurring.scope_of(connection, id, site().clock.now())
    if found.game_id:
        member_or_404(found.game_id)
        return redirect(f"/games/{found.game_id}/standings#points")
    check_may_see(found.group_id)
    return _draw("leaderboards/recurring.html", scope, {"id": id}, series=found)


@blueprint.post("/account/leaderboards/<any(leave, rejoin):action>")
def choose(action: str) -> ResponseReturnValue:
    is_leaving = action == "leave"
    (leaderboards.leave if is_leaving else leaderboards.rejoin)(site(), signed_in().person.id)
    flash(say(Message("boards_are_left" if is_leaving else "boards_are_rejoined")))
    back = request.form.get("from", "")
    return redirect(back if _BACK.fullmatch(back) else url_for(".month"), 303)


def _read(scope: Scope) -> Board:
    viewer_id = signed_in().person.id
    return site().database.read_long(lambda db: board.read(db, scope, viewer_id), viewer_id)


def _draw(template: str, scope: Scope, address: dict[str, Any], **context: Any) -> str:
    number, now = number_in_address("page") or 1, site().clock.now()
    found = _read(scope)
    with site().database.read() as connection:
        others = views.others(connection, now)

    def at_page(page: int) -> str:
        return url_for(request.endpoint or "", **address, page=page if page > 1 else None)

    context |= {"board": found, "page": views.page_of(found, number), "at_page": at_page}
    return render_template(template, others=others, now=now, **context)


def _month_in_address() -> date | None:
    if not (text := request.args.get("month", "")):
        return None
    if not re.fullmatch(r"2[0-9]{3}-(0[1-9]|1[0-2])", text):
        abort(400, _("In this address, “month” must be a year and a month, such as 2030-12."))
    return date.fromisoformat(f"{text}-01")
