"""Settling deposits and withdrawals, and the site's books as CSV."""

from datetime import date

from flask import abort, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from poker.operations.staff.balances import confirm, reject, start_paying, stop_paying
from poker.services.money import cash_requests, money_sheets, staff_cashier, statement
from poker.services.money.cash_requests import OPEN, State
from poker.services.money.money_sheets import Days
from poker.services.notes import NoteRefusal
from poker.services.restore import restores
from poker.services.staff.roles import Duty, check_may_act_on
from poker.text.message import Message
from poker.text.refusal import Refusal
from poker.web.core.access import Area
from poker.web.core.current import signed_in, site
from poker.web.core.language import _, say
from poker.web.money.forms import SettlingForm, refuse
from poker.web.money.statements import ID, download, page_mark
from poker.web.staff import balances

blueprint = Area("cashier", Duty.MONEY)
blueprint.register_blueprint(balances.blueprint)

_STEPS = {"pay": start_paying, "unlock": stop_paying}
_ENDINGS = {"confirm": confirm, "reject": reject}
_SHEETS = {
    "transactions": money_sheets.site_transactions,
    "rake": money_sheets.site_rake,
    "entries": money_sheets.site_entries,
}


@blueprint.get("/cashier")
def queue() -> str:
    return _queue_page({})


@blueprint.get("/cashier/<any(transactions, rake, entries):sheet>.csv")
def books(sheet: str) -> ResponseReturnValue:
    ends, errors = {}, {}
    for end in ("from", "to"):
        try:
            typed = request.args.get(end, "").strip()
            ends[end] = date.fromisoformat(typed) if typed else None
        except ValueError:
            errors[end] = _("That is not a date. Give year, month and day, like 2030-01-31.")
    days = Days(ends.get("from"), ends.get("to"))
    if days.first and days.last and days.last < days.first:
        errors["to"] = _("The last day is before the first.")
    if errors:
        return _queue_page(errors), 422
    return download(_SHEETS[sheet](days))


@blueprint.get(f"/cashier/<{ID}:request_id>")
def one(request_id: int) -> str:
    return _request_page(request_id, SettlingForm())


@blueprint.post(f"/cashier/<{ID}:request_id>/<any(confirm, reject, pay, unlock):action>")
def settle(request_id: int, action: str) -> ResponseReturnValue:
    form, by = SettlingForm(), signed_in().person.id
    with site().database.read() as connection:
        if cash_requests.find(connection, request_id) is None:
            abort(404)
    field = form.reference if action == "confirm" else form.reason
    try:
        if action in _STEPS:
            done = _STEPS[action](site(), by, request_id)
        else:
            done = _ENDINGS[action](site(), by, request_id, field.data or "")
    except NoteRefusal as refusal:
        refuse(field, refusal)
        return _request_page(request_id, form), 422
    except Refusal as refusal:
        return _request_page(request_id, form, say(refusal.message)), 409
    if done.state in OPEN:
        return redirect(url_for(".one", request_id=request_id), 303)
    flash(_settled(done))
    return redirect(url_for(".queue"), 303)


def _settled(asked: cash_requests.CashRequest) -> str:
    values = {"name": asked.name, "request": asked.text}
    if asked.state == State.CONFIRMED:
        # Translators: a request is "deposit of $5.00" or "withdrawal of $5.00".
        return _("%(name)s’s %(request)s is confirmed.", **values)
    if asked.state == State.REJECTED:
        return _("%(name)s’s %(request)s is rejected.", **values)
    return _("%(name)s’s %(request)s is recalled.", **values)


def _queue_page(errors: dict[str, str]) -> str:
    now = site().clock.now()
    with site().database.read() as connection:
        waiting = cash_requests.queue(connection, page_mark("after", 0))
        blocked = {
            each.id for each in waiting.lines if staff_cashier.obstacle(connection, each, now)
        }
        context = {
            "was_restored": bool(restores.every(connection)),
            "totals": cash_requests.queue_totals(connection),
            "settled": cash_requests.settled(connection, page_mark("before")),
        }
    return render_template(
        "staff/money/cashier.html", waiting=waiting, blocked=blocked, errors=errors, **context
    )


def _request_page(request_id: int, form: SettlingForm, refused: str = "") -> str:
    obstacle: Message | None = None
    may_settle = False
    with site().database.read() as connection:
        asked = cash_requests.find(connection, request_id) or abort(404)
        balance = statement.balance(connection, asked.user_id)
        is_in_doubt = asked in restores.deposits_in_doubt(connection)
        if asked.state in OPEN:
            try:
                check_may_act_on(connection, signed_in().person.id, asked.user_id)
            except Refusal as refusal:
                obstacle = refusal.message
            else:
                obstacle, may_settle = (
                    staff_cashier.obstacle(connection, asked, site().clock.now()),
                    True,
                )
    return render_template(
        "staff/money/cash_request.html",
        asked=asked,
        balance=balance,
        form=form,
        is_in_doubt=is_in_doubt,
        refused=refused,
        obstacle=obstacle,
        may_settle=may_settle,
    )
