"""The chips, lengths and times in a table of levels."""

import re
from contextlib import suppress
from fractions import Fraction

from poker.rules.units import parse_chips
from poker.text.refusal import Refusal

NUMBER = r"\d+(?:[,.']\d+)*k?"
MILLIONS = r"(\d{1,3}(?:\.\d{1,2})?)m"
NOTHING = ("", "-", "--", "none", "no", "n/a", "no ante")
MINUTES = r"(?:m(?:in(?:ut[eo][ns]?)?s?|n)?\b\.?|['\u2032](?!\d))"
HOURS = r"(\d+(?:\.\d+)?)[ -]?h(?:ou)?r?s?(?: ?([0-5]\d)(?: ?m(?:in(?:ute)?s?)?)?)?\b"
LENGTH = rf"(?:{HOURS}|\d+[ -]?{MINUTES})"
BREAK = r"\b(?:break|pause|dinner|intermission)\b"
CLOCK = r"(\d{1,2}):([0-5]\d)(?::00)? ?(?:([ap])\.?m\.?)?"

_DATE = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_LONGEST_IN_HOURS = 2


def without_chip_signs(text: str) -> str:
    """Sheets write a chip count as $100 or T100."""
    return re.sub(r"(?:[$€£]|\bt)(?=\d)", "", text)


def read_chips(typed: str) -> int:
    if re.fullmatch(rf"\d+[- ]{_DATE}|{_DATE}[- ]\d+", typed):
        raise Refusal("blinds_became_a_date", typed=typed)
    if re.fullmatch(CLOCK, typed):
        raise Refusal("length_or_time", typed=typed)
    if millions := re.fullmatch(MILLIONS, typed.replace(",", ".")):
        return int(Fraction(millions[1]) * 1_000_000)
    # The noughts of 1 000, cut off from their 1, are no number by themselves.
    if not re.match(r"0\d", typed):
        with suppress(Refusal):
            return parse_chips(re.sub(r"[.,]00?$", "", typed))
    raise Refusal("not_a_whole_number", typed=typed)


def read_length(typed: str) -> int:
    """In minutes, from `20`, `20 min`, `1 hour`, `0:20`, `20:00` or `0:20:00`."""
    if hours := re.fullmatch(HOURS, typed.replace(",", ".")):
        minutes = Fraction(hours[1]) * 60 + int(hours[2] or 0)
        if minutes.denominator == 1:
            return int(minutes)
    if clock := re.fullmatch(r"(\d{1,3}):([0-5]\d)(:00)?", typed):
        first, second = int(clock[1]), int(clock[2])
        if clock[3] or second or not first:
            return 60 * first + second
        if first <= _LONGEST_IN_HOURS:
            raise Refusal("minutes_or_hours", typed=typed)
        return first
    return read_chips(re.sub(rf"[ -]?{MINUTES}$", "", typed))


def length_in(text: str) -> int | None:
    """That a line of words gives with its unit."""
    found = re.search(LENGTH, text)
    return read_length(found[0]) if found else None


def time_in(text: str) -> int | None:
    """Minutes on a twelve-hour dial, since sheets often leave out which half of the day it is."""
    found = re.search(CLOCK, text)
    return int(found[1]) % 12 * 60 + int(found[2]) if found else None
