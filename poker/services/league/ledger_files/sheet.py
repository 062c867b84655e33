"""A ledger's text as rows of cells, each under the column that its heading names."""

import csv
import io
import re
from collections.abc import Iterator
from enum import StrEnum
from itertools import islice
from typing import NamedTuple

from poker.text.refusal import Refusal

MOST_ROWS = 1000
MOST_ROWS_ABOVE_HEADINGS = 30
HEADINGS_ARE_WITHIN = 10_000  # characters
_LONGEST_QUOTED = 40
SEPARATORS = ",;\t|"


class Column(StrEnum):
    NAME = "player_nickname"
    ID = "player_id"
    START = "session_start_at"
    END = "session_end_at"
    BUY_IN = "buy_in"
    BUY_OUT = "buy_out"
    STACK = "stack"
    ESCROW = "nit_escrow"
    NET = "net"


AMOUNTS = Column.BUY_IN, Column.BUY_OUT, Column.STACK, Column.ESCROW, Column.NET
_NEEDED = Column.NAME, Column.START, Column.BUY_IN, Column.BUY_OUT, Column.STACK, Column.NET
# Headings are compared by their letters alone. Those of "Download for Excel" follow Poker Now's.
_HEADINGS = {column.replace("_", ""): column for column in Column} | {
    "player": Column.NAME,
    "start": Column.START,
    "end": Column.END,
    "boughtin": Column.BUY_IN,
    "cashedout": Column.BUY_OUT,
}
_OF_A_LOG = {"entry", "at", "order"}
_IN_BRACKETS = re.compile(r"[(\[][^()\[\]]*[)\]]")
TOTAL = re.compile(r"(?:(?:grand )?totals?|sum)?:?", re.IGNORECASE)


class Cell(NamedTuple):
    row: int
    text: str

    @property
    def quoted(self) -> str:
        """Short enough for a message."""
        is_long = len(self.text) > _LONGEST_QUOTED
        return self.text[:_LONGEST_QUOTED] + "…" if is_long else self.text


Row = dict[Column, Cell]  # with every column, empty where the file has none


class Sheet(NamedTuple):
    rows: list[Row]
    separator: str
    headings: dict[Column, str]  # as they are written


def read_sheet(text: str) -> Sheet:
    separator, heading_row, headings = _find_headings(text[:HEADINGS_ARE_WITHIN])
    places = _places(heading_row, headings)
    rows: list[Row] = []
    for number, cells in islice(records(text, separator), heading_row, None):
        if not any(cells):
            continue
        if len(rows) == MOST_ROWS:
            raise Refusal("ledger_too_many_rows", most=MOST_ROWS)
        if cells[: len(headings)] == headings:
            raise Refusal("ledger_second_headings", row=number)
        if any(cells[len(headings) :]):
            raise Refusal("ledger_extra_cells", row=number)
        given = {column: cells[place] for column, place in places.items() if place < len(cells)}
        rows.append({column: Cell(number, given.get(column, "")) for column in Column})
    written = {column: headings[place] for column, place in places.items()}
    return Sheet(list(filter(_is_a_sitting, rows)), separator, written)


def records(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    number = 0
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
    try:
        for number, cells in enumerate(reader, 1):
            yield number, [cell.strip() for cell in cells]
    except csv.Error:  # a cell of over 128 KB
        raise Refusal("ledger_open_quote", row=number + 1) from None


def _find_headings(text: str) -> tuple[str, int, list[str]]:
    """The separator, the row and its cells: whichever reading names the most columns."""
    candidates = [
        (separator, number, cells)
        for separator in SEPARATORS
        for number, cells in islice(records(text, separator), MOST_ROWS_ABOVE_HEADINGS)
    ]
    if any(set(map(letters, cells)) >= _OF_A_LOG for _, _, cells in candidates):
        raise Refusal("ledger_is_a_log")
    best = max(candidates, key=lambda candidate: _columns_named(candidate[2]))
    if _columns_named(best[2]) < 2:
        raise Refusal("ledger_no_headings", columns=_NEEDED)
    return best


def letters(heading: str) -> str:
    return "".join(filter(str.isalpha, _IN_BRACKETS.sub("", heading))).lower()


def _columns_named(cells: list[str]) -> int:
    return len(_HEADINGS.keys() & map(letters, filter(None, cells)))


def _places(row: int, headings: list[str]) -> dict[Column, int]:
    places: dict[Column, int] = {}
    for place, heading in enumerate(headings):
        if column := _HEADINGS.get(letters(heading)):
            if column in places:
                raise Refusal("ledger_column_twice", row=row, column=column)
            places[column] = place
    if missing := tuple(column for column in _NEEDED if column not in places):
        raise Refusal("ledger_columns_missing", row=row, columns=missing, count=len(missing))
    return places


def _is_a_sitting(row: Row) -> bool:
    """And not a note or a line of totals. Were a sitting taken for one, the sum would show it."""
    if not any(row[column].text for column in AMOUNTS):
        return False
    labels = (row[column].text for column in Column if column not in AMOUNTS)
    return not all(map(TOTAL.fullmatch, labels))
