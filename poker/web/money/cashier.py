"""A player's deposits, withdrawals and refills."""

import hashlib
from contextlib import suppress
from typing import Any

from flask import abort, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from poker.operations import money
from poker.rules.money import Cents
from poker.services.money import cash_requests, cashier, debts
from poker.services.money.cash_requests import OPEN, CashRequest, Kind
from poker.services.protection import admission, restrictions
from poker.text.message import Message
from poker.text.refusal import Refusal
from poker.web.core.access import Area, Who
from poker.web.core.current import currency, signed_in, site
from poker.web.core.language import _, say
from poker.web.money.forms import AmountForm, OnceForm, new_key
from poker.web.money.statements import ID, page_mark

blueprint = Area("cashier", Who.PLAYERS, "/account")


@blueprint.route("/cashier", methods=["GET", "POST"])
def deposit() -> ResponseReturnValue:
    """With play money, the page of refills."""
    return _counter(Kind.DEPOSIT)


@blueprint.route("/cashier/withdraw", methods=["GET", "POST"])
def withdraw() -> ResponseReturnValue:
    return _counter(Kind.WITHDRAWAL)


@blueprint.post(f"/cashier/<{ID}:request_id>/cancel")
def cancel(request_id: int) -> ResponseReturnValue:
    try:
        cancelled = money.cancel_request(site(), signed_in().person.id, request_id)
    except cashier.NoSuchRequest:
        abort(404)
    except Refusal as refusal:
        with site().database.read() as connection:
            return _done(cashier.reload(connection, request_id), say(refusal.message))
    amount = cancelled.currency.amount(cancelled.amount)
    if cancelled.kind != Kind.WITHDRAWAL:
        return _done(cancelled, _("Your deposit of %(amount)s is cancelled.", amount=amount))
    news = _(
        "Your withdrawal of %(amount)s is cancelled. The money is back in your balance.",
        amount=amount,
    )
    return _done(cancelled, news)


@blueprint.post("/cashier/refill")
def refill() -> ResponseReturnValue:
    try:
        amount = currency().amount(take_refill())
        flash(_("%(amount)s in play money went to your balance.", amount=amount))
    except Refusal as refusal:
        flash(say(refusal.message))
        return redirect(url_for(".deposit"), 303)
    return redirect(url_for("lobby.lobby"), 303)


def take_refill() -> Cents:
    form = OnceForm()
    form.validate()
    return money.refill(site(), signed_in().person.id, form.key).amount


def offer() -> dict[str, Any]:
    """The refill or deposit that is open to the player, if any, or why the site gives no refill."""
    user_id, now = signed_in().person.id, site().clock.now()
    with site().database.read() as connection, suppress(Refusal):
        if site().settings.is_real_money:
            admission.check_may_play(connection, user_id, now)
            cashier.check_may_ask(connection, user_id, Kind.DEPOSIT, now)
            return {"deposit": True}
        try:
            return {"refill": cashier.refill_due(connection, user_id, now), "key": new_key()}
        except cashier.RefillWithheld as refusal:
            return {"no_refill": refusal.message}
    return {}


def _counter(kind: Kind) -> ResponseReturnValue:
    form, user_id = AmountForm(), signed_in().person.id
    if form.validate_on_submit():
        note = form.note.data or ""
        try:
            made = money.ask_cashier(site(), user_id, kind, form.cents, note, form.key)
        except Refusal as refusal:
            form.place(refusal)
        else:
            return _done(made, _what_was_asked(made))
    return _page(kind, form), 422 if form.errors else 200


def _what_was_asked(made: CashRequest) -> str:
    """It stays on the page, so it must still be true once staff have answered."""
    if made.state not in OPEN:
        state = Message(f"request_state.{made.state}")
        # Translators: as in "Your deposit of $50 is confirmed."
        return _("Your %(request)s is %(state)s.", request=made.text, state=state)
    amount = made.currency.amount(made.amount)
    if made.kind == Kind.WITHDRAWAL:
        return _("You have asked staff for a withdrawal of %(amount)s.", amount=amount)
    return _("You have asked staff for a deposit of %(amount)s.", amount=amount)


def _page(kind: Kind, form: AmountForm) -> str:
    user_id, now, is_real = signed_in().person.id, site().clock.now(), site().settings.is_real_money
    why_not, refill_due = None, 0
    with site().database.read() as connection:
        try:
            if is_real:
                cashier.check_may_ask(connection, user_id, kind, now)
            else:
                refill_due = cashier.refill_due(connection, user_id, now)
        except Refusal as refusal:
            why_not = refusal.message
        context = {
            "room": admission.tightest_on_deposits(connection, user_id, now),
            "at_table": cashier.chips_at_table(connection, user_id),
            "owes": debts.owed_by(connection, user_id),
            "is_owed": debts.owed_to(connection, user_id),
            "pending": cash_requests.pending_of(connection, user_id),
            "settled": cash_requests.settled(connection, page_mark("before"), user_id),
            "is_withheld": restrictions.has(
                connection, user_id, restrictions.Kind.WITHHOLDING, now
            ),
        }
    offered = hashlib.blake2s(repr((why_not, refill_due, context["room"])).encode(), digest_size=6)
    return render_template(
        "money/cashier_update.html" if "offered" in request.args else "money/cashier.html",
        offered=offered.hexdigest(),
        form=form,
        kind=kind,
        why_not=why_not,
        refill_due=refill_due,
        bounds=(cashier.SMALLEST[kind], cashier.LARGEST),
        **context,
    )


def _done(asked: CashRequest, words: str) -> ResponseReturnValue:
    flash(words)
    return redirect(url_for(".withdraw" if asked.kind == Kind.WITHDRAWAL else ".deposit"), 303)
