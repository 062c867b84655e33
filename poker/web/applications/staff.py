"""The console's list of those who wait."""

from flask import render_template, url_for
from flask.typing import ResponseReturnValue

from poker.operations.staff import applications
from poker.services.applications import queue
from poker.services.staff.roles import Duty
from poker.text.message import Message
from poker.text.refusal import Refusal
from poker.web.core.access import Area
from poker.web.core.current import signed_in, site
from poker.web.core.language import say
from poker.web.staff.pages import done, player_or_404, storable

blueprint = Area("applications", Duty.MEMBERS, queue.STAFF_PAGE)


@blueprint.app_template_global()
def applications_waiting() -> Message | None:
    with site().database.read() as connection:
        count = queue.count(connection)
    return Message("people_wait", count=count) if count else None


@blueprint.get("")
def listing() -> str:
    with site().database.read() as connection:
        waiting = queue.waiting(connection)
    is_full = len(waiting) >= queue.MOST_WAITING
    return render_template(
        "applications/staff.html", waiting=waiting, is_full=is_full, days=queue.LASTS.days
    )


@blueprint.post("/<int:id>/<any(approve, decline):action>")
def decide(id: int, action: str) -> ResponseReturnValue:
    by = signed_in().person.id
    try:
        if action == "approve":
            player = player_or_404(applications.approve(site(), by, storable(id)))
            news = Message("applicant_approved", name=player.name)
        else:
            applications.decline(site(), by, storable(id))
            news = Message("applicant_declined")
    except Refusal as refusal:
        news = refusal.message
    return done(say(news), url_for(".listing"))
