"""The offer on a tournament's page, its calendar file, and a player's list of reminders."""

from datetime import datetime
from typing import NamedTuple

from flask import Response, abort, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from sqlalchemy import Connection

from poker.operations.tournaments import reminders
from poker.services import calendar_file
from poker.services.accounts import emails
from poker.services.notifications.subscriptions import Kind
from poker.services.protection import restrictions
from poker.services.reminders import asking, calendars
from poker.services.reminders.asking import Reminder
from poker.text.message import Message
from poker.text.refusal import Refusal
from poker.tournament.state import Stage, Tournament
from poker.web.core.access import Area, Who
from poker.web.core.current import signed_in, site
from poker.web.core.language import current_language, say
from poker.web.core.zone import viewers_zone
from poker.web.tournaments.access import find_or_404

blueprint = Area("reminders", Who.GUESTS)
blueprint.add_app_template_global(asking.lead_in_words, "reminder_lead")


class Ways(NamedTuple):
    """By which this person can be reached, besides a notice on the site."""

    has_push: bool
    address: str | None
    could_have_mail: bool  # by confirming an address


class Offer(NamedTuple):
    own: Reminder | None
    leads: list[int]  # those that have not passed
    chosen: int | None
    ways: Ways


@blueprint.app_template_global()
def reminder_offer(tournament: Tournament) -> Offer | None:
    """Someone who may not play is not invited."""
    user_id, now = signed_in().person.id, site().clock.now()
    if tournament.stage is not Stage.REGISTERING or tournament.starts_at is None:
        return None
    if (starts_at := datetime.fromtimestamp(tournament.starts_at, now.tzinfo)) <= now:
        return None
    with site().database.read() as connection:
        if restrictions.stopping_play(connection, user_id, now):
            return None
        every, ways = asking.of_player(connection, user_id, now), _ways(connection)
    own = next((each for each in every if each.tournament_id == tournament.id), None)
    leads, wanted = asking.leads_left(starts_at, now), own.minutes if own else asking.USUAL_LEAD
    return Offer(own, leads, max((x for x in leads if x <= wanted), default=None), ways)


@blueprint.app_template_global()
def may_linger_in_calendars(tournament: Tournament) -> bool:
    if tournament.stage is not Stage.CANCELLED:
        return False
    with site().database.read() as connection:
        return calendars.was_given_out(connection, tournament.id)


@blueprint.get("/tournaments/<int:id>.ics")
def calendar(id: int) -> Response:
    if find_or_404(id)[0].starts_at is None:
        abort(404)
    written = calendar_file.write(reminders.calendar_event(site(), id), current_language())
    headers = {"Content-Disposition": f"attachment; filename=tournament-{id}.ics"}
    return Response(written, headers=headers, mimetype="text/calendar")


@blueprint.post("/tournaments/<int:id>/reminder")
def ask(id: int) -> ResponseReturnValue:
    _, person = find_or_404(id)
    minutes = request.form.get("minutes", 0, type=int)
    wish = asking.Wish(minutes, "by_mail" in request.form, viewers_zone().key)
    try:
        reminders.ask(site(), person.id, id, wish)
        news = Message("reminder_is_set", lead=asking.lead_in_words(minutes))
    except Refusal as refusal:
        news = refusal.message
    flash(say(news))
    return redirect(asking.page_of(id), 303)


@blueprint.post("/tournaments/<int:id>/reminder/stop")
def stop(id: int) -> ResponseReturnValue:
    _, person = find_or_404(id)
    reminders.stop(site(), person.id, id)
    flash(say(Message("reminder_is_stopped")))
    is_from_list = request.form.get("from") == "list"
    return redirect(url_for(".listing") if is_from_list else asking.page_of(id), 303)


@blueprint.get("/account/reminders")
def listing() -> str:
    user_id, now = signed_in().person.id, site().clock.now()
    with site().database.read() as connection:
        stop = restrictions.stopping_play(connection, user_id, now)
        own = [] if stop else asking.of_player(connection, user_id, now)
        ways = _ways(connection)
    barred = stop and stop.kind.stops_play
    return render_template("reminders/list.html", reminders=own, ways=ways, barred=barred)


@blueprint.post("/account/reminders/stop")
def stop_all() -> ResponseReturnValue:
    reminders.stop_all(site(), signed_in().person.id)
    flash(say(Message("reminders_are_stopped")))
    return redirect(url_for(".listing"), 303)


def _ways(connection: Connection) -> Ways:
    user_id = signed_in().person.id
    has_mail = site().mailer.is_set_up and not signed_in().is_guest
    address = emails.confirmed_of(connection, user_id) if has_mail else None
    has_push = bool(site().notifier.browsers_of(connection, user_id, Kind.STARTING))
    return Ways(has_push, address, has_mail and not address)
