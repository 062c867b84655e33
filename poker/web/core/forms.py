"""Forms. The rules for their values belong to the services; these only place the refusals."""

import secrets
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from flask import request
from flask_wtf import FlaskForm
from wtforms import (
    BooleanField,
    Field,
    HiddenField,
    IntegerRangeField,
    PasswordField,
    RadioField,
    SelectChoice,
    SelectMultipleField,
    StringField,
)
from wtforms.validators import DataRequired, InputRequired, NumberRange, Regexp, ValidationError
from wtforms.widgets import CheckboxInput

from poker.services.accounts import usernames, users
from poker.services.accounts.preferences import BACKS, FELTS, LOUDEST, QUIETEST, THEMES, USUAL
from poker.text.message import Message
from poker.text.refusal import Refusal
from poker.web.core.language import lazy_, lazy_say, say


def passes(check: Callable[[str], object]) -> Callable[[FlaskForm, Field], None]:
    def validate(form: FlaskForm, field: Field) -> None:
        try:
            check(field.data or "")
        except Refusal as refusal:
            raise ValidationError(say(refusal.message)) from None

    return validate


def trimmed(text: str | None) -> str:
    """Phone keyboards add a space after a word."""
    return (text or "").strip()


class TextForm(FlaskForm):  # type: ignore[misc]
    """Flask-WTF would also take uploads and JSON, whose values need not be text."""

    def __init__(self, obj: object = None) -> None:
        super().__init__(formdata=request.form if self.is_submitted() else None, obj=obj)


def ticks_field(
    label: str, choices: Mapping[Any, Message], default: Sequence[str] = ()
) -> SelectMultipleField:
    """A checkbox for each choice."""
    return SelectMultipleField(
        label,
        choices=lambda: [SelectChoice(str(value), say(text)) for value, text in choices.items()],
        default=list(default),
        option_widget=CheckboxInput(),
    )


def hints_field() -> BooleanField:
    """The practice hand leads to these forms with it ticked."""
    return BooleanField(lazy_("New to poker? Show hints"), default=lambda: "hints" in request.args)


def adult_field() -> BooleanField:
    return BooleanField(
        lazy_("I am 18 or older"), [DataRequired(lazy_("You must be 18 or older to play."))]
    )


class SignInForm(TextForm):
    username = StringField(
        lazy_("Username"), [DataRequired(lazy_("Type your username."))], [trimmed]
    )
    password = PasswordField(lazy_("Password"), [InputRequired(lazy_("Type your password."))])


class SignUpForm(TextForm):
    username = StringField(lazy_("Username"), [passes(usernames.check)], [trimmed])
    password = PasswordField(lazy_("Password"), [passes(users.check_password)])
    adult = adult_field()
    hints = hints_field()


def _choices(names: dict[str, Message]) -> list[SelectChoice]:
    return [SelectChoice(value, lazy_say(name)) for value, name in names.items()]


class PreferencesForm(TextForm):
    sound = BooleanField(lazy_("Sound"))
    volume = IntegerRangeField(
        lazy_("Volume"), [NumberRange(QUIETEST, LOUDEST)], default=USUAL.volume
    )
    four_colours = BooleanField(lazy_("Four-colour deck"))
    big_blinds = BooleanField(lazy_("Amounts in big blinds"))
    hints = BooleanField(lazy_("New to poker? Show hints"))
    theme = RadioField(lazy_("Theme"), choices=_choices(THEMES))
    # Translators: the cloth of the poker table.
    felt = RadioField(lazy_("Felt"), choices=_choices(FELTS), default=USUAL.felt)
    back = RadioField(lazy_("Card backs"), choices=_choices(BACKS), default=USUAL.back)
    positions = BooleanField(lazy_("Positions at the seats"))
    reactions = BooleanField(lazy_("Reactions"))
    bubbles = BooleanField(lazy_("Chat bubbles"))
    listed = BooleanField(lazy_("Show in the lobby where I sit"))


class ChipsForm(TextForm):
    """A buy-in or a top-up. `request` names the form, so that a second tap pays nothing."""

    amount = StringField(lazy_("Amount"), filters=[trimmed])
    waits_for_big_blind = BooleanField(lazy_("Wait for big blind"))
    knows_of_open_seed = HiddenField()
    big_blind = HiddenField()  # that it counted in when it was shown; 0 for money
    request = HiddenField(
        validators=[InputRequired(), Regexp(r"[0-9a-f]{24}\Z")],
        default=lambda: secrets.token_hex(12),
    )
