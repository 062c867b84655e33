"""Levels under headings."""

import re
from itertools import pairwise, zip_longest
from typing import NamedTuple

from poker.text.refusal import Refusal
from poker.web.tournaments.pasted.lines import Line, cells_of, separator_of
from poker.web.tournaments.pasted.rows import BIG_BLIND_ANTE, PAYER, Values, read_blinds
from poker.web.tournaments.pasted.values import (
    CLOCK,
    HOURS,
    MINUTES,
    NOTHING,
    NUMBER,
    read_chips,
    read_length,
    time_in,
)

_SMALL, _BIG = r"(?:small(?:[ -]?blinds?)?|s\.?b\.?)", r"(?:big(?:[ -]?blinds?)?|b\.?b\.?)"
_LENGTH = r"duration|length|minut[eo][ns]?|mins?\.?|dauer|durée|duración"
_ANTE = rf"(?:{BIG_BLIND_ANTE}|antes?)"
# The longer of two that begin alike comes first.
_HEADINGS = {
    "table_ante": BIG_BLIND_ANTE,
    "blinds": rf"(?:blinds?|{_SMALL} ?[/-] ?{_BIG})(?: ?[/&+] ?{_ANTE})?(?! level)",
    "small": _SMALL,
    "big": _BIG,
    "each_ante": r"antes? (?:each|per player|\((?:each|per player)\))",
    "ante": r"antes?",
    "minutes": rf"(?:(?:level|round) )?(?:{_LENGTH}|time(?= per))(?: (?:per level|in minutes))?",
    "starts": r"(?:start(?:s|ing)?|begins)(?: (?:time|at))?|from|clock",
    "ends": r"(?:ends?|finish|elapsed|total|running)(?: (?:time|at))?",
    "time": r"(?:level )?time",
    "level": r"(?:blind )?(?:levels?|lvl?\.?|round|niveau|nivel|stufe)(?: ?#| no\.?)?|no\.?|#",
    "notes": r"notes?|comments?|remarks?|colou?r[ -]?up|chips?(?: race)?|limits?|breaks?",
}
_ANY_HEADING = "|".join(f"(?:{each})" for each in _HEADINGS.values())
_UNIT = rf" ?\((?!(?:{PAYER}|each|per player)\))[^)]*\)|:$"
_WORD = rf"(?:level |lvl )?(?:{CLOCK}|{HOURS}|\d+ ?{MINUTES}|\S+)"
_DIAL = 12 * 60


class Heading(NamedTuple):
    titles: list[str]
    separator: str  # empty for spaces

    @property
    def names(self) -> list[str]:
        """Empty for a column that is not known."""
        return [_name_of(title) for title in self.titles]


def heading_of(text: str) -> Heading | None:
    """If this line heads columns that hold blinds."""
    if separator := separator_of(text) or ("," if "," in text else ""):
        # A heading that spans both blinds' columns leaves an empty cell after it.
        spanned = re.sub(rf"(?<=blinds)({re.escape(separator)})\1(?=.)", r"\1", text)
        heading = Heading(cells_of(spanned, separator), separator)
    else:
        # After the small blind, "big blind ante" is two headings.
        spaced = re.sub(rf"({_SMALL} {_BIG}) ", r"\1  ", text)
        heading = Heading(re.findall(rf"(?:{_ANY_HEADING})(?: \([^)]*\))?:?(?!\S)|\S+", spaced), "")
    names = heading.names
    known = sum(map(bool, names))
    # Among spaces and commas, it takes more to tell a heading from a title that speaks of blinds.
    is_mostly_known = bool(separator_of(text)) or (known > 1 and 2 * known >= len(names))
    has_blinds = "blinds" in names or "small" in names or "big" in names
    return heading if has_blinds and is_mostly_known and not re.search(r"\d", text) else None


def read_columns(
    heading: Heading, lines: list[Line], breaks: list[Line]
) -> tuple[list[Values], list[str]]:
    """With the headings of the columns that were passed over."""
    table = [_cells(heading, line) for line in lines]
    columns: dict[str, list[str]] = {}
    unread = []
    for title, *cells in zip_longest(heading.titles, *table, fillvalue=""):
        name = _name_of(title)
        is_figures = any(re.fullmatch(rf"{NUMBER}(?: ?{MINUTES})?", cell) for cell in cells)
        if is_figures and not title:
            raise Refusal("column_without_heading")
        if name in columns or (is_figures and not name):
            raise _not_understood(title)
        if name not in ("", "notes"):
            columns[name] = cells
        elif any(cells):
            unread.append(title or next(filter(None, cells)))
    if "blinds" in columns and columns.keys() & {"small", "big"}:
        raise _not_understood("blinds")
    if len([name for name in columns if name.endswith("ante")]) > 1:
        raise _not_understood("ante")
    columns.pop("level", None)
    _settle_times(columns, lines, breaks)
    return [_values(line, columns, index) for index, line in enumerate(lines)], unread


def cell_under(heading: Heading, text: str, *names: str) -> str:
    """Of a line that need not be a level."""
    cells = cells_of(text, heading.separator) if heading.separator else []
    under = zip(heading.names, cells, strict=False)
    return next((cell for name, cell in under if name in names), "")


def _name_of(title: str) -> str:
    if re.fullmatch(r"time \(min\w*\)", title):
        return "minutes"
    # Any other unit would change what its numbers mean.
    if re.search(r"\([^)]*\b(?:h|sec|x|000|k\b|thousand|round|orbit)", title):
        return ""
    title = re.sub(_UNIT, "", title)
    return next((name for name, words in _HEADINGS.items() if re.fullmatch(words, title)), "")


def _not_understood(title: str) -> Refusal:
    return Refusal("column_not_understood", title=title)


def _cells(heading: Heading, line: Line) -> list[str]:
    separator = separator_of(line.text) or heading.separator
    if separator and separator in line.text:
        cells = cells_of(line.text, separator)
        # As in a sheet whose one heading, Blinds, spans two columns.
        if "blinds" not in heading.names or len(cells) != len(heading.titles) + 1:
            return cells
        return _with_blinds_joined(cells, heading)
    # A space leaves no trace of an empty cell, so a short line could lack any of them.
    text = re.sub(" ?/ ?", "/", line.text)
    cells = _with_blinds_joined([found[0].strip() for found in re.finditer(_WORD, text)], heading)
    count = len(heading.titles) - (heading.names[-1] == "notes")
    if len(cells) < count or (len(cells) > count and not cells[count][0].isalpha()):
        raise Refusal(
            "line_and_headings_differ", line=line.number, numbers=len(cells), headings=count
        )
    return [*cells[:count], " ".join(cells[count:])]


def _with_blinds_joined(cells: list[str], heading: Heading) -> list[str]:
    at = heading.names.index("blinds") if "blinds" in heading.names else len(cells)
    pair = [cell for cell in cells[at : at + 3] if cell != "-"][:2]
    if len(pair) < 2 or not all(re.fullmatch(NUMBER, cell) for cell in pair):
        return cells
    return [*cells[:at], "/".join(pair), *cells[at + 2 + (cells[at + 1] == "-") :]]


def _settle_times(columns: dict[str, list[str]], lines: list[Line], breaks: list[Line]) -> None:
    """Leaves at most `minutes`. A column headed Time may hold lengths, or the clock."""
    time, starts, ends = (columns.pop(name, None) for name in ("time", "starts", "ends"))
    if "minutes" in columns or not (time or starts or ends):
        return
    if time and (starts or ends or not _rises(time)):
        columns["minutes"] = time
    elif (clocks := starts or time) and _are_clocks(clocks, is_headed_so=bool(starts)):
        columns["minutes"] = _lengths_between(clocks, lines, breaks)
    elif time:
        raise Refusal("column_like_a_clock")
    else:
        raise _not_understood("starts" if starts else "ends")


def _rises(cells: list[str]) -> bool:
    if all(re.fullmatch(CLOCK, cell) for cell in cells):
        return len(set(cells)) == len(cells) > 1
    numbers = [int(found[0]) for cell in cells if (found := re.match(r"\d+", cell))]
    is_telling = len(numbers) > 2 or numbers[:1] == [0]
    return is_telling and all(one < next_one for one, next_one in pairwise(numbers))


def _are_clocks(cells: list[str], is_headed_so: bool) -> bool:
    """`10:00, 12:00, 15:00` and `0:15, 0:20, 0:30` are as likely to be lengths."""
    if not all(re.fullmatch(CLOCK, cell) for cell in cells):
        return False
    could_be_lengths = all(re.fullmatch(r"[1-9]\d?:00|0?0:(?!00)\d\d(?::00)?", x) for x in cells)
    steps = {(end - start) % _DIAL for start, end in pairwise(time_in(x) or 0 for x in cells)}
    return is_headed_so or not could_be_lengths or len(steps) == 1


def _lengths_between(clocks: list[str], lines: list[Line], breaks: list[Line]) -> list[str]:
    """The last level is taken to be as long as the one before."""
    starts = {line.number: time_in(cell) for line, cell in zip(lines, clocks, strict=True)}
    starts |= {line.number: time_in(line.text) for line in breaks}
    lengths = {}
    for (number, start), (next_number, end) in pairwise(sorted(starts.items())):
        if start is None or end is None:
            raise Refusal("line_needs_time", line=next_number)
        lengths[number] = str((end - start) % _DIAL)
    found = [lengths[line.number] for line in lines if line.number in lengths]
    return (found + (found[-1:] or [""]))[: len(lines)]


def _values(line: Line, columns: dict[str, list[str]], index: int) -> Values:
    values: Values = {}
    try:
        for name, cells in columns.items():
            if (cell := cells[index]) not in NOTHING:
                read = read_length if name == "minutes" else read_chips
                values |= read_blinds(cell) if name == "blinds" else {name: read(cell)}
    except Refusal as refusal:
        raise Refusal("bad_line", line=line.number, why=refusal.message) from None
    return values
