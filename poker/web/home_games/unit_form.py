"""What a home game counts in, as its host types it."""

from typing import Any

from wtforms import RadioField, SelectChoice

from poker.rules.units import PLAIN_CHIPS, Rate, Unit, check_symbol, parse_chips
from poker.table.settings import LARGEST_BUY_IN
from poker.text.message import Message
from poker.text.refusal import Refusal
from poker.web.core.current import currency
from poker.web.core.language import current_language, lazy_
from poker.web.core.numbers_form import NumbersForm, typed_field

USUAL_RATE = Rate(1000, 10_00)
MOST_CHIPS_IN_A_RATE = 1_000_000


class UnitForm(NumbersForm):
    counted_in = RadioField(
        lazy_("Count in"),
        choices=[SelectChoice("money", lazy_("Currency")), SelectChoice("chips", lazy_("Chips"))],
    )
    symbol = typed_field(lazy_("Currency symbol"))
    rate_chips = typed_field(lazy_("Number of chips"))
    rate_worth = typed_field(lazy_("Are worth"))

    @property
    def has_unit_errors(self) -> bool:
        fields = self.counted_in, self.symbol, self.rate_chips, self.rate_worth
        return any(field.errors for field in fields)

    def read_unit(self, is_settled: bool) -> Unit:
        """Whatever is wrong is marked at its field, and something usable stands in for it."""
        is_chips = self.counted_in.data == "chips"
        if is_chips and not self.rate_worth.data:
            if is_settled:
                self["rate_worth"].errors = [Message("settling_needs_rate")]
            return PLAIN_CHIPS
        money = self.parsed("symbol", _currency) or currency()
        if not is_chips:
            return money
        chips = self.parsed("rate_chips", _chips)
        cents = self.parsed("rate_worth", lambda typed: _worth(typed, money))
        return Unit(money.symbol, True, Rate(chips, cents) if chips and cents else USUAL_RATE)


def unit_as_typed(unit: Unit) -> dict[str, Any]:
    rate, money = unit.rate or USUAL_RATE, Unit(unit.symbol or currency().symbol)
    return {
        "counted_in": "chips" if unit.is_chips else "money",
        "symbol": money.symbol,
        "rate_chips": current_language().number(rate.chips),
        "rate_worth": "" if unit == PLAIN_CHIPS else money.typed(rate.cents, current_language()),
    }


def _currency(typed: str) -> Unit:
    check_symbol(typed)
    return Unit(typed)


def _chips(typed: str) -> int:
    if not 1 <= (chips := parse_chips(typed)) <= MOST_CHIPS_IN_A_RATE:
        raise Refusal("choose_whole_number", least=1, most=MOST_CHIPS_IN_A_RATE)
    return chips


def _worth(typed: str, money: Unit) -> int:
    if not 1 <= (cents := money.parse(typed, current_language())) <= LARGEST_BUY_IN:
        raise Refusal("choose_amount", least=money.amount(1), most=money.amount(LARGEST_BUY_IN))
    return cents
