"""Pasted text as plain lines, without what a chat or a page has put around them."""

import csv
import re
import unicodedata
from typing import NamedTuple

from poker.rules.numbers import tidy

_RULE_OR_FENCE = re.compile(r"[-=_+:|,;\s]*|(?:```|~~~)\w*|sep=.")
_BULLET = re.compile(r"^(?:[-*>+] +|[•·▪◦‣] *)")
_SENDER = re.compile(r"^\[[^\]]*\d:\d\d[^\]]*\] [^:]{1,40}: ")  # as a chat copies a message
_THIN_SPACE_IN_A_NUMBER = re.compile(r"(?<=\d)[\u2009\u202f](?=\d{3}\b)")
_MEDALS = str.maketrans({"🥇": "1st ", "🥈": "2nd ", "🥉": "3rd "})


class Line(NamedTuple):
    number: int  # in the text
    text: str  # in lower case, with tabs kept


def plain_lines(text: str) -> list[Line]:
    lines = (Line(number, _plain(each)) for number, each in enumerate(text.splitlines(), 1))
    return [line for line in lines if not _RULE_OR_FENCE.fullmatch(line.text)]


def separator_of(text: str) -> str:
    """Between a line's cells. Empty for none but spaces and commas."""
    return next((each for each in "\t|;" if each in text), "")


def cells_of(text: str, separator: str) -> list[str]:
    cells = next(csv.reader([text], delimiter=separator, skipinitialspace=True), [])
    return [cell.strip() for cell in cells]


def _plain(line: str) -> str:
    line = _THIN_SPACE_IN_A_NUMBER.sub("", line).translate(_MEDALS)
    line = "\t".join(tidy("".join(map(_undecorated, cell))) for cell in line.split("\t"))
    line = _BULLET.sub("", _SENDER.sub("", line)).replace("*", "").strip(" ")
    if len(line) > 1 and line[0] == line[-1] == "|":  # a row in Markdown
        return line[1:-1].strip(" ")
    return line.strip("`")


def _undecorated(character: str) -> str:
    kind = unicodedata.category(character)
    if kind == "Pd" or character == "\N{MINUS SIGN}":
        return "-"
    if kind in ("So", "Sk", "Cc"):
        return character if character == "`" else " "
    return "" if kind in ("Cf", "Me") or character == "\N{VARIATION SELECTOR-16}" else character
