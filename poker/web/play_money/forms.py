"""The forms of play money."""

from types import SimpleNamespace
from typing import Any

from wtforms import BooleanField, Field, SelectChoice, SelectField, StringField
from wtforms.validators import ValidationError

from poker.rules.money import Cents
from poker.services.play_money import allowance
from poker.services.staff.site_settings import SiteSettings
from poker.text.message import Message
from poker.web.core.current import currency
from poker.web.core.edit_form import EditForm
from poker.web.core.forms import passes, trimmed
from poker.web.core.language import current_language, lazy_, say

_AMOUNTS = ("starting_balance", "refill_to", "refill_below")


def _amount_field(label: str, least: Cents = 1) -> StringField:
    def check(typed: str) -> None:
        allowance.check_amount(currency().parse(typed, current_language()), currency(), least)

    return StringField(label, [passes(check)], [trimmed])


def _period(hours: int) -> SelectChoice:
    if hours > 24:
        name = Message("period_days", count=hours // 24)
    else:
        name = Message("period_hours", count=hours) if hours else Message("period_no_wait")
    return SelectChoice(str(hours), say(name))


class AllowanceForm(EditForm):
    starting_balance = _amount_field(lazy_("Starting balance"), least=0)
    has_refills = BooleanField(lazy_("Players can refill"))
    refill_to = _amount_field(lazy_("Refill up to"))
    refill_below = _amount_field(lazy_("When they have less than"))
    refill_hours = SelectField(
        lazy_("How often"), choices=lambda: list(map(_period, allowance.PERIODS))
    )

    def __init__(self, settings: SiteSettings) -> None:
        typed = {
            name: settings.unit.typed(getattr(settings, name), current_language())
            for name in _AMOUNTS
        }
        hours = str(settings.refill_hours)
        super().__init__(
            SimpleNamespace(**typed, has_refills=settings.has_refills, refill_hours=hours)
        )

    def validate_refill_below(self, field: Field) -> None:
        are_read = not (field.errors or self.refill_to.errors)
        if are_read and self._cents("refill_below") > self._cents("refill_to"):
            raise ValidationError(say(Message("refill_below_too_high")))

    @property
    def changes(self) -> dict[str, Any]:
        refills = {
            "has_refills": self.has_refills.data,
            "refill_hours": int(self.refill_hours.data),
        }
        return {name: self._cents(name) for name in _AMOUNTS} | refills

    def _cents(self, name: str) -> Cents:
        return currency().parse(self[name].data or "", current_language())
