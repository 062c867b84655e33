"""Putting a message into words: the last step before a page, a socket, a mail or a terminal."""

import re
from collections.abc import Callable, Iterator
from functools import cache
from string import Formatter
from typing import Any, TypeGuard

from poker.text.amount import Amount
from poker.text.catalogue import Plural, english
from poker.text.message import Date, Message, Text

AmountWriter = Callable[[Amount], str]

# The blocks of Hebrew, Arabic and the other scripts that read from right to left.
_RIGHT_TO_LEFT = re.compile(
    "[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff]"
)


def isolated(text: str) -> str:
    """So that a right-to-left name does not draw the amount or the name beside it into itself."""
    if text.isascii() or not _RIGHT_TO_LEFT.search(text):
        return text
    return f"\N{FIRST STRONG ISOLATE}{text}\N{POP DIRECTIONAL ISOLATE}"


def capital(text: str) -> str:
    """`str.capitalize` would put the rest in lower case."""
    return text[:1].upper() + text[1:]


# The styles that an entry can ask for, as in `{names:and}`. Any other is one of Python's own.
_CASES: dict[str, Callable[[str], str]] = {
    "capital": capital,
    "lower": str.lower,
    "no_stop": lambda text: text.rstrip("."),  # for typed text in the middle of a sentence
    "repr": repr,
    "ascii": ascii,
}
_DATES = {
    "day": "%Y-%m-%d",
    "time": "%H:%M",
    "minute": "%Y-%m-%d %H:%M",
    "long": "%d %b %Y, %H:%M",
}
# What goes between two items, between several, and before the last of several.
_LISTS = {
    "": (", ", ", ", ", "),
    "and": (" and ", ", ", " and "),
    "or": (" or ", ", ", ", or "),
    "semicolons": ("; ", "; ", "; "),
    "dots": (" · ", " · ", " · "),
    "sentences": (" ", " ", " "),
    "lines": ("\n", "\n", "\n"),
}


def words(text: Text | None, write_amount: AmountWriter | None = None) -> str:
    """`write_amount` is for a reader who counts in a unit of their own."""
    if not isinstance(text, Message):
        return text or ""
    written = ""
    for literal, name, style in _parsed(_entry(text)):
        written += literal + _value(text.values[name], style, write_amount) if name else literal
    return written


def words_and_moments(text: Text) -> Iterator[str | Date]:
    """In order. A moment with no style is left as it is, for a page to give its reader's time."""
    if not isinstance(text, Message):
        yield text
        return
    for literal, name, style in _parsed(_entry(text)):
        yield literal
        if name:
            yield from _pieces(text.values[name], style)


def ordinal(place: int) -> str:
    endings = {} if place % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}
    return f"{place}{endings.get(place % 10, 'th')}"


def _entry(text: Message) -> str:
    entry = english()[text.code]
    if isinstance(entry, Plural):
        return entry.one if text.values["count"] == 1 else entry.other
    return entry


@cache
def _parsed(template: str) -> list[tuple[str, str | None, str]]:
    return [(literal, name, style or "") for literal, name, style, _ in Formatter().parse(template)]


def _pieces(value: Any, style: str) -> Iterator[str | Date]:
    if isinstance(value, Message) and not style:
        yield from words_and_moments(value)
    elif isinstance(value, tuple) and style == "sentences":
        for number, each in enumerate(value):
            yield " " if number else ""
            yield from _pieces(each, "")
    else:
        yield value if _is_bare_moment(value, style) else _value(value, style, None)


def _value(value: Any, style: str, write_amount: AmountWriter | None) -> str:
    if isinstance(value, Amount):
        if write_amount:
            return write_amount(value)
        return value.short() if style == "short" else str(value)
    if isinstance(value, tuple):
        return _list([_value(each, "", write_amount) for each in value], *_LISTS[style])
    if isinstance(value, Message):
        value = words(value, write_amount)
    elif isinstance(value, str) and not style:
        return isolated(value)
    if style in _CASES:
        return _CASES[style](value)
    if _is_bare_moment(value, style):
        return str(value.strftime(f"{_DATES['long']} %Z"))
    if style in _DATES:
        return str(value.strftime(_DATES[style]))
    return ordinal(value) if style == "ordinal" else format(value, style)


def _is_bare_moment(value: object, style: str) -> TypeGuard[Date]:
    return not style and hasattr(value, "astimezone")


def _list(items: list[str], two: str, several: str, last: str) -> str:
    return two.join(items) if len(items) < 3 else several.join(items[:-1]) + last + items[-1]
