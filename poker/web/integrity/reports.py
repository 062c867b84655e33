"""A player reports a hand or another player."""

import re

from flask import abort, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from wtforms import SelectChoice, SelectField, StringField, TextAreaField
from wtforms.validators import InputRequired

from poker.operations import integrity
from poker.services.integrity import private_hands, reports, review
from poker.services.integrity.reports import Draft
from poker.text.refusal import Refusal
from poker.web.core.access import Area, Who
from poker.web.core.current import signed_in, site
from poker.web.core.forms import trimmed
from poker.web.core.language import _, lazy_, lazy_say
from poker.web.money.forms import OnceForm
from poker.web.money.statements import page_mark

blueprint = Area("reports", Who.GUESTS, "/report")


class ReportForm(OnceForm):
    player = StringField(lazy_("Player"), filters=[trimmed])
    topic = SelectField(
        lazy_("What is it about?"),
        [InputRequired(lazy_("Choose what it is about."))],
        choices=[
            SelectChoice("", lazy_("Choose…")),
            *(SelectChoice(topic, lazy_say(name)) for topic, name in reports.TOPICS.items()),
        ],
    )
    text = TextAreaField(lazy_("What happened?"), filters=[trimmed])


@blueprint.route("", methods=["GET", "POST"])
def report() -> ResponseReturnValue:
    form, user_id = ReportForm(), signed_in().person.id
    hand, opponents = _hand(user_id)
    if not form.is_submitted():
        form.player.data = request.args.get("player", "")
    elif form.validate():
        name, text = form.player.data or "", form.text.data or ""
        draft = Draft(
            user_id, form.topic.data, name, hand, text, form.key, request.args.get("table", "")
        )
        try:
            integrity.report(site(), draft)
        except Refusal as refusal:
            is_name = isinstance(refusal, reports.NameRefusal)
            form.refuse(form.player if is_name else form.text, refusal)
        else:
            flash(_("Thank you. Your report has gone to staff."))
            return redirect(url_for(".report"), 303)

    with site().database.read() as connection:
        sent = review.sent_by(connection, user_id, page_mark("before"))
        is_private = bool(hand and private_hands.game_of(connection, hand))
    context = {"form": form, "hand": hand, "opponents": opponents, "sent": sent}
    page = render_template("integrity/report.html", is_private=is_private, **context)
    return page, 422 if form.errors else 200


def _hand(user_id: int) -> tuple[int | None, list[str]]:
    """Its number and the others in it. One that the player was not in is the same as none."""
    if not (number := request.args.get("hand")):
        return None, []
    if not re.fullmatch("[0-9]{1,18}", number):
        abort(404)
    with site().database.read() as connection:
        players = reports.players_with(connection, int(number), user_id)
    if not players.pop(user_id, None):
        abort(404)
    return int(number), list(players.values())
