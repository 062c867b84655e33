"""The forms of an account, and the pages that show them."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from flask import flash, redirect, render_template, url_for
from flask.typing import ResponseReturnValue
from wtforms import BooleanField, HiddenField, PasswordField, StringField
from wtforms.validators import DataRequired, InputRequired, Optional, Regexp

from poker.operations import accounts
from poker.services.accounts import emails, usernames, users
from poker.services.accounts.passwords import WrongPassword
from poker.services.accounts.second_factor import WrongCode
from poker.services.home_games import invites
from poker.text.refusal import Refusal
from poker.web.core import throttle
from poker.web.core.current import signed_in, site
from poker.web.core.forms import TextForm, adult_field, passes, trimmed
from poker.web.core.language import lazy_, say

_FIELD_OF = {
    usernames.NameRefusal: "username",
    invites.NameTaken: "name",
    emails.AddressRefusal: "email",
    WrongCode: "code",
}


@contextmanager
def refusals_on(form: TextForm) -> Iterator[None]:
    """Shows a refusal beside the field that it is about, or else above the form."""
    try:
        yield
    except Refusal as refusal:
        name = "current" if isinstance(refusal, WrongPassword) else _FIELD_OF.get(type(refusal))
        if name in form:
            form[name].errors = [say(refusal.message)]
        else:
            form.form_errors.append(say(refusal.message))


def form_page(template: str, form: TextForm, **context: Any) -> ResponseReturnValue:
    return render_template(template, form=form, **context), 422 if form.errors else 200


def done(message: str) -> ResponseReturnValue:
    flash(message)
    return redirect(url_for("safety.security"), 303)


def _code_field() -> StringField:
    return StringField(lazy_("Code"), [DataRequired(lazy_("Type the code."))], [trimmed])


def _new_password_field() -> PasswordField:
    return PasswordField(lazy_("New password"), [passes(users.check_password)])


class CodeForm(TextForm):
    code = _code_field()


class ForgotForm(TextForm):
    who = StringField(
        lazy_("Username or e-mail address"),
        [DataRequired(lazy_("Type your username or address."))],
        [trimmed],
    )


class ResetForm(TextForm):
    password = _new_password_field()
    code = _code_field()
    adult = adult_field()


class GuardedForm(TextForm):
    """For what an open browser alone must not be enough to do."""

    current = PasswordField(
        lazy_("Current password"), [InputRequired(lazy_("Type your current password."))]
    )

    def check_password(self) -> None:
        with throttle.guessing(throttle.passwords(signed_in().sign_in.id)):
            accounts.confirm_password(site(), signed_in().person.id, self.current.data or "")


class PasswordForm(GuardedForm):
    password = _new_password_field()


class EmailForm(GuardedForm):
    email = StringField(lazy_("E-mail address"), [Optional(), passes(emails.check)], [trimmed])


class TwoStepForm(GuardedForm):
    code = _code_field()


class NewCodesForm(GuardedForm):
    code_sets = HiddenField(validators=[Regexp(r"[0-9]{1,9}\Z")])


class CloseForm(GuardedForm):
    sure = BooleanField(
        lazy_("I understand that this cannot be undone"),
        [DataRequired(lazy_("Tick this to go on."))],
    )
