"""The number in an amount, as people type it. static/js/tables/read-amount.js is its twin."""

import re
import unicodedata
from fractions import Fraction

from poker.text.language import Language
from poker.text.refusal import Refusal

LONGEST = 24
NUMBER = r"[0-9.,' ]+?k?"  # for a reader to find between the marks of its unit

_PLAIN = re.compile(r"(?=[.,]?[0-9])(?P<whole>[0-9]*)(?:[.,](?P<fraction>[0-9]*))?")
_GROUPED = re.compile(
    r"(?P<whole>[1-9][0-9]{0,2}(?P<mark>[.,' ])[0-9]{3}(?:(?P=mark)[0-9]{3})*)"
    r"(?:(?!(?P=mark))[.,](?P<fraction>[0-9]*))?"
)
# Thousands, or three decimals?
_EITHER = re.compile(r"(?P<whole>[1-9][0-9]{0,2})(?P<mark>[.,])(?P<rest>[0-9]{3})(?P<k> ?k)?")


def tidy(typed: str) -> str:
    """In lower case, with ASCII digits and single spaces."""
    return " ".join("".join(map(_plain, typed)).lower().split())


def read_number(text: str, language: Language, has_decimals: bool = True) -> Fraction | None:
    """`1,000.50`, `1.000,50`, `.5`, `2k` or `1,5k`, from tidy text. None if it is no number.

    In a unit without decimals, a mark can only lie between groups of three digits, or before a k.
    """
    if either := _EITHER.fullmatch(text):
        _refuse_if_in_doubt(either, language, has_decimals)
    is_thousands, number = text.endswith("k"), text.removesuffix("k").rstrip()
    digits = _GROUPED.fullmatch(number) or _PLAIN.fullmatch(number)
    if len(text) > LONGEST or not digits:
        return None
    if digits["fraction"] is not None and not (has_decimals or is_thousands):
        return None
    whole, fraction = re.sub("[^0-9]", "", digits["whole"]), digits["fraction"] or ""
    return Fraction(int(whole + fraction), 10 ** len(fraction)) * (1000 if is_thousands else 1)


def typed_number(number: float, language: Language) -> str:
    """As it goes into a field: `2.5` or `2,5`."""
    return language.number(number, "g")


def _refuse_if_in_doubt(either: re.Match[str], language: Language, has_decimals: bool) -> None:
    """The mark that the site itself puts between thousands is in doubt only before a k."""
    text, digits = either[0], either["whole"] + either["rest"]
    if either["k"]:
        raise Refusal("ambiguous_k", text=text, larger=f"{digits}000", smaller=digits)
    if has_decimals and either["mark"] != language.group_mark:
        smaller = typed_number(int(digits) / 1000, language)
        raise Refusal("ambiguous_point", text=text, larger=digits, smaller=smaller)


def _plain(character: str) -> str:
    """Other keyboards' digits and marks, as ASCII. Normalising it all would read 5² as 52."""
    if character.isdecimal():
        return str(int(character))
    if unicodedata.east_asian_width(character) == "F":
        return unicodedata.normalize("NFKC", character)
    return "'" if character == "’" else character
