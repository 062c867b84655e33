"""Putting a message into words: the last step before a page, a socket, a mail or a terminal."""

import re
from collections.abc import Callable, Iterator
from functools import cache
from string import Formatter
from typing import Any, TypeGuard

from poker.text.amount import Amount
from poker.text.language import ENGLISH, Language
from poker.text.message import Date, Message, Text

AmountWriter = Callable[[Amount], str]

# A translation may give a word in several forms, as in "rois | de rois". The first is the usual
# one, and a sentence asks for another with a style such as `{rank:form2}`.
BETWEEN_FORMS = " | "
_FORMS = {f"form{number}": number for number in range(2, 10)}
# A translation may give one of these to any value, whatever the English does.
TRANSLATORS_STYLES = frozenset(("capital", "lower", *_FORMS))

_OPEN, _CLOSE = "\N{FIRST STRONG ISOLATE}", "\N{POP DIRECTIONAL ISOLATE}"
# The blocks of Hebrew, Arabic and the other scripts that read from right to left.
_RIGHT_TO_LEFT = re.compile(
    "[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff]"
)


def isolated(text: str) -> str:
    """So that a right-to-left name does not draw the amount or the name beside it into itself."""
    if text.isascii() or not _RIGHT_TO_LEFT.search(text) or text[0] + text[-1] == _OPEN + _CLOSE:
        return text
    return f"{_OPEN}{text}{_CLOSE}"


def capital(text: str) -> str:
    """`str.capitalize` would put the rest in lower case."""
    return text[:1].upper() + text[1:]


# The styles that an entry can ask for, as in `{names:and}`. Those for dates are `DATE_STYLES`, and
# any other is one of Python's own for a number.
_CASES: dict[str, Callable[[str], str]] = {
    "capital": capital,
    "lower": str.lower,
    "no_stop": lambda text: text.rstrip("."),  # for typed text in the middle of a sentence
    "repr": repr,
    "ascii": ascii,
}
# The command line and downloads have these too, so they do not follow changes to CLDR.
_ENGLISH_MOMENTS = {"minute": "%Y-%m-%d %H:%M", "long": "%d %b %Y, %H:%M"}
_BETWEEN = {"": ", ", "semicolons": "; ", "dots": " · ", "sentences": " ", "lines": "\n"}


def words(
    text: Text | None, language: Language = ENGLISH, write_amount: AmountWriter | None = None
) -> str:
    """In English for a machine format, unless a reader's `language` is given.

    `write_amount` is for a reader who counts in a unit of their own.
    """
    if not isinstance(text, Message):
        return text or ""
    return _filled(_pieces_of(text, language), text, language, write_amount)


def words_and_moments(text: Text, language: Language) -> Iterator[str | Date]:
    """In order. A moment with no style is left as it is, for a page to give its reader's time."""
    if not isinstance(text, Message):
        yield text
        return
    for literal, name, style in _pieces_of(text, language):
        yield literal
        if name:
            yield from _keeping_moments(text.values[name], style, language)


def written(
    value: Any, style: str, language: Language, write_amount: AmountWriter | None = None
) -> str:
    """One of a sentence's values."""
    if isinstance(value, Amount):
        if write_amount:
            return write_amount(value)
        return language.short_amount(value) if style == "short" else language.amount(value)
    if style in TRANSLATORS_STYLES and not isinstance(value, str | Message):
        value = written(value, "", language, write_amount)
    if type(value) is tuple:
        items = [written(each, "", language, write_amount) for each in value]
        if style in ("and", "or"):
            return language.joined(items, style)
        return _BETWEEN[style].join(items)
    if isinstance(value, Message):
        pieces = _pieces_of(value, language, _FORMS.get(style, 1))
        value = _filled(pieces, value, language, write_amount)
    elif isinstance(value, str) and style not in _CASES:
        value = isolated(value)
    if style in _CASES:
        return _CASES[style](value)
    if isinstance(value, str):
        return value
    if _is_bare_moment(value, style):
        return f"{_date(value, 'long', language)} {value.strftime('%Z')}"
    if hasattr(value, "strftime"):
        return _date(value, style, language)
    if style == "ordinal":
        return language.ordinal(value)
    is_localised = isinstance(value, float) or (style and isinstance(value, int))
    return language.number(value, style) if is_localised else format(value, style)


def _date(moment: Date, style: str, language: Language) -> str:
    if style in ("day", ""):  # as it is typed
        return moment.strftime("%Y-%m-%d")
    if language is ENGLISH and style in _ENGLISH_MOMENTS:
        return moment.strftime(_ENGLISH_MOMENTS[style])
    return language.date(moment, "long" if style == "minute" else style)


_Pieces = list[tuple[str, str | None, str]]


def _pieces_of(text: Message, language: Language, form: int = 1) -> _Pieces:
    return _parsed(language.template(text.code, text.values), form)


@cache
def _parsed(template: str, form: int) -> _Pieces:
    forms = template.split(BETWEEN_FORMS)
    pieces = Formatter().parse(forms[form - 1] if form <= len(forms) else forms[0])
    return [(literal, name, style or "") for literal, name, style, _ in pieces]


def _filled(
    pieces: _Pieces, text: Message, language: Language, write_amount: AmountWriter | None
) -> str:
    said = ""
    for literal, name, style in pieces:
        said += literal
        if name:
            said += written(text.values[name], style, language, write_amount)
    return said


def _keeping_moments(value: Any, style: str, language: Language) -> Iterator[str | Date]:
    if isinstance(value, Message) and not style:
        yield from words_and_moments(value, language)
    elif isinstance(value, tuple) and style == "sentences":
        for number, each in enumerate(value):
            yield " " if number else ""
            yield from _keeping_moments(each, "", language)
    else:
        yield value if _is_bare_moment(value, style) else written(value, style, language)


def _is_bare_moment(value: object, style: str) -> TypeGuard[Date]:
    return not style and hasattr(value, "astimezone")
