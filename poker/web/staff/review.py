"""Reports from players, and flags."""

from flask import abort, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from wtforms import TextAreaField

from poker.operations.staff import reviews
from poker.services.integrity import private_hands, review
from poker.services.integrity.private_hands import Sight
from poker.services.staff.roles import Duty
from poker.text.refusal import Refusal
from poker.web.core.access import Area
from poker.web.core.current import signed_in, site
from poker.web.core.forms import TextForm, trimmed
from poker.web.core.language import _, lazy_, say
from poker.web.money.forms import refuse
from poker.web.money.statements import ID, page_mark

SHELVES = ("reports", "flags", "closed")

blueprint = Area("review", Duty.CONDUCT)


class ClosingForm(TextForm):
    note = TextAreaField(lazy_("Note"), filters=[trimmed])


@blueprint.get("/review")
def cases() -> str:
    with site().database.read() as connection:
        counts, shelf = review.open_counts(connection), request.args.get("show", "")
        if shelf not in SHELVES:
            shelf = "flags" if counts["flags"] and not counts["reports"] else "reports"
        page = review.listed(connection, shelf, page_mark("before"))
    return render_template(
        "staff/integrity/review.html", shelves=SHELVES, shelf=shelf, counts=counts, page=page
    )


@blueprint.route(f"/review/<{ID}:case_id>", methods=["GET", "POST"])
def one(case_id: int) -> ResponseReturnValue:
    form, staff_id = ClosingForm(), signed_in().person.id
    if form.is_submitted():
        case, note = _case(case_id), form.note.data or ""
        try:
            reviews.close_case(site(), staff_id, case, note)
        except Refusal as refusal:
            refuse(form.note, refusal)
        else:
            if case.reporter:
                flash(_("The report about %(subject)s is closed.", subject=case.about))
            else:
                flash(_("The flag about %(subject)s is closed.", subject=case.about))
            return redirect(url_for(".cases", show="reports" if case.reporter else "flags"), 303)

    case, why_not = _case(case_id), ""
    with site().database.read() as connection:
        try:
            review.check_may_close(connection, case, staff_id)
        except Refusal as refusal:
            why_not = say(refusal.message)
        sights = [private_hands.sight_of(connection, number, staff_id) for number in case.hands]
    context = {"case": case, "form": form, "why_not": why_not}
    page = render_template(
        "staff/integrity/case.html", tells_game=Sight.REPORTED in sights, **context
    )
    return page, 422 if form.errors else 200


def _case(case_id: int) -> review.Case:
    with site().database.read() as connection:
        return review.find(connection, case_id) or abort(404)
