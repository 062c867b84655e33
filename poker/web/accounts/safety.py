"""A player's password, devices, e-mail address, second factor and data."""

from flask import flash, redirect, render_template, request, session, url_for
from flask.typing import ResponseReturnValue
from flask_login import logout_user

from poker.operations import accounts, signing_in
from poker.services.accounts import emails, links, second_factor, sign_ins
from poker.services.accounts.links import Purpose
from poker.text.refusal import Refusal
from poker.web.accounts import closing, two_step
from poker.web.accounts.forms import EmailForm, PasswordForm, done, form_page, refusals_on
from poker.web.core import throttle
from poker.web.core.access import Area, Who
from poker.web.core.current import signed_in, site
from poker.web.core.language import _, say

blueprint = Area("safety", Who.PLAYERS, "/account")
blueprint.register_blueprint(two_step.blueprint)
blueprint.register_blueprint(closing.blueprint)

_LAST_PAGE = 100_000


@blueprint.get("/security")
def security() -> str:
    user_id, here, now = signed_in().person.id, signed_in().sign_in.id, site().clock.now()
    page = min(max(request.args.get("page", 0, type=int), 0), _LAST_PAGE)
    with site().database.read() as connection:
        devices = sign_ins.listed(connection, user_id, here, page, now)
        email = emails.of(connection, user_id)
        unconfirmed = links.mailed_to(connection, Purpose.EMAIL, user_id, now)
        factor = second_factor.status(connection, user_id)
    return render_template(
        "accounts/security.html",
        devices=devices[: sign_ins.PAGE_SIZE],
        page=page,
        has_more=len(devices) > sign_ins.PAGE_SIZE,
        email=email,
        unconfirmed=unconfirmed,
        factor=factor,
        has_mail=site().mailer.is_set_up,
    )


@blueprint.post("/devices/sign-out")
def sign_out_device() -> ResponseReturnValue:
    signing_in.sign_out(site(), signed_in().person.id, request.form.get("device", ""))
    return done(_("That device is signed out."))


@blueprint.post("/devices/sign-out-all")
def sign_out_everywhere() -> ResponseReturnValue:
    signing_in.sign_out_everywhere(site(), signed_in().person.id)
    logout_user()
    session.clear()
    flash(_("You are signed out on every device."))
    return redirect(url_for("auth.sign_in"), 303)


@blueprint.route("/password", methods=["GET", "POST"])
def change_password() -> ResponseReturnValue:
    form, person = PasswordForm(), signed_in().person
    if form.validate_on_submit():
        with refusals_on(form):
            form.check_password()
            accounts.change_password(site(), signed_in().sign_in, form.password.data or "")
            throttle.forgive_codes(person.id, Purpose.CODE)
            return done(_("Your password is changed, and your other devices are signed out."))
    return form_page("accounts/password.html", form)


@blueprint.route("/email", methods=["GET", "POST"])
def change_email() -> ResponseReturnValue:
    form = EmailForm()
    with site().database.read() as connection:
        before = emails.of(connection, signed_in().person.id)
    if form.validate_on_submit():
        with refusals_on(form):
            return done(_change_email(form, before))
    if not form.is_submitted():
        form.email.data = before.text if before else None
    return form_page("accounts/email.html", form, before=before, has_mail=site().mailer.is_set_up)


@blueprint.post("/email/confirm")
def ask_to_confirm_email() -> ResponseReturnValue:
    """It needs no password, since the link goes only to the address that is there already."""
    with site().database.read() as connection:
        address = emails.of(connection, signed_in().person.id)
    if address is None or address.is_confirmed or not site().mailer.is_set_up:
        return done(_("There is nothing to confirm."))
    throttle.spend(throttle.confirmations(signed_in().person.id))
    try:
        return done(_send_confirmation(address.text))
    except Refusal as refusal:
        return done(say(refusal.message))


def _change_email(form: EmailForm, before: emails.Address | None) -> str:
    address, person = form.email.data or "", signed_in().person
    if not address:
        form.check_password()
        accounts.remove_address(site(), signed_in().sign_in)
        return _("Your account has no e-mail address.")
    if before == emails.Address(address, is_confirmed=True):
        return _("That is your address already.")
    form.check_password()  # before the count, so that only the owner can use it up
    throttle.spend(throttle.address_changes(person.id))
    if site().mailer.is_set_up:
        return _send_confirmation(address)
    accounts.save_address(site(), signed_in().sign_in, address)
    return _("Your e-mail address is saved.")


def _send_confirmation(address: str) -> str:
    accounts.ask_to_confirm_address(site(), signed_in().sign_in, address)
    return _("A link has been sent. Open it to confirm the address.")
