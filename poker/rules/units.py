"""What a table's amounts count: money, or a tournament's chips."""

from enum import StrEnum, auto

from poker.rules.money import Chips, format_money, format_stake, parse_money
from poker.rules.numbers import read_number, tidy
from poker.rules.refusal import Refusal

_TOO_MANY = 10**15


class Unit(StrEnum):
    CENTS = auto()
    CHIPS = auto()

    def write(self, amount: Chips) -> str:
        return format_money(amount) if self is Unit.CENTS else format_chips(amount)

    def short(self, amount: Chips) -> str:
        """For blinds and limits."""
        return format_stake(amount) if self is Unit.CENTS else format_chips(amount)

    def typed(self, amount: Chips) -> str:
        """As it goes into a field: `1000.50`."""
        return f"{amount // 100}.{amount % 100:02}" if self is Unit.CENTS else str(amount)

    def parse(self, typed: str) -> Chips:
        return parse_money(typed) if self is Unit.CENTS else parse_chips(typed)


def format_chips(amount: Chips) -> str:
    return f"{'−' if amount < 0 else ''}{abs(amount):,}"


def parse_chips(typed: str) -> Chips:
    """There are no fractions, so any mark between groups of three digits is read as one."""
    chips = read_number(tidy(typed), has_decimals=False)
    if chips is None or chips.denominator != 1 or chips >= _TOO_MANY:
        raise Refusal("Type a whole number of chips, like 150, 1,500 or 2k.")
    return int(chips)
