"""Levels without headings, whose numbers are known by their labels and their order."""

import re
from collections import defaultdict
from typing import NamedTuple

from poker.text.refusal import Refusal
from poker.tournament.structure import LONGEST_LEVEL
from poker.web.tournaments.pasted.lines import Line, cells_of, separator_of
from poker.web.tournaments.pasted.values import (
    BREAK,
    HOURS,
    LENGTH,
    MILLIONS,
    MINUTES,
    NOTHING,
    NUMBER,
    read_chips,
    read_length,
)

PAYER = r"(?:b\.?b\.?|big[ -]?blind|button|btn|table)"
BIG_BLIND_ANTE = rf"(?<![a-z])(?:{PAYER}[ -]?antes?|antes? ?\({PAYER}\)|bba)(?![a-z])"
Columns = tuple[str, ...]
# By column: level, small, big, minutes, and ante, table_ante (one for all) or each_ante.
Values = dict[str, int]

_BEFORE = r"(?:(?<=[ (])|^)"
# Taken out of a line in this order, each with the column that it names.
_LABELS = (
    ("level", r"^(?:level|lvl?\.?|l|round|rd\.?|#) ?#?(\d+)\b[.:)]?|^(\d+)[.:)] "),
    ("minutes", rf"(?:duration|length|time|minutes): ?(\d+(?: ?{MINUTES})?)"),
    ("minutes", rf"(?<![\d.'])(?<!\d,)({HOURS}|\d+[ -]?{MINUTES}):?|(?<=,)(\d+ ?{MINUTES})"),
    ("table_ante", rf"{BIG_BLIND_ANTE}:? ?({NUMBER})|{_BEFORE}({NUMBER}) ?{BIG_BLIND_ANTE}"),
    ("each_ante", rf"ante:? ?({NUMBER}) (?:each|per player)"),
    ("ante", rf"antes?:? ?({NUMBER})|{_BEFORE}({NUMBER}) antes?(?!:? ?\d)"),
    ("ante", rf"\( ?({NUMBER}) ?\)|\+ ?({NUMBER})"),
    ("small", rf"\b(?:sb|small(?: blind)?):? ?({NUMBER})"),
    ("big", rf"\b(?:bb|big(?: blind)?):? ?({NUMBER})"),
)
_FILLER = (
    r"\bno antes?\b|\bantes?:? ?(?:none|-(?!\d))|[@()]"
    r"|\b(?:the|blinds|are|go|we|start|then|for|with|and|at|an?)\b:?"
)
# Words at the end, with no number among them unless they are about changing chips.
_NOTE = re.compile(r"(?<=[ (\t|;])(?:(?:colou?r|chip|race|remove)\b.*|[a-z]{2}[^\d]*)$")
_MATTERS = re.compile(r"\b(?:ante|bba|bb\b|sb\b|big|small|h(?:ou)?r|min|sec|hand|orbit)")
# What numbers without a heading or a label might be. The usual comes first.
_READINGS = [
    (*first, *blinds, *last)
    for first in ((), ("level",))
    for blinds in (("small", "big"), ())
    for last in ((), ("ante",), ("minutes",), ("ante", "minutes"), ("minutes", "ante"))
]


class Row(NamedTuple):
    number: int  # of its line
    labelled: Values
    cells: list[int | None]
    blinds_at: int | None  # among the cells, if two were joined as a pair
    note: str

    @property
    def shape(self) -> object:
        return len(self.cells), self.blinds_at, *self.labelled

    def read_as(self, columns: Columns) -> Values:
        pairs = zip(columns, self.cells, strict=False)
        return {column: cell for column, cell in pairs if cell is not None} | self.labelled


def read_rows(lines: list[Line]) -> tuple[list[Values], list[str]]:
    """With the notes that were passed over."""
    keeps_dashes = _dashes_are_cells(lines)
    rows = [_row_of(line, keeps_dashes) for line in lines]
    alike: defaultdict[object, list[Row]] = defaultdict(list)
    for row in rows:
        alike[row.shape].append(row)
    is_numbered = _counts_up(rows)
    readings = {shape: _only_reading(group, is_numbered) for shape, group in alike.items()}
    return [row.read_as(readings[row.shape]) for row in rows], [row.note for row in rows]


def read_blinds(cell: str) -> Values:
    """Under the heading Blinds, where an ante may have been put too."""
    if re.fullmatch(r"\d+[- ][a-z]{3,}|[a-z]{3,}[- ]\d+", cell):
        read_chips(cell)  # to say what it is instead
    row = _parsed(0, re.sub(r"(?<=\d) (?=\d{3}\b)(?=.*[/-])|(?<=\d) (?=000\b)", "", cell), False)
    if len(row.cells) != 2 or row.note:
        raise Refusal("not_a_pair_of_blinds", cell=cell)
    return row.read_as(("small", "big"))


def _dashes_are_cells(lines: list[Line]) -> bool:
    """Between spaces, a dash is an empty cell only if another line has a number in its place."""
    words = [line.text.split() for line in lines]
    return len(set(map(len, words))) == 1 and any(
        "-" in column and set(column) != {"-"} for column in zip(*words, strict=True)
    )


def _row_of(line: Line, keeps_dashes: bool) -> Row:
    try:
        return _parsed(line.number, line.text, keeps_dashes)
    except Refusal as refusal:
        raise Refusal("bad_line", line=line.number, why=refusal.message) from None


def _parsed(number: int, words: str, keeps_dashes: bool) -> Row:
    if re.search(rf"{LENGTH} ?{BREAK}|{BREAK}\W*(?:for |of )?{LENGTH}", words):
        raise Refusal("break_needs_own_line")
    if found := re.search(rf"(?<![^ \t])(\d+,\d) ?{MINUTES}", words):
        raise Refusal("one_number_or_two", typed=found[1])
    labelled: Values = {}
    if "/" not in words:
        words = re.sub(r"(?:(?<=[\dk])|(?<=\dm))-(?=\d)", "/", words)
    words = re.sub(r"(?<=[\dk]) ?[/\\] ?(?=\d)", "/", words)
    # In such a pair, an m is millions and not minutes.
    words = re.sub(rf"{NUMBER}(?:(?<=k)|m)/{MILLIONS}\b", _in_full, words)
    _refuse_millions(words)
    for column, pattern in _LABELS:
        if column not in labelled and (found := re.search(pattern, words)):
            typed = next(filter(None, found.groups()))
            labelled[column] = read_length(typed) if column == "minutes" else read_chips(typed)
            before, after = words[: found.start()], words[found.end() :]
            words = f"{before.rstrip(' ,(')} {after.lstrip(' ,)')}"
    is_unsized = False
    if not any(name.endswith("ante") for name in labelled):
        words, is_unsized = _without_bare_ante(words)
    words = re.sub(_FILLER, " ", words).strip(" ,:")
    note = _NOTE.search(words)
    if note and (_MATTERS.search(note[0]) or note[0] in NOTHING):
        note = None
    typed_cells = _cells(words[: note.start() if note else None].strip(" ,"), keeps_dashes)

    cells: list[int | None] = []
    blinds_at = None
    for cell in typed_cells:
        parts = [cell] if cell in NOTHING else [each.strip() for each in cell.split("/")]
        values = [None if part in NOTHING else read_chips(part) for part in parts]
        if len(values) == 3 and not any(name.endswith("ante") for name in labelled):
            labelled["ante"] = values.pop() or 0
        if len(values) == 2 and blinds_at is not None:
            raise Refusal("two_pairs_of_blinds")
        blinds_at = len(cells) if len(values) == 2 else blinds_at
        cells += values
    while cells and cells[-1] is None:
        cells.pop()
    while cells and cells[0] is None:
        cells, blinds_at = cells[1:], blinds_at and blinds_at - 1
    if is_unsized:
        big_blind = labelled.get("big") if blinds_at is None else cells[blinds_at + 1]
        if not big_blind:
            raise Refusal("ante_needs_size")
        labelled["table_ante"] = labelled.pop("ante", big_blind)
    return Row(number, labelled, cells, blinds_at, note[0].strip() if note else "")


def _without_bare_ante(words: str) -> tuple[str, bool]:
    """Named with no number, as in `100/200 + BBA`, a big-blind ante is one big blind."""
    words = re.sub(rf"\b(?:no|without)(?: an?)? {BIG_BLIND_ANTE}", " ", words)
    words, count = re.subn(rf"[ ,+]*{BIG_BLIND_ANTE}(?!:? ?(?:none|no\b|-))", " ", words)
    return words, bool(count)


def _refuse_millions(words: str) -> None:
    """Beside blinds that large, `1m` is as likely to be the ante."""
    found = re.search(rf"/(\d{{7,}})\b.*?\b({MILLIONS})\b", words)
    if found and read_chips(found[2]) <= int(found[1]):
        raise Refusal("minutes_or_millions", typed=found[2])


def _in_full(pair: re.Match[str]) -> str:
    return "/".join(str(read_chips(each)) for each in pair[0].split("/"))


def _cells(words: str, keeps_dashes: bool) -> list[str]:
    if separator := separator_of(words):
        return [re.sub(r"(?<=[\dk]) - (?=\d)", "/", cell) for cell in cells_of(words, separator)]
    if not re.search("[ /]", words):
        return cells_of(words, ",")
    return [cell for cell in re.split(r",? +|,$", words) if keeps_dashes or cell != "-"]


def _only_reading(rows: list[Row], is_numbered: bool) -> Columns:
    """Of rows that look alike. If none makes sense, the structure's own check will say why."""
    first = rows[0]
    has_ante = any(name.endswith("ante") for name in first.labelled)
    # In "10 ante 15", either number could be the ante, so the minutes need their label too.
    taken = {*first.labelled, "ante", "minutes"} if has_ante else {*first.labelled}
    readings = [
        each
        for each in _READINGS
        if len(each) == len(first.cells)
        and not taken & set(each)
        and {"small", "big"} <= taken | set(each)
        and (first.blinds_at is None or each[first.blinds_at] == "small")
    ]
    if not readings:
        raise Refusal("line_not_a_level", line=first.number)
    numbered = [each for each in readings if "level" in each and is_numbered]
    readings = numbered + [each for each in readings if "level" not in each] or readings
    sound = [each for each in readings if all(_is_sound(row.read_as(each)) for row in rows)]
    if len(sound) > 1:
        one, other = (" ".join(each) for each in sound[:2])
        raise Refusal("line_ambiguous", line=first.number, one=one, other=other)
    if readings[0] not in numbered and "level" in readings[0]:
        raise Refusal("line_number_too_many", line=first.number)
    # A level's number and its big blind are no pair of blinds.
    is_bare_pair = readings[0] == ("small", "big") and first.blinds_at is None
    if is_numbered and is_bare_pair and (first.cells[1] or 0) > 4 * (first.cells[0] or 0):
        raise Refusal("line_needs_blinds", line=first.number)
    return (sound or readings)[0]


def _counts_up(rows: list[Row]) -> bool:
    """From wherever, as a sheet's first levels may be left out. A break may have had a number."""
    firsts = [row.labelled.get("level") or next(iter(row.cells), 0) or 0 for row in rows]
    if len(rows) == 1:
        return firsts == [1]
    return all(
        1 <= firsts[index] - firsts[index - 1] <= min(2, row.number - rows[index - 1].number or 1)
        for index, row in enumerate(rows[1:], 1)
    )


def _is_sound(found: Values) -> bool:
    small, big = found.get("small", 0), found.get("big", 0)
    is_timed = 1 <= found.get("minutes", 1) <= LONGEST_LEVEL
    return 0 < small <= big and found.get("ante", 0) <= big and is_timed
