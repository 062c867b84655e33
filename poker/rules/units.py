"""What amounts count: money in some currency, or the chips of a tournament or a home game."""

import unicodedata
from typing import NamedTuple

from poker.rules.money import Cents, Chips, parse_money
from poker.rules.numbers import read_number, tidy
from poker.text.amount import Amount
from poker.text.language import ENGLISH, Language
from poker.text.message import Message, Text
from poker.text.refusal import Refusal

LONGEST_SYMBOL = 4
_TOO_MANY = 10**15


class Rate(NamedTuple):
    """So many of a home game's chips are worth so many cents."""

    chips: Chips
    cents: Cents


class Unit(NamedTuple):
    symbol: str  # of the currency; for chips, of the one that they were bought in, if any
    is_chips: bool = False
    rate: Rate | None = None

    @classmethod
    def from_code(cls, code: str) -> "Unit":
        if not code.startswith("chips:"):
            return cls(code)
        _, symbol, *rate = code.split(":")
        return cls(symbol, True, Rate(*map(int, rate)) if rate else None)

    @property
    def code(self) -> str:
        """As it is stored: `€`, or `chips:€:1000:500` where 1,000 chips are worth €5."""
        if not self.is_chips:
            return self.symbol
        return ":".join(("chips", self.symbol, *map(str, self.rate or ())))

    @property
    def text(self) -> Text:
        if not self.is_chips:
            return self.symbol
        if self.rate is None:
            return Message("plain_chips")
        worth = Amount(self.rate.cents, self.symbol)
        return Message("chips_at_rate", chips=self.amount(self.rate.chips), worth=worth)

    @property
    def name(self) -> str:
        """As hand records and downloads give it."""
        return "chips" if self.is_chips else "cents"

    @property
    def money(self) -> "Unit":
        """What buy-ins and prizes are in. In a home game of plain chips, that is those chips."""
        return self if self.rate or not self.symbol else Unit(self.symbol)

    @property
    def paid_in(self) -> "Unit":
        """The currency that chips with a rate are settled in. Any other unit is its own."""
        return Unit(self.symbol) if self.rate else self

    @property
    def chips(self) -> "Unit":
        return self._replace(is_chips=True)

    def worth(self, amount: Chips) -> Cents:
        """In money, rounded up so that no limit is passed a little at a time."""
        if self.rate:
            return -(-amount * self.rate.cents // self.rate.chips)
        return 0 if self.is_chips else amount

    def bought_by(self, cents: Cents) -> Chips:
        """The most that is worth no more than that."""
        if self.rate:
            return cents * self.rate.chips // self.rate.cents
        return _TOO_MANY if self.is_chips else cents

    def amount(self, amount: Chips) -> Amount:
        """For a message, which keeps the unit that it was made with."""
        return Amount(amount, "" if self.is_chips else self.symbol)

    def write(self, amount: Chips, language: Language = ENGLISH) -> str:
        return language.amount(self.amount(amount))

    def short(self, amount: Chips, language: Language = ENGLISH) -> str:
        """For blinds and limits."""
        return language.short_amount(self.amount(amount))

    def typed(self, amount: Chips, language: Language = ENGLISH) -> str:
        """As it goes into a field: `1000.50` or `1000,50`. Each reads the same in any language."""
        if self.is_chips:
            return str(amount)
        return f"{amount // 100}{language.decimal_mark}{amount % 100:02}"

    def parse(self, typed: str, language: Language = ENGLISH) -> Chips:
        if self.is_chips:
            return parse_chips(typed)
        return parse_money(typed, self.symbol, language)


DOLLARS = Unit("$")
PLAIN_CHIPS = Unit("", is_chips=True)  # which are worth no money


def check_symbol(symbol: str) -> None:
    """An amount that is written with it must read back as the same amount."""
    if not (1 <= len(symbol) <= LONGEST_SYMBOL and all(map(_may_be_in_symbol, symbol))):
        raise Refusal("bad_symbol", most=LONGEST_SYMBOL)
    if "¢" in symbol or symbol.lower() in "cents":
        raise Refusal("symbol_like_cents", symbol=symbol)


def _may_be_in_symbol(character: str) -> bool:
    # Typed amounts have their full-width characters narrowed, so one of those would never match.
    is_full_width = unicodedata.east_asian_width(character) == "F"
    return unicodedata.category(character) in ("Sc", "So", "Lu", "Ll", "Lo") and not is_full_width


def parse_chips(typed: str) -> Chips:
    """There are no fractions, so in any language a mark before three digits lies between groups."""
    chips = read_number(tidy(typed), ENGLISH, has_decimals=False)
    if chips is None or chips.denominator != 1 or chips >= _TOO_MANY:
        raise Refusal("not_chips")
    return int(chips)
