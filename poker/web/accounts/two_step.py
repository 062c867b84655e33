"""Turning the second factor on and off, and making recovery codes."""

import secrets
from base64 import b32encode

import segno
from flask import redirect, render_template, session, url_for
from flask.typing import ResponseReturnValue
from markupsafe import Markup
from pyotp import TOTP

from poker.operations import accounts
from poker.services.accounts import second_factor
from poker.web.accounts.entry import derived
from poker.web.accounts.forms import (
    GuardedForm,
    NewCodesForm,
    TwoStepForm,
    done,
    form_page,
    refusals_on,
)
from poker.web.core.access import Area, Who, lacks_second_factor
from poker.web.core.current import signed_in, site
from poker.web.core.language import _

blueprint = Area("two_step", Who.PLAYERS, "/two-step")


@blueprint.route("", methods=["GET", "POST"])
def turn_on() -> ResponseReturnValue:
    if _status():
        return redirect(url_for("safety.security"), 303)
    # The same after a reload, which a phone may do on the way back from the app.
    draft = session.setdefault("two_step", secrets.token_hex(16))
    secret = b32encode(derived("two-step", signed_in().sign_in.id, draft)[:20]).decode()
    form, person = TwoStepForm(), signed_in().person
    if form.validate_on_submit():
        with refusals_on(form):
            form.check_password()
            code = form.code.data or ""
            codes = accounts.turn_on_two_step(site(), signed_in().sign_in, secret, code)
            del session["two_step"]
            return render_template("accounts/recovery_codes.html", codes=codes, is_first=True)
    issuer = site().settings.name.replace(":", " ")
    uri = TOTP(secret).provisioning_uri(person.name, issuer_name=issuer)
    picture = segno.make_qr(uri).svg_inline(omitsize=True, light="#fff", svgclass=None)
    return form_page(
        "accounts/two_step.html",
        form,
        secret=secret,
        uri=uri,
        picture=Markup(picture),
        is_required=lacks_second_factor(),
    )


@blueprint.route("/off", methods=["GET", "POST"])
def turn_off() -> ResponseReturnValue:
    if not _status():
        return redirect(url_for("safety.security"), 303)
    form = GuardedForm()
    if form.validate_on_submit():
        with refusals_on(form):
            form.check_password()
            accounts.turn_off_two_step(site(), signed_in().sign_in)
            return done(_("Two-step sign-in is off."))
    return form_page("accounts/two_step_off.html", form)


@blueprint.route("/codes", methods=["GET", "POST"])
def new_codes() -> ResponseReturnValue:
    if (status := _status()) is None:
        return redirect(url_for("safety.security"), 303)
    form = NewCodesForm()
    if form.validate_on_submit():
        with refusals_on(form):
            form.check_password()
            seen = int(form.code_sets.data or 0)
            codes = accounts.replace_recovery_codes(site(), signed_in().sign_in, seen)
            return render_template("accounts/recovery_codes.html", codes=codes, is_first=False)
    return form_page("accounts/new_codes.html", form, status=_status() or status)


def _status() -> second_factor.Status | None:
    with site().database.read() as connection:
        return second_factor.status(connection, signed_in().person.id)
