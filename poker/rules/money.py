"""Amounts: whole cents inside, dollars as people type them outside."""

import re

from poker.rules.numbers import LONGEST, NUMBER, read_number, tidy
from poker.text.language import ENGLISH, Language
from poker.text.message import Message
from poker.text.refusal import Refusal

Cents = int
# What the engine counts: cents at a cash table, whatever the file uses in a replay.
Chips = int

_UNIT = re.compile(rf"(?P<before>\$?) ?(?P<number>{NUMBER}) ?(?P<after>\$|¢|c|cents?|)")


def parse_money(typed: str, symbol: str, language: Language = ENGLISH) -> Cents:
    """Read an amount as a person typed it. A bare number is dollars."""
    text = tidy(typed)
    in_dollars = text.replace(symbol.lower(), "$")
    if in_dollars.lstrip("$ ").startswith(("-", "−")):
        raise Refusal("amount_negative")
    if len(text) > LONGEST:
        raise Refusal("amount_too_long")
    parts = _UNIT.fullmatch(in_dollars)
    if not parts or (number := read_number(parts["number"], language)) is None:
        raise Refusal(Message("not_an_amount", text=text) if text else Message("amount_missing"))
    in_cents = parts["after"] not in ("", "$")
    if in_cents and parts["before"]:
        if symbol == "$":
            raise Refusal("dollars_or_cents", text=text)
        raise Refusal("currency_or_cents", text=text, symbol=symbol)
    cents = number if in_cents else number * 100
    if cents.denominator != 1:
        raise Refusal("fraction_of_a_cent", text=text)
    return int(cents)
