"""One player's money, as staff see and correct it."""

from typing import Any

from flask import Response, abort, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from poker.operations.staff import balances
from poker.rules.money import Cents
from poker.services.money import cash_requests, cashier, debts, staff_cashier, statement
from poker.services.money.staff_cashier import Adjustment
from poker.services.staff.roles import Duty
from poker.table.seat import Person
from poker.text.refusal import Refusal
from poker.web.core.access import Area
from poker.web.core.current import currency, signed_in, site
from poker.web.core.language import _, say
from poker.web.money.forms import AdjustmentForm
from poker.web.money.statements import ID, SHEET, download, sheet_of, statement_of

RECENT = 5

blueprint = Area("balances", Duty.MONEY, f"/players/<{ID}:user_id>")


@blueprint.get("/transactions")
def transactions(user_id: int) -> str:
    player = _player(user_id)
    return render_template("staff/money/transactions.html", player=player, **statement_of(user_id))


@blueprint.get(f"/{SHEET}")
def spreadsheet(user_id: int, sheet: str) -> Response:
    return download(sheet_of(user_id, sheet), f"{_player(user_id).name}-")


@blueprint.route("/adjust", methods=["GET", "POST"])
def adjust(user_id: int) -> ResponseReturnValue:
    """The form, then what it would do, and only with `step=confirm` the action."""
    player, form, step = _player(user_id), AdjustmentForm(), request.form.get("step")
    staff_id = signed_in().person.id
    with site().database.read() as connection:
        try:
            staff_cashier.check_may_adjust(connection, staff_id, user_id)
        except Refusal as refusal:
            abort(403, say(refusal.message))

    is_reviewing = False
    if form.validate_on_submit() and step != "edit":
        adjustment = Adjustment(staff_id, user_id, form.change, form.note.data or "", form.key)
        try:
            if step == "confirm":
                balances.adjust(site(), adjustment)
                return _done(player, _adjusted(player, form.change))
            with site().database.read() as connection:
                staff_cashier.plan(connection, adjustment)
            is_reviewing = True
        except staff_cashier.AlreadyAdjusted as refusal:
            return _done(player, say(refusal.message))
        except Refusal as refusal:
            form.place(refusal)

    with site().database.read() as connection:
        balance = statement.balance(connection, user_id)
    page = render_template(
        "staff/money/adjust.html",
        player=player,
        form=form,
        balance=balance,
        is_reviewing=is_reviewing,
    )
    return page, 422 if form.errors else 200


@blueprint.app_template_global()
def money_of(user_id: int) -> dict[str, Any]:
    """For templates/staff/players/money.html."""
    with site().database.read() as connection:
        try:
            staff_cashier.check_may_adjust(connection, signed_in().person.id, user_id)
        except Refusal:
            may_adjust = False
        else:
            may_adjust = True
        return {
            "balance": statement.balance(connection, user_id),
            "at_table": cashier.chips_at_table(connection, user_id),
            "owes": debts.owed_by(connection, user_id),
            "is_owed": debts.owed_to(connection, user_id),
            "pending": cash_requests.pending_of(connection, user_id),
            "recent": statement.transactions(connection, user_id).lines[:RECENT],
            "may_adjust": may_adjust,
        }


def _player(user_id: int) -> Person:
    with site().database.read() as connection:
        return statement.owner(connection, user_id) or abort(404)


def _adjusted(player: Person, change: Cents) -> str:
    name, amount = player.name, currency().amount(abs(change))
    if change > 0:
        return _("%(name)s’s balance went up by %(amount)s.", name=name, amount=amount)
    return _("%(name)s’s balance went down by %(amount)s.", name=name, amount=amount)


def _done(player: Person, words: str) -> ResponseReturnValue:
    flash(words)
    return redirect(url_for(".transactions", user_id=player.id), 303)
