"""Levels as text, typed or pasted from a spreadsheet. What could mean two things is refused."""

import csv
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple

from poker.rules.refusal import Refusal
from poker.rules.units import parse_chips
from poker.tournament.structure import LONGEST_LEVEL, MOST_LEVELS, Level

LONGEST_LINE = 120
Columns = tuple[str, ...]

_HOW = "Write a level like 50/100, or 50/100 ante 10, 15 min."
_NUMBER = r"\d+(?:[,.'’]\d+)*k?"
_MINUTES = r"m(?:in(?:ute)?s?)?\b\.?"
_NOTHING = ("", "-", "–", "—", "none")
# Taken out of a line in this order, each with the column that it names.
_LABELS = (
    ("level", r"^(?:level|lvl) ?(\d+)\b[.:)]?|^(\d+)[.:)] "),
    ("minutes", rf"(?<![\d.'’])(?<!\d,)(\d+) ?{_MINUTES}|(?<=,)(\d+) ?{_MINUTES}"),
    ("ante", rf"antes?:? ?({_NUMBER})|(?<=[ (])({_NUMBER}) antes?(?!:? ?\d)|\( ?({_NUMBER}) ?\)"),
)
_HEADINGS = {
    "level": r"level|lvl|round|no\.?|#",
    "small": r"small(?: blind)?|sb",
    "big": r"big(?: blind)?|bb",
    "small big": r"blinds",
    "ante": r"antes?",
    "minutes": r"(?:duration|length|time|minutes|mins?)(?: \((?:minutes|mins?)\))?",
}
_ANY_HEADING = "|".join(f"(?:{each})" for each in _HEADINGS.values())
# What numbers without a heading or a label might be. The usual comes first.
_READINGS = [
    (*first, "small", "big", *last)
    for first in ((), ("level",))
    for last in ((), ("ante",), ("minutes",), ("ante", "minutes"), ("minutes", "ante"))
]


class _Line(NamedTuple):
    number: int  # in the text
    level: int
    labelled: dict[str, int]
    cells: list[int | None]

    def read_as(self, columns: Columns) -> dict[str, int]:
        pairs = zip(columns, self.cells, strict=False)
        return {column: cell for column, cell in pairs if cell is not None} | self.labelled


def write_levels(levels: Iterable[Level], usual_minutes: int) -> str:
    return "\n".join(
        f"{small}/{big}"
        + (f" ante {ante}" if ante else "")
        + (f", {minutes} min" if minutes != usual_minutes else "")
        for small, big, ante, minutes in levels
    )


def read_levels(text: str, usual_minutes: int) -> tuple[Level, ...]:
    typed = [
        (number, re.sub(r"[^\S\t]+", " ", line.lower()).strip(" "))
        for number, line in enumerate(text.splitlines(), 1)
        if line.strip().strip(",;|\t")
    ]
    if len(typed) > MOST_LEVELS + 1 or any(len(line) > LONGEST_LINE for _, line in typed):
        raise Refusal(f"There can be {MOST_LEVELS} levels, each on a short line of its own.")
    heading = typed.pop(0)[1] if typed and not re.search(r"\d", typed[0][1]) else ""
    headings = _headings(heading)
    if "," in heading:
        typed = [(number, "\t".join(next(csv.reader([line])))) for number, line in typed]
    alike: defaultdict[object, list[_Line]] = defaultdict(list)
    for level, (number, words) in enumerate(typed, 1):
        line = _line(number, level, words, headings)
        alike[len(line.cells), *line.labelled].append(line)

    levels = {}
    for lines in alike.values():
        columns = headings or _only_reading(lines)
        for line in lines:
            found = line.read_as(columns)
            if not {"small", "big"} <= found.keys():
                raise Refusal(f"Line {line.number} needs a small and a big blind. {_HOW}")
            rest = found.get("ante", 0), found.get("minutes", usual_minutes)
            levels[line.level] = Level(found["small"], found["big"], *rest)
    return tuple(level for _, level in sorted(levels.items()))


def _headings(line: str) -> Columns:
    is_split = re.search("[\t;|,]", line)
    cells = (
        re.split("[\t;|,]", line)
        if is_split
        else re.findall(rf"(?:{_ANY_HEADING})(?!\S)|\S+", line)
    )
    columns: list[str] = []
    for cell in filter(None, (each.strip(' "') for each in cells)):
        names = [name for name, words in _HEADINGS.items() if re.fullmatch(words, cell)]
        if re.fullmatch("(bb|big blind|button) ante|bba", cell):
            raise Refusal("Everyone antes here. Head that column Ante, with what each player pays.")
        if not names or set(names[0].split()) & set(columns):
            known = "Level, Small blind, Big blind, Ante and Minutes"
            raise Refusal(f"The column “{cell}” is not understood. Use {known}, once each.")
        columns += names[0].split()
    return tuple(columns)


def _line(number: int, level: int, words: str, headings: Columns) -> _Line:
    if "break" in words:
        raise Refusal(f"Line {number} is a break. Take it out, and set breaks in their own fields.")
    try:
        if headings:
            return _Line(number, level, {}, _under(headings, words))
        return _Line(number, level, *_labelled(words))
    except Refusal as refusal:
        raise Refusal(f"Line {number}: {refusal} {_HOW}") from None


def _under(headings: Columns, words: str) -> list[int | None]:
    words = re.sub(rf"^(?:level|lvl) ?|(?<=\d) ?{_MINUTES}", "", words)
    cells = list(_cells(words))
    while len(cells) > len(headings) and cells[-1] is None:
        cells.pop()
    # A space leaves no trace of an empty cell, so a short line could lack any of them.
    if len(cells) > len(headings) or (len(cells) < len(headings) and not _is_columns(words)):
        raise Refusal(f"it has {len(cells)} numbers under {len(headings)} headings.")
    return cells


def _labelled(words: str) -> tuple[dict[str, int], list[int | None]]:
    labelled: dict[str, int] = {}
    if with_ante := re.search(rf"({_NUMBER}) ?/ ?({_NUMBER}) ?/ ?({_NUMBER})$", words):
        is_three = words.count("/") == 2
        words = f"{words[: with_ante.end(2)]} ante {with_ante[3]}" if is_three else words
    for column, pattern in _LABELS:
        if found := re.search(pattern, words):
            labelled[column] = _amount(found[found.lastindex or 0])
            words = f"{words[: found.start()].rstrip(' ,(')} {words[found.end() :].lstrip(' ,)')}"
    cells = list(_cells(words.strip()))
    while cells and cells[-1] is None:
        cells.pop()
    return labelled, cells


def _is_columns(words: str) -> bool:
    return bool(re.search("[\t;|]", words)) or not re.search("[ /]", words)


def _cells(words: str) -> Iterator[int | None]:
    if re.search("[\t;|]", words):
        cells = re.split("[\t;|]", words)
    elif _is_columns(words):
        cells = next(csv.reader([words]), [])
    else:
        cells = re.split(r",? +|,$", re.sub(" ?/ ?", "/", words))
    for cell in cells:
        for part in cell.strip(' "').split("/"):
            yield None if part.strip() in _NOTHING else _amount(part.strip())


def _amount(typed: str) -> int:
    # The noughts of 1 000, cut off from their 1, are no number by themselves.
    if not re.match(r"0\d", typed):
        with suppress(Refusal):
            return parse_chips(re.sub(r"\.00?$", "", typed))
    raise Refusal(f"“{typed}” is not a whole number.")


def _only_reading(lines: list[_Line]) -> Columns:
    """Of lines that look alike. If none makes sense, the structure's own check will say why."""
    first = lines[0]
    # In "10 ante 15", either number could be the ante, so the minutes need their label too.
    taken = {*first.labelled, "minutes"} if "ante" in first.labelled else {*first.labelled}
    readings = [
        each for each in _READINGS if len(each) == len(first.cells) and not taken & set(each)
    ]
    if not readings:
        raise Refusal(f"Line {first.number} is not a level. {_HOW}")
    numbered = [each for each in readings if "level" in each and _counts_up(lines)]
    readings = numbered + [each for each in readings if "level" not in each] or readings
    sound = [each for each in readings if all(_is_sound(line.read_as(each)) for line in lines)]
    if len(sound) > 1:
        ways = " or ".join(f"“{' '.join(each)}”" for each in sound[:2])
        raise Refusal(
            f"Line {first.number} could be {ways}. Put the right words on a line above the levels."
        )
    if readings[0] not in numbered and "level" in readings[0]:
        raise Refusal(f"Line {first.number} has a number too many, or is out of order. {_HOW}")
    return (sound or readings)[0]


def _counts_up(lines: list[_Line]) -> bool:
    """From wherever, since the first levels of a sheet may have been left out."""
    offsets = {(line.cells[0] or 0) - line.level for line in lines}
    return offsets == {0} or len(offsets) == 1 < len(lines)


def _is_sound(found: dict[str, int]) -> bool:
    small, big = found.get("small", 0), found.get("big", 0)
    is_timed = 1 <= found.get("minutes", 1) <= LONGEST_LEVEL
    return 0 < small <= big and found.get("ante", 0) <= big and is_timed
