"""How one player reads and types a table's amounts: in its own unit, or in big blinds."""

import re
from collections.abc import Iterable
from fractions import Fraction
from math import floor
from typing import NamedTuple

from poker.rules.money import Chips
from poker.rules.numbers import NUMBER, read_number, tidy
from poker.rules.units import Unit
from poker.text.language import ENGLISH, Language
from poker.text.message import Text
from poker.text.refusal import Refusal
from poker.text.words import words

_BLINDS = re.compile(rf"(?P<number>{NUMBER}) ?(?P<mark>bbs?|big blinds?|)")


class Counting(NamedTuple):
    """static/js/tables/amounts.js and read-amount.js do the same in the browser."""

    unit: Unit
    big_blind: Chips
    in_blinds: bool = False
    language: Language = ENGLISH

    def read_in(self, language: Language) -> "Counting":
        return self._replace(language=language)

    def write(self, amount: Chips) -> str:
        if not self.in_blinds:
            return self.unit.write(amount, self.language)
        return write_blinds(Fraction(amount, self.big_blind), self.language)

    def short(self, amount: Chips) -> str:
        return self.write(amount) if self.in_blinds else self.unit.short(amount, self.language)

    def typed(self, amount: Chips) -> str:
        """As it goes into a field."""
        return self.write(amount) if self.in_blinds else self.unit.typed(amount, self.language)

    def parse(self, typed: str, bounds: Iterable[Chips] = ()) -> Chips:
        """`$3` and `3bb` always mean what they say.

        Big blinds are shown rounded, so the figure shown for one of the `bounds` means that bound.
        """
        text = tidy(typed)
        parts = _BLINDS.fullmatch(text)
        is_blinds = parts and (parts["mark"] or self.in_blinds)
        blinds = read_number(parts["number"], self.language) if parts and is_blinds else None
        if blinds is not None:
            exact = (bound for bound in bounds if self._blinds(bound) == blinds)
            return max(exact, default=_nearest(blinds * self.big_blind))
        is_money = any(mark in text for mark in (self.unit.symbol.lower(), "$", "¢", "c"))
        if is_blinds or (self.in_blinds and not is_money):
            raise Refusal("not_big_blinds")
        return self.unit.parse(typed, self.language)

    def say(self, text: Text | None) -> str:
        """In words, with its amounts as this player counts them."""
        write = (lambda amount: self.write(amount.value)) if self.in_blinds else None
        return words(text, self.language, write)

    def _blinds(self, amount: Chips) -> Fraction:
        return _rounded(Fraction(amount, self.big_blind))


def write_blinds(blinds: Fraction | float, language: Language = ENGLISH) -> str:
    """A loss is rounded as a win of its size is."""
    size = _rounded(abs(Fraction(blinds)))
    sign = "−" if blinds < 0 and size else ""
    digits = language.number(float(size), ",.2f").rstrip("0").rstrip(language.decimal_mark)
    return f"{sign}{digits} BB"


def _rounded(blinds: Fraction) -> Fraction:
    steps = 100 if blinds < 100 else 10
    return Fraction(_nearest(blinds * steps), steps)


def _nearest(number: Fraction) -> int:
    """A half goes up, as in the browser."""
    return floor(number + Fraction(1, 2))
