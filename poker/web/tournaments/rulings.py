"""The director's tools: the clock, a word to the entrants, and disqualifying."""

from typing import Any

from flask import abort, render_template, request
from flask.typing import ResponseReturnValue

from poker.operations.tournaments import directing
from poker.text.refusal import Refusal
from poker.tournament.views.snapshot import Snapshot
from poker.web.core.access import Area, Who
from poker.web.core.current import site
from poker.web.core.forms import TextForm
from poker.web.core.language import _, lazy_
from poker.web.money.statements import ID
from poker.web.staff.pages import done, line_field
from poker.web.tournaments.access import find_or_404, staff_id_or_403

blueprint = Area("rulings", Who.GUESTS, f"/<{ID}:id>/tools")

MINUTES = (-5, -1, 1, 5)


class MessageForm(TextForm):
    text = line_field(lazy_("Message"), lazy_("Write the message first."), longest=200)


class ReasonForm(TextForm):
    reason = line_field(
        lazy_("Reason"), lazy_("Give a reason. The players will read it."), longest=120
    )


@blueprint.route("", methods=["GET", "POST"])
def tools(id: int) -> ResponseReturnValue:
    tournament, person = find_or_404(id)
    staff_id_or_403(tournament, person)
    if not (form := MessageForm()).validate_on_submit():
        return _tools(id, form, 422 if form.is_submitted() else 200)
    try:
        directing.tell_entrants(site(), person, id, form.text.data or "")
    except Refusal as refusal:
        return _tools(id, form, 409, refusal=refusal.message)
    return done(_("Your message is sent."), request.path)


@blueprint.post("/time")
def change_time(id: int) -> ResponseReturnValue:
    tournament, person = find_or_404(id)
    staff_id_or_403(tournament, person)
    minutes, ends = request.form.get("minutes", type=int), request.form.get("ends", type=float)
    if minutes is None or minutes not in MINUTES or ends is None:
        abort(400, _("That form is damaged. Reload the page and try again."))
    try:
        directing.change_time(site(), person.id, id, 60 * minutes, ends)
    except Refusal as refusal:
        return _tools(id, MessageForm(), 409, refusal=refusal.message)
    return done(_("The clock is changed, and the tables are told."), f"/tournaments/{id}/tools")


@blueprint.route(f"/disqualify/<{ID}:user_id>", methods=["GET", "POST"])
def disqualify(id: int, user_id: int) -> ResponseReturnValue:
    tournament, person = find_or_404(id)
    staff_id_or_403(tournament, person)
    form, refusal, back = ReasonForm(), None, f"/tournaments/{id}/tools"
    still_in = [each for each in tournament.entries_of(user_id) if each.exit is None]
    if not still_in or still_in[0].disqualified_because is not None:
        return done(_("That player is not in this tournament now."), back)
    if form.validate_on_submit():
        has_started = request.form.get("has_started") == "yes"
        try:
            directing.disqualify(
                site(), person.id, id, user_id, form.reason.data or "", has_started
            )
            return done(_("%(name)s is disqualified.", name=still_in[0].person.name), back)
        except Refusal as refused:
            refusal = refused.message
    context = {"tournament": find_or_404(id)[0], "entry": still_in[0], "back": back}
    page = render_template(
        "tournaments/directing/disqualify.html", form=form, refusal=refusal, **context
    )
    return page, 422 if form.is_submitted() else 200


def _tools(id: int, form: MessageForm, status: int, **context: Any) -> ResponseReturnValue:
    if (tournament := find_or_404(id)[0]).is_over:
        return done(_("This tournament is over."), f"/tournaments/{id}")
    entries = tournament.entries.values()
    still_in = [x.person for x in entries if x.exit is None and x.disqualified_because is None]
    page = render_template(
        "tournaments/directing/tools.html",
        tournament=tournament,
        progress=Snapshot(tournament).progress,
        now=site().clock.seconds(),
        minutes=MINUTES,
        people=sorted(still_in, key=lambda person: person.name.casefold()),
        form=form,
        **context,
    )
    return page, status
