"""Looking into a hand, and voiding it."""

import re

from flask import abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from poker.history.replay.frames import Frame, frames
from poker.history.seen import SeenHand
from poker.operations.staff import reviews
from poker.services.hands import voids
from poker.services.integrity import hand_review
from poker.services.integrity.hand_review import Summary, Wanted
from poker.services.money import debts
from poker.services.play_money import seasons
from poker.services.staff.roles import Duty
from poker.services.tables import salvage
from poker.table.views.seats import SeatView
from poker.text.refusal import Refusal
from poker.web.core.access import Area, open_to
from poker.web.core.current import signed_in, site
from poker.web.core.forms import TextForm
from poker.web.core.language import _, lazy_, say
from poker.web.staff.pages import (
    A_PAGE_AND_ONE,
    done,
    line_field,
    number_in_address,
    paged,
    player_in_address,
    storable,
)

blueprint = Area("hands", Duty.CONDUCT, "/hands")


class VoidForm(TextForm):
    reason = line_field(lazy_("Reason"), lazy_("Give a reason. The players will read it."))


@blueprint.get("")
def listing() -> ResponseReturnValue:
    typed = request.args.get("number", "").strip()
    if (digits := re.fullmatch(r"#?([0-9]{1,18})", typed)) and _find(int(digits[1])):
        return redirect(url_for(".hand", number=int(digits[1])))
    player, table_id = player_in_address("player"), request.args.get("table")
    table = (site().tables.get(table_id) or abort(404)).table.settings if table_id else None
    is_void, before = request.args.get("show") == "void", number_in_address("before")
    wanted = Wanted(player.id if player else None, table_id or None, is_void)
    found = site().database.read_long(
        lambda db: hand_review.ended(db, wanted, before, A_PAGE_AND_ONE), signed_in().person.id
    )
    page = paged(found, "before", lambda each: each.number)
    context = {"page": page, "typed": typed, "wanted": wanted, "player": player, "table": table}
    return render_template("staff/hands/list.html", **context), 404 if typed else 200


@blueprint.get("/<int:number>")
def hand(number: int) -> str:
    summary = _find(number) or abort(404)
    if not summary.is_played_out:
        return render_template("staff/hands/unplayed.html", summary=summary)
    past, sight = reviews.open_hand(site(), signed_in().person.id, number)
    drawn = _face_up(past.seen) if sight.is_every_card else frames(past.seen)
    context = {"summary": summary, "past": past, "sight": sight, "frames": drawn}
    return render_template("staff/hands/hand.html", **context)


@blueprint.route("/<int:number>/void", methods=["GET", "POST"])
@open_to(Duty.TABLES)
def void(number: int) -> ResponseReturnValue:
    summary, form, refusal = _find(number) or abort(404), VoidForm(), None
    if not summary.void and form.validate_on_submit():
        reason, shortfall = form.reason.data or "", request.form.get("shortfall")
        try:
            reviews.void_hand(site(), signed_in().person.id, summary, reason, shortfall)
            news = _("Hand %(number)s is void.", number=number)
            return done(news, url_for(".void", number=number))
        except Refusal as error:
            refusal = say(error.message)

    # Read again: the hand may have ended, or been voided, while this request waited.
    with site().database.read() as connection:
        summary = hand_review.summary(connection, number) or abort(404)
        undoing, sources, moved_in = None, {}, None
        if summary.is_played_out and summary.void:
            repaid = hand_review.repaid(connection, summary)
            undoing = voids.Undoing(repaid, summary.rake or 0, summary.void.shortfall)
            moved_in = hand_review.currency_of_void(connection, summary)
        elif summary.is_played_out and not summary.is_the_houses:
            abort(409, _("Once it has finished, only a hand at a house table can be voided."))
        elif summary.is_played_out:
            try:
                seasons.check_may_void(connection, number)
            except Refusal as error:
                abort(409, say(error.message))
            undoing = voids.plan(connection, number)
            sources = hand_review.sources_of_shortfall(connection, undoing)
        owing = [each for each in debts.unpaid(connection) if each.hand_number == number]
    context = {"summary": summary, "undoing": undoing, "form": form, "refusal": refusal}
    amounts = {"sources": sources, "is_owed": bool(owing), "moved_in": moved_in}
    is_refused = form.is_submitted() and not summary.void
    page = render_template("staff/hands/void.html", **context, **amounts)
    return page, 422 if is_refused else 200


def _find(number: int) -> Summary | None:
    with site().database.read() as connection:
        if table := salvage.table_of_damaged(connection, storable(number)):
            fault = _(
                "Hand %(number)s at %(table)s has a damaged record. "
                "To void it, cash that table out or cancel its tournament.",
                number=number,
                table=table,
            )
            abort(409, fault)
        return hand_review.summary(connection, number)


def _face_up(seen: SeenHand) -> list[Frame]:
    """A replay in which each player's cards lie open for as long as they hold them."""

    def turned(view: object) -> object:
        if isinstance(view, SeatView) and view.face_down:
            return view._replace(face_down=0, face_up=seen.player(view.number).cards)
        return view

    return [
        frame._replace(parts={id: turned(view) for id, view in frame.parts.items()})
        for frame in frames(seen)
    ]
