"""Taking one's data, and closing one's account."""

from flask import Response, abort, flash, redirect, session, url_for
from flask.typing import ResponseReturnValue
from flask_login import logout_user

from poker.operations import accounts
from poker.services.accounts import closing, personal_data
from poker.services.money import statement
from poker.services.protection import restrictions
from poker.text.refusal import Refusal
from poker.web.accounts.forms import CloseForm, form_page, refusals_on
from poker.web.branding.file_names import attach
from poker.web.core.access import Area, Who
from poker.web.core.current import signed_in, site
from poker.web.core.language import _, say

blueprint = Area("leaving", Who.GUESTS)


@blueprint.get("/data.json")
def data() -> Response:
    user_id, settings = signed_in().person.id, site().settings
    heading = {
        "format": 1,
        "site": settings.name,
        "made_at": site().clock.now(),
        "money": {"kind": settings.money, "currency": settings.currency, "unit": "cents"},
        "hands": {
            "about": "Your hands, with the cards that you saw, are downloads of their own.",
            "phh": f"{site().address}/hands.phhs",
            "text": f"{site().address}/hands.txt",
        },
    }
    response = Response(
        personal_data.stream(site().database, user_id, heading), mimetype="application/json"
    )
    attach(response, "my-data.json")
    try:
        response.call_on_close(site().exports.admit(user_id))
    except Refusal as refusal:
        abort(429, say(refusal.message))
    return response


@blueprint.route("/close", methods=["GET", "POST"])
def close() -> ResponseReturnValue:
    form, user_id = CloseForm(), signed_in().person.id
    if is_guest := signed_in().is_guest:
        del form.current
    if form.validate_on_submit():
        with refusals_on(form):
            if not is_guest:
                form.check_password()
            accounts.close_account(site(), signed_in().sign_in)
            logout_user()
            session.clear()
            flash(_("You are no longer a guest.") if is_guest else _("Your account is closed."))
            return redirect(url_for("lobby.lobby"), 303)
    with site().database.read() as connection:
        obstacles = closing.obstacles(connection, user_id)
        balance = statement.balance(connection, user_id)
        restriction = restrictions.stopping_play(connection, user_id, site().clock.now())
    page = "guests/close.html" if is_guest else "accounts/close.html"
    return form_page(page, form, obstacles=obstacles, balance=balance, restriction=restriction)
