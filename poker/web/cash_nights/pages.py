"""A cash night's page and calendar file, its "I'm in", and its place in the lobby."""

from flask import Response, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_login import current_user
from sqlalchemy import Connection

from poker.operations import cash_nights
from poker.services import calendar_file
from poker.services.cash_nights import announcing, nights
from poker.services.protection import restrictions
from poker.table.reasons import Reason
from poker.text.message import Message
from poker.text.refusal import Refusal
from poker.web.cash_nights.views import NightView, day_or_400, night_or_404, view_of
from poker.web.core.access import Area, Who, open_to
from poker.web.core.current import signed_in, site
from poker.web.core.language import current_language, say
from poker.web.groups.access import may_see

blueprint = Area("cash_nights", Who.ANYONE, "/cash-nights")


@blueprint.app_template_global()
def upcoming_cash_nights() -> list[NightView]:
    """For templates/cash_nights/upcoming.html. Someone who may not play is not invited."""
    with site().database.read() as connection:
        found = [x for x in nights.upcoming(connection, site().clock.now()) if may_see(x.group_id)]
        if not found or _barred(connection):
            return []
        return [view for night in found if (view := view_of(connection, night)).next]


@blueprint.get("/<int:night_id>")
def night(night_id: int) -> str:
    with site().database.read() as connection:
        view, barred = view_of(connection, night_or_404(connection, night_id)), _barred(connection)
    return render_template("cash_nights/night.html", night=view, barred=barred)


@blueprint.get("/<int:night_id>.ics")
def calendar(night_id: int) -> Response:
    with site().database.read() as connection:
        found = night_or_404(connection, night_id)
        place = announcing.place_of(connection, found.plan.where)
    link = site().address + url_for(".night", night_id=night_id)
    about = Message("cash_night_in_calendar", site=site().settings.name, place=place, link=link)
    event = calendar_file.Event(
        *(found.uid, found.revision, found.changed_at, found.plan.title, about, link),
        *(found.plan.when, nights.LASTS, found.skipped, found.is_cancelled),
    )
    headers = {"Content-Disposition": f"attachment; filename=cash-night-{night_id}.ics"}
    written = calendar_file.write(event, current_language())
    return Response(written, headers=headers, mimetype="text/calendar")


@blueprint.post('/<int:night_id>/<any("in", out):action>')
@open_to(Who.PLAYERS)
def answer(night_id: int, action: str) -> ResponseReturnValue:
    with site().database.read() as connection:
        night_or_404(connection, night_id)
    day, page = day_or_400(request.form.get("day", "")), url_for(".night", night_id=night_id)
    try:
        operation = cash_nights.join if action == "in" else cash_nights.leave
        operation(site(), signed_in().person.id, night_id, day)
    except Refusal as refusal:
        flash(say(refusal.message))
        return redirect(page, 303)
    back = "/" if request.form.get("from") == "lobby" else page
    return redirect(f"{back}#night-{night_id}-{day}", 303)


def _barred(connection: Connection) -> Reason | None:
    if not current_user.is_authenticated:
        return None
    stop = restrictions.stopping_play(connection, signed_in().person.id, site().clock.now())
    return stop.kind.stops_play if stop else None
