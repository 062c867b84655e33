"""The forms of the cashier and of reviews."""

import secrets
from typing import Any

from flask import abort
from wtforms import Field, HiddenField, RadioField, SelectChoice, StringField
from wtforms.validators import InputRequired, Regexp

from poker.services.notes import NoteRefusal
from poker.text.refusal import Refusal
from poker.web.core.current import currency
from poker.web.core.forms import TextForm, passes, trimmed
from poker.web.core.language import _, current_language, lazy_, say


def new_key() -> str:
    return secrets.token_hex(12)


class OnceForm(TextForm):
    """`request` names the form, so that a second tap does nothing more."""

    request = HiddenField(validators=[InputRequired(), Regexp(r"[0-9a-f]{24}\Z")], default=new_key)

    @property
    def key(self) -> str:
        return self.request.data or ""

    def validate(self, extra_validators: Any = None) -> bool:
        is_valid: bool = super().validate(extra_validators)
        if self.request.errors:
            abort(400, _("That form is damaged. Reload the page and try again."))
        return is_valid

    def refuse(self, field: Field, refusal: Refusal) -> None:
        """Nothing was done, so the next try is a new form."""
        refuse(field, refusal)
        self.request.data = new_key()


class AmountForm(OnceForm):
    amount = StringField(
        lazy_("Amount"),
        [passes(lambda typed: currency().parse(typed, current_language()))],
        [trimmed],
    )
    note = StringField(lazy_("Note"), filters=[trimmed])

    @property
    def cents(self) -> int:
        return currency().parse(self.amount.data or "", current_language())

    def place(self, refusal: Refusal) -> None:
        self.refuse(self.note if isinstance(refusal, NoteRefusal) else self.amount, refusal)


class AdjustmentForm(AmountForm):
    direction = RadioField(
        lazy_("Direction"),
        choices=[SelectChoice("up", lazy_("Add")), SelectChoice("down", lazy_("Take away"))],
    )

    @property
    def change(self) -> int:
        return self.cents if self.direction.data == "up" else -self.cents


class SettlingForm(TextForm):
    reference = StringField(lazy_("Reference"), filters=[trimmed])
    reason = StringField(lazy_("Reason"), filters=[trimmed])


def refuse(field: Field, refusal: Refusal) -> None:
    field.errors = [say(refusal.message)]
