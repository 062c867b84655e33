"""Amounts: whole cents inside, dollars as people read and type them outside."""

import re

from poker.rules.numbers import LONGEST, NUMBER, read_number, tidy
from poker.rules.refusal import Refusal

Cents = int
# What the engine counts: cents at a cash table, whatever the file uses in a replay.
Chips = int

_HOW = "Type an amount like 5, 0.50 or 50¢."
_UNIT = re.compile(rf"(?P<before>\$?) ?(?P<number>{NUMBER}) ?(?P<after>\$|¢|c|cents?|)")


class Currency:
    """How amounts are written. A process serves one site, which sets this for all of it."""

    symbol = "$"

    @classmethod
    def prefix(cls) -> str:
        """A letter is kept apart from the digits, by a space at which no line breaks."""
        return f"{cls.symbol}\N{NO-BREAK SPACE}" if cls.symbol[-1].isalpha() else cls.symbol


def format_money(amount: Cents) -> str:
    """`$1,000.00`"""
    dollars, cents = divmod(abs(amount), 100)
    return f"{'−' if amount < 0 else ''}{Currency.prefix()}{dollars:,}.{cents:02}"


def format_stake(amount: Cents) -> str:
    """The short form for blinds and limits: `5¢`, `$4`, `$2.50`."""
    if amount < 100 and Currency.symbol == "$":
        return f"{amount}¢"
    return format_money(amount).removesuffix(".00")


def parse_money(typed: str) -> Cents:
    """Read an amount as a person typed it. A bare number is dollars."""
    text = tidy(typed)
    in_dollars = text.replace(Currency.symbol.lower(), "$")
    if in_dollars.lstrip("$ ").startswith(("-", "−")):
        raise Refusal(f"An amount cannot be negative. {_HOW}")
    if len(text) > LONGEST:
        raise Refusal(f"That is too long for an amount. {_HOW}")
    parts = _UNIT.fullmatch(in_dollars)
    if not parts or (number := read_number(parts["number"])) is None:
        raise Refusal(f"“{text}” is not an amount. {_HOW}" if text else _HOW)
    in_cents = parts["after"] not in ("", "$")
    if in_cents and parts["before"]:
        units = "dollars" if Currency.symbol == "$" else Currency.symbol
        raise Refusal(f"“{text}” could be {units} or cents. Use {Currency.symbol} or ¢, not both.")
    cents = number if in_cents else number * 100
    if cents.denominator != 1:
        raise Refusal(f"“{text}” has a fraction of a cent. Amounts are whole cents.")
    return int(cents)
