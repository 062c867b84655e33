"""A form that edits what is stored, and saves only what its user changed.

templates/edit_form.html draws its part.
"""

import hashlib
from typing import Any, NamedTuple

from wtforms import Field, HiddenField, SelectField, SelectMultipleField

from poker.web.core.forms import TextForm
from poker.web.core.language import _


class Clash(NamedTuple):
    """Someone else has changed this field too, to `value`."""

    label: str
    value: str


class EditForm(TextForm):
    """Make it from what is stored now. It carries a mark of each value that it first showed.

    A field that still has that value takes the stored one. If both have changed, nothing is saved
    until the user has been told. A script that sends no marks sets every field.
    """

    shown = HiddenField()

    def __init__(self, obj: object = None) -> None:
        super().__init__(obj)
        marks = dict(each.partition(":")[::2] for each in (self.shown.data or "").split())
        fields = [field for field in self if not field.flags.hidden]
        self._contested: list[Field] = []
        for field in fields:
            shown, typed, stored = (
                marks.get(field.name),
                _mark(field.data),
                _mark(field.object_data),
            )
            if shown is None or stored in (shown, typed):
                continue
            if typed == shown:
                field.process(None, field.object_data)
                field.raw_data = None
            else:
                self._contested.append(field)
        self.shown.data = " ".join(f"{each.name}:{_mark(each.object_data)}" for each in fields)

    @property
    def clashes(self) -> list[Clash]:
        return [Clash(str(field.label.text), _stored_words(field)) for field in self._contested]

    def validate(self, extra_validators: Any = None) -> bool:
        is_valid: bool = super().validate(extra_validators)
        if self._contested:
            self.shown.errors = [_("Someone else has changed this too.")]
        return is_valid and not self._contested


def _mark(value: object) -> str:
    text = str(value or "").replace("\r\n", "\n")  # as a browser sends a text area's lines
    return hashlib.blake2s(text.encode(), digest_size=6).hexdigest()


def _stored_words(field: Field) -> str:
    if isinstance(field, SelectMultipleField):
        ticked = field.object_data or ()
        return ", ".join(str(each.label.text) for each in field if each.data in ticked)
    stored = str(field.object_data or "")
    choices = field if isinstance(field, SelectField) else ()
    return next((str(each.label.text) for each in choices if each.data == stored), stored)
