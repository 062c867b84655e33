"""Pages that a one-time link opens, and asking for one. Only a POST uses a link up."""

from flask import flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import Gone

from poker.operations import accounts, password_resets
from poker.services.accounts import age, emails, links, second_factor
from poker.services.accounts.links import Purpose
from poker.services.hands import masks
from poker.web.accounts.entry import device, enter
from poker.web.accounts.forms import ForgotForm, ResetForm, form_page, refusals_on
from poker.web.core import throttle
from poker.web.core.access import Area, Who
from poker.web.core.current import site
from poker.web.core.forms import TextForm
from poker.web.core.language import _, lazy_

blueprint = Area("recovery", Who.DOOR)

_ANOTHER = {
    Purpose.OPERATOR: lazy_("Until there is an operator, each start of the site prints a new one."),
    Purpose.RESET: lazy_("For another, choose “Forgot your password?” on the sign-in page."),
    Purpose.WELCOME: lazy_(
        "If you have set your password, sign in. If not, ask the staff for another."
    ),
    Purpose.SIGN_IN: lazy_("For another, go back to the page that sent you here."),
    Purpose.EMAIL: lazy_("For another, go to your account’s security page."),
}


class DeadLink(Gone):
    name = lazy_("That link no longer works")


@blueprint.route("/reset", methods=["GET", "POST"])
def forgot() -> ResponseReturnValue:
    form, has_mail = ForgotForm(), site().mailer.is_set_up
    if has_mail and form.validate_on_submit():
        throttle.spend(throttle.resets())
        if password_resets.ask_for_link(site(), form.who.data or ""):
            return redirect(url_for(".forgot", sent=1), 303)
        form.form_errors.append(
            _(
                "The site cannot send mail just now, so no link was sent. "
                "Try again later, or ask the staff for one."
            )
        )
        return render_template("accounts/forgot.html", form=form, has_mail=True), 503
    return form_page(
        "accounts/forgot.html", form, has_mail=has_mail, is_sent="sent" in request.args
    )


@blueprint.route("/reset/<token>", methods=["GET", "POST"])
def reset(token: str) -> ResponseReturnValue:
    link, form = open_link(Purpose.RESET, token), ResetForm()
    with site().database.read() as connection:
        needs_code = second_factor.is_on(connection, link.user_id)
        has_cards = masks.would_cover_any(connection, link.user_id)
        will_mask = has_cards and emails.staff_could_hold(connection, link)
        asks_age = not age.is_confirmed(connection, link.user_id)
    if not asks_age:
        del form.adult
    if not needs_code:
        del form.code
    if form.validate_on_submit():
        code = (form.code.data or "") if needs_code else ""
        counts = throttle.codes(link.user_id, code, Purpose.RESET) if needs_code else []
        with refusals_on(form), throttle.guessing(*counts):
            password = form.password.data or ""
            sign_in = password_resets.reset_password(
                site(), token, password, code, device(), is_adult=asks_age
            )
            throttle.forgive_codes(link.user_id, Purpose.CODE)
            response = enter(sign_in)
            flash(_("Your password is changed, and your other devices are signed out."))
            return response
    return form_page("accounts/reset.html", form, name=link.name, will_mask=will_mask)


@blueprint.route("/confirm-email/<token>", methods=["GET", "POST"])
def confirm_email(token: str) -> ResponseReturnValue:
    link, form = open_link(Purpose.EMAIL, token), TextForm()
    if form.validate_on_submit():
        with refusals_on(form):
            accounts.confirm_address(site(), token)
            message = _(
                "Password resets for %(name)s now go to %(address)s.",
                name=link.name,
                address=link.email,
            )
            return render_template("error.html", title=_("Address confirmed"), message=message)
    return form_page("accounts/confirm_email.html", form, link=link)


def open_link(purpose: Purpose, token: str) -> links.Link:
    with site().database.read() as connection:
        link = links.find(connection, purpose, token, site().clock.now())
    if link is None:
        why = _("It has been used, replaced or left too long.")
        raise DeadLink(f"{why} {_ANOTHER[purpose]}")
    return link
