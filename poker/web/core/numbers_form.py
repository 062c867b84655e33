"""A form whose numbers are read as people type them."""

import re
from collections.abc import Callable
from typing import TypeVar

from wtforms import StringField

from poker.rules.money import Cents
from poker.text.refusal import Refusal
from poker.web.core.current import currency
from poker.web.core.forms import TextForm, trimmed
from poker.web.core.language import current_language

T = TypeVar("T")


def typed_field(label: str) -> StringField:
    return StringField(label, filters=[trimmed])


class NumbersForm(TextForm):
    def __init__(self, obj: object = None) -> None:
        super().__init__(obj)
        self.unit = currency()  # of its amounts
        self.numbers: dict[str, int] = {}  # of the fields that have been read

    def parse_amount(self, typed: str) -> Cents:
        return self.unit.parse(typed, current_language())

    def read_amount(
        self, name: str, least: Cents, most: Cents, if_empty: Cents | None = None
    ) -> Cents:
        def parse(typed: str) -> Cents:
            amount = if_empty if if_empty is not None and not typed else self.parse_amount(typed)
            if not least <= amount <= most:
                raise Refusal(
                    "choose_amount", least=self.unit.amount(least), most=self.unit.amount(most)
                )
            return amount

        return self.read(name, parse)

    def read_whole(self, name: str, least: int, most: int, if_empty: int | None = None) -> int:
        def parse(typed: str) -> int:
            if if_empty is not None and not typed:
                return if_empty
            if not (re.fullmatch("[0-9]{1,4}", typed) and least <= int(typed) <= most):
                raise Refusal("choose_whole_number", least=least, most=most)
            return int(typed)

        return self.read(name, parse)

    def read(self, name: str, parse: Callable[[str], int]) -> int:
        """0 if it cannot be read, and then the field says why."""
        if (number := self.parsed(name, parse)) is not None:
            self.numbers[name] = number
        return number or 0

    def parsed(self, name: str, parse: Callable[[str], T]) -> T | None:
        try:
            return parse(self[name].data or "")
        except Refusal as refusal:
            self[name].errors = [refusal.message]
            return None
