"""Announcing cash nights, and changing them."""

from flask import render_template, request, url_for
from flask.typing import ResponseReturnValue

from poker.operations.staff import cash_nights, purpose
from poker.services.cash_nights import nights
from poker.services.cash_nights.nights import Night
from poker.services.staff.roles import Duty
from poker.text.message import Message
from poker.text.refusal import Refusal
from poker.web.cash_nights.views import NightView, day_or_400, night_or_404, view_of
from poker.web.core.access import Area
from poker.web.core.current import currency, signed_in, site
from poker.web.core.forms import TextForm
from poker.web.core.language import say
from poker.web.staff.cash_night_form import CashNightForm, places
from poker.web.staff.pages import ask_then, done
from poker.web.tournaments.form_time import zones

blueprint = Area("cash_nights", Duty.TABLES, "/cash-nights")


@blueprint.get("")
def listing() -> str:
    with site().database.read() as connection:
        views = [view_of(connection, x) for x in nights.upcoming(connection, site().clock.now())]
    return render_template("staff/cash_nights/list.html", nights=views)


@blueprint.route("/new", methods=["GET", "POST"])
def create() -> ResponseReturnValue:
    choices = places(purpose.open_house_tables(site()), currency())
    form = CashNightForm(None, choices, site().clock.now())

    def announce() -> ResponseReturnValue:
        cash_nights.announce(site(), signed_in().person.id, form.plan)
        return _back(Message("cash_night_is_announced", title=form.title.data))

    if not choices:
        return render_template("staff/cash_nights/no_table.html")
    return ask_then(announce, form, "staff/cash_nights/form.html", night=None, zones=zones())


@blueprint.route("/<int:night_id>/edit", methods=["GET", "POST"])
def edit(night_id: int) -> ResponseReturnValue:
    night, view = _find(night_id)
    if not view.dates:
        return _back(Message("cash_night_is_off"))
    choices = places(purpose.open_house_tables(site()), currency())
    choices.setdefault(night.plan.where, view.place)  # though its table has closed
    form = CashNightForm(night, choices, site().clock.now())

    def save() -> ResponseReturnValue:
        cash_nights.edit(site(), signed_in().person.id, night, form.plan)
        return _back(Message("changes_are_saved"))

    return ask_then(save, form, "staff/cash_nights/form.html", night=view, zones=zones())


@blueprint.route("/<int:night_id>/skip", methods=["GET", "POST"])
def skip(night_id: int) -> ResponseReturnValue:
    (_, view), day = _find(night_id), request.args.get("day")
    date = next((x for x in view.dates if str(x.day) == day and not x.is_skipped), None)
    if date is None:
        return _back(Message("cash_night_not_then"))

    def leave_out() -> ResponseReturnValue:
        cash_nights.skip(site(), signed_in().person.id, night_id, date.day)
        return _back(Message("date_is_skipped"))

    return ask_then(leave_out, TextForm(), "staff/cash_nights/skip.html", night=view, date=date)


@blueprint.post("/<int:night_id>/put-back")
def put_back(night_id: int) -> ResponseReturnValue:
    (night, _), day = _find(night_id), day_or_400(request.form.get("day", ""))
    if not night.plan.when.falls_on(day):
        return _back(Message("cash_night_not_then"))
    try:
        cash_nights.put_back(site(), signed_in().person.id, night_id, day)
    except Refusal as refusal:
        return _back(refusal.message)
    return _back(Message("date_is_back"))


@blueprint.route("/<int:night_id>/cancel", methods=["GET", "POST"])
def cancel(night_id: int) -> ResponseReturnValue:
    _, view = _find(night_id)
    if not view.dates:
        return _back(Message("cash_night_is_off"))

    def call_off() -> ResponseReturnValue:
        cash_nights.cancel(site(), signed_in().person.id, night_id)
        return _back(Message("cash_night_cancelled", title=view.title))

    return ask_then(call_off, TextForm(), "staff/cash_nights/cancel.html", night=view)


def _find(night_id: int) -> tuple[Night, NightView]:
    with site().database.read() as connection:
        night = night_or_404(connection, night_id)
        return night, view_of(connection, night)


def _back(news: Message) -> ResponseReturnValue:
    return done(say(news), url_for(".listing"))
