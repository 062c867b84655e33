"""A pasted structure, sorted into its heading, levels, breaks and other words."""

import re
from typing import NamedTuple

from poker.text.refusal import Refusal
from poker.tournament.structure import LONGEST_BREAK, MOST_LEVELS
from poker.web.tournaments.pasted.antes import is_about_the_ante, with_big_blind_ante
from poker.web.tournaments.pasted.columns import Heading, cell_under, heading_of, read_columns
from poker.web.tournaments.pasted.lines import Line, plain_lines
from poker.web.tournaments.pasted.rows import Values, read_rows
from poker.web.tournaments.pasted.values import (
    BREAK,
    LENGTH,
    NOTHING,
    NUMBER,
    length_in,
    read_length,
    without_chip_signs,
)

LONGEST_LINE = 200
MOST_LINES = 2 * MOST_LEVELS

_PAIR = rf"{NUMBER} ?[/-] ?{NUMBER}"
_BETWEEN_LEVELS = re.compile(rf"(?:, |; ?| ?(?:→|-?>|then) ?)(?={_PAIR})")
_BREAK = re.compile(BREAK)
_OF_A_LEVEL = re.compile(
    r"\b(?:level|lvl|round|blinds?|small|big|antes?|bba|min(?:ute)?s?|hours?|none|time|for)\b"
)
_OTHER_TERMS = re.compile(r"(?:pay|prize|re-?buy|re-?entr|add-?on|buy-?in|late reg|total)")
_DATE = re.compile(r"\b20\d\d-[01]\d-[0-3]\d\b|^[a-z]\D+ [0-3]?\d/[0-3]?\d/20\d\d\b")
_LENGTH_OF_ALL = re.compile(r",? (?:every )?(\d+[ -]?min\w*)(?: each| levels| a level)?\.?$")
_HEAD_COUNT = re.compile(r"\D*\d+ ?- ?\d+ (?:players|people|entrants|seats)\b")
_CLAUSE_BEGINS = r"(?:^|(?<=[,;.|] )|(?<=- )|(?<=\t))"
_EVERY_LEVELS_LENGTH = re.compile(
    rf"{LENGTH} (?:blind )?(?:levels|rounds)\b|{LENGTH} (?:each|every|per|a) (?:level|round)\b"
    rf"|{_CLAUSE_BEGINS}(?:all |each |every |the )?(?:blind )?(?:level|round)s?"
    rf"(?:[\s:=|-]|length|are|is|will|be|lasts?|of|each)+{LENGTH}"
    rf"|(?:^|\b(?:blinds|levels)(?: [a-z]+){{0,3}}:? )every {LENGTH}"
)
_BREAKS_LENGTH = re.compile(rf"{LENGTH} breaks?\b|\bbreaks?\W+(?:are |of |every )?{LENGTH}")


class Breaks(NamedTuple):
    every: int  # levels
    minutes: int | None


class Sheet(NamedTuple):
    levels: list[Values]
    breaks: Breaks | None
    minutes: int | None  # of a level, if a line of words gives them
    unread: list[str]


def read_sheet(text: str) -> Sheet:
    lines = plain_lines(without_chip_signs(text.lower()))
    is_alone = sum(bool(re.search(_PAIR, line.text)) for line in lines) == 1
    heading = next(filter(None, (heading_of(line.text) for line in lines[:MOST_LINES])), None)
    if not heading:
        lines = [part for line in lines for part in _one_level_each(line, is_alone)]
    if len(lines) > MOST_LINES or any(len(line.text) > LONGEST_LINE for line in lines):
        raise _too_many()
    levels, breaks, words = _sorted(lines, heading)
    if len(levels) > MOST_LEVELS:
        raise _too_many()
    if not levels:
        raise Refusal("no_levels")
    found, unread = read_columns(heading, levels, breaks) if heading else read_rows(levels)
    for line, values in zip(levels, found, strict=True):
        if not {"small", "big"} <= values.keys():
            raise Refusal("line_needs_blinds", line=line.number)
    found, words = with_big_blind_ante(found, heading.titles if heading else [], words)
    minutes, passed_over = _length_of_all(words, levels)
    return Sheet(
        found,
        _breaks(breaks, levels, heading) if breaks else None,
        minutes,
        [" ".join(each.split()) for each in (*passed_over, *unread) if each],
    )


def _length_of_all(words: list[Line], levels: list[Line]) -> tuple[int | None, list[str]]:
    """With the words that are left. Lengths that differ by level are more than is read here."""
    said = [(line, found) for line in words if (found := _EVERY_LEVELS_LENGTH.search(line.text))]
    if len(said) == 1:
        [(line, found)] = said
        rest = line.text.replace(found[0], "").strip(" ,;.")
        is_between = levels[0].number < line.number < levels[-1].number
        if not (is_between or length_in(_BREAKS_LENGTH.sub("", rest))):
            return length_in(found[0]), [rest if each is line else each.text for each in words]
    return None, [each.text for each in words]


def _too_many() -> Refusal:
    return Refusal("too_many_lines", most=MOST_LEVELS)


def _one_level_each(line: Line, is_alone: bool) -> list[Line]:
    """A chat message lists them along one line."""
    parts = _BETWEEN_LEVELS.split(line.text)
    if is_alone and re.fullmatch(rf"{NUMBER}[/-]{NUMBER}(?:[ ,]{NUMBER}[/-]{NUMBER})+", line.text):
        parts = re.split(" " if " " in line.text else ",", line.text)
    if len(parts) == 1 or not all(re.search(_PAIR, part) for part in parts):
        return [line]
    if (length := _LENGTH_OF_ALL.search(parts[-1])) and not any(map(length_in, parts[:-1])):
        parts[-1:] = parts[-1][: length.start()], f"every {length[1]}"
    return [line._replace(text=part) for part in parts]


def _sorted(lines: list[Line], heading: Heading | None) -> tuple[list[Line], ...]:
    """The levels, the breaks, and the lines of other words."""
    levels: list[Line] = []
    breaks: list[Line] = []
    words: list[Line] = []
    is_above = heading is not None
    for line in lines:
        if heading and heading_of(line.text) == heading:
            if levels or not any(re.match(_PAIR, each.text) for each in words):
                is_above = False
                continue
            raise Refusal("headings_below_levels", line=line.number)
        if not is_above and _is_level(line.text, heading):
            levels.append(line)
        elif levels and _BREAK.search(line.text):
            breaks.append(line)
        else:
            words.append(line)
    return levels, breaks, words


def _is_level(text: str, heading: Heading | None) -> bool:
    """Or is meant as one, so that a slip in it is refused and not passed over."""
    if heading and re.match(r"\d", cell_under(heading, text, "blinds", "small")):
        return not _BREAK.search(cell_under(heading, text, "blinds", "small", "level"))
    if _OTHER_TERMS.match(text) or _HEAD_COUNT.match(text) or _DATE.search(text):
        return False
    if is_about_the_ante(text):
        return False
    if re.search(r"\d\w? ?/ ?\w?\d|\dk?-\d", text):
        return True
    other_words = re.search(r"[^\W\d]{3}", _OF_A_LEVEL.sub("", text))
    has_two_numbers = re.search(rf"(?<![\d:]){NUMBER}[ \t|;/-]+\d+(?![\d:])", text)
    if other_words:
        return bool(has_two_numbers) and not _BREAK.search(text)
    return bool(re.search(r"\d", text))


def _breaks(lines: list[Line], levels: list[Line], heading: Heading | None) -> Breaks:
    after = [sum(level.number < line.number for level in levels) for line in lines]
    lengths = {_length_of(line, heading) for line in lines} - {None}
    due = list(range(after[0], len(levels), after[0]))
    is_regular = due and after in (due, [*due, due[-1] + after[0]]) and len(lengths) < 2
    minutes = next(iter(lengths), None)
    if not is_regular or (minutes or 0) > LONGEST_BREAK:
        raise Refusal("irregular_breaks", line=lines[0].number)
    return Breaks(after[0], minutes)


def _length_of(line: Line, heading: Heading | None) -> int | None:
    if minutes := length_in(line.text):
        return minutes
    cell = cell_under(heading, line.text, "minutes") if heading else ""
    if cell not in NOTHING and cell[0].isdigit():
        return read_length(cell)
    bare = re.search(rf"{_BREAK.pattern}\W*(\d+)\W*$", line.text)
    return int(bare[1]) if bare else None
