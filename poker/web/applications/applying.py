"""The form that asks to join, and the page on which an applicant waits."""

from flask import flash, redirect, render_template, request, session, url_for
from flask.typing import ResponseReturnValue
from flask_login import current_user
from wtforms import StringField
from wtforms.validators import Optional

from poker.operations import applications
from poker.services.accounts import emails
from poker.services.applications import applying, queue
from poker.services.applications.queue import Application, State
from poker.text.message import Message
from poker.web.accounts.forms import form_page, refusals_on
from poker.web.core import throttle
from poker.web.core.access import Area, Who
from poker.web.core.current import signed_in, site
from poker.web.core.forms import SignUpForm, passes, trimmed
from poker.web.core.language import current_language, lazy_, say
from poker.web.staff.pages import done, line_field

blueprint = Area("application", Who.DOOR, "/application")

_KEY = "application"  # in the session


class ApplicationForm(SignUpForm):
    note = line_field(lazy_("Who are you?"), longest=applying.LONGEST_NOTE)
    email = StringField(lazy_("E-mail address"), [Optional(), passes(emails.check)], [trimmed])


def own_key() -> str:
    return str(session.get(_KEY, ""))


def go_and_wait(key: str) -> ResponseReturnValue:
    session[_KEY], session.permanent = key, True
    return redirect(url_for("application.page"), 303)


def ask_to_join(invitation: str) -> ResponseReturnValue:
    """In place of the sign-up page. `invitation` is one that does not work, if they have any."""
    if own := waiting_application():
        return go_and_wait(own.key)
    with site().database.read() as connection:
        if reason := applying.why_not(connection):
            return render_template("accounts/no_sign_up.html", reason=reason), 403
    form = ApplicationForm()
    if not site().mailer.is_set_up:
        del form["email"]
    if form.validate_on_submit():
        throttle.spend(throttle.sign_ups(is_invited=False))
        who = applying.Applicant(
            form.username.data or "",
            form.note.data or "",
            form.data.get("email", ""),
            form.hints.data,
            signed_in().sign_in if current_user.is_authenticated else None,
            current_language(),
        )
        with refusals_on(form):
            applied = applications.apply(site(), who, form.password.data or "")
            if applied.has_mail_failed:
                flash(say(Message("applicants_mail_failed")))
            return go_and_wait(applied.key)
    return form_page("applications/apply.html", form, had_invitation=bool(invitation))


@blueprint.app_template_global()
def waiting_application() -> Application | None:
    own = _own()
    return own if own and own.state == State.WAITING else None


@blueprint.get("")
def page() -> ResponseReturnValue:
    if current_user.is_authenticated and not signed_in().is_guest:
        return redirect(url_for("lobby.lobby"))
    if (own := _own()) is None:
        return done(say(Message("no_application_here")), url_for("auth.sign_in"))
    return render_template("applications/waiting.html", application=own)


@blueprint.get("/news")
def news() -> ResponseReturnValue:
    """The page asks now and then, and is loaded again once it is out of date."""
    is_same = waiting_application() and request.args.get("sign_up") == site().settings.sign_up
    return "", 204, {} if is_same else {"HX-Refresh": "true"}


@blueprint.route("/withdraw", methods=["GET", "POST"])
def withdraw() -> ResponseReturnValue:
    if own := waiting_application():
        if request.method != "POST":
            return render_template("applications/withdraw.html", application=own)
        applications.withdraw(site(), own.key)
    return redirect(url_for(".page"), 303)


@blueprint.route("/confirm/<token>", methods=["GET", "POST"])
def confirm(token: str) -> ResponseReturnValue:
    """It asks first, since a mail filter opens links."""
    if request.method == "POST":
        applications.confirm_address(site(), token)
    with site().database.read() as connection:
        found = applying.of_link(connection, token)
    return render_template("applications/confirm.html", application=found), 200 if found else 410


def _own() -> Application | None:
    if not own_key():
        return None
    with site().database.read() as connection:
        return queue.find(connection, key=own_key())
