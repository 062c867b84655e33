"""A member list's bytes as rows of cells, each under the column that its heading names."""

from enum import StrEnum, auto
from itertools import islice
from typing import NamedTuple

import webencodings

from poker.services.league.ledger_files.reading import WORKBOOKS
from poker.services.league.ledger_files.sheet import (
    HEADINGS_ARE_WITHIN,
    MOST_ROWS_ABOVE_HEADINGS,
    SEPARATORS,
    Cell,
    letters,
    records,
)
from poker.services.members.slices import paced
from poker.services.money.spreadsheets import unguarded
from poker.text.refusal import Refusal

MOST_ROWS = 10_000
MOST_BYTES = 3_000_000
_LAST_ROW = 5 * MOST_ROWS  # with the empty ones


class Column(StrEnum):
    NAME = auto()
    EMAIL = auto()
    BALANCE = auto()


# By their letters alone. The earlier wins, so "Name" beside "Username" is a real name.
_HEADINGS = {
    Column.NAME: ("username", "nickname", "screenname", "player", "playername", "member", "name"),
    Column.EMAIL: ("email", "emailaddress", "mail"),
    Column.BALANCE: ("openingbalance", "startingbalance", "balance", "balancecents", "chips"),
}


class Row(NamedTuple):
    number: int  # as a spreadsheet counts
    name: Cell
    email: Cell
    balance: Cell
    has_extra_cells: bool


class Sheet(NamedTuple):
    rows: list[Row]
    separator: str
    headings: dict[Column, str]  # as they are written
    ignored: list[str]  # the other headings


def read_sheet(data: bytes) -> Sheet:
    text = _text(data)
    separator, heading_row, headings = _find_headings(text[:HEADINGS_ARE_WITHIN])
    places = _places(heading_row, headings)
    # A spreadsheet can save a million empty rows below the last.
    filled = records(text.rstrip(f"{separator}\r\n "), separator)
    rows: list[Row] = []
    for number, cells in paced(islice(filled, heading_row, None)):
        if number > _LAST_ROW or (any(cells) and len(rows) == MOST_ROWS):
            raise Refusal("members_too_many_rows", most=MOST_ROWS)
        if any(cells) and cells[: len(headings)] != headings:
            given = {column: cells[place] for column, place in places.items() if place < len(cells)}
            name, email, balance = (Cell(number, unguarded(given.get(x, ""))) for x in Column)
            rows.append(Row(number, name, email, balance, any(cells[len(headings) :])))
    if not rows:
        raise Refusal("members_none")
    used = {column: headings[place] for column, place in places.items()}
    ignored = [each for each in headings if each and each not in used.values()]
    return Sheet(rows, separator, used, ignored)


def too_large() -> Refusal:
    return Refusal("members_too_large", most=MOST_BYTES // 10**6)


def _text(data: bytes) -> str:
    if data.startswith(WORKBOOKS):
        raise Refusal("members_in_a_workbook")
    if len(data) > MOST_BYTES:
        raise too_large()
    try:
        return webencodings.decode(data, "utf-8", errors="strict")[0]
    except UnicodeDecodeError as error:
        row = error.object.count(b"\n", 0, error.start) + 1
        raise Refusal("members_not_utf8", row=row) from None


def _find_headings(text: str) -> tuple[str, int, list[str]]:
    """The separator, the row and its cells: whichever reading names the most columns."""
    candidates = [
        (separator, number, cells)
        for separator in SEPARATORS
        for number, cells in islice(records(text, separator), MOST_ROWS_ABOVE_HEADINGS)
        if Column.NAME in _named(cells)
    ]
    if not candidates:
        raise Refusal("members_no_headings")
    return max(candidates, key=lambda each: (len(_named(each[2])), len(each[2])))


def _named(cells: list[str]) -> dict[Column, str]:
    found = set(map(letters, cells))
    best = {x: next((each for each in _HEADINGS[x] if each in found), "") for x in Column}
    return {column: heading for column, heading in best.items() if heading}


def _places(row: int, headings: list[str]) -> dict[Column, int]:
    plain, places = list(map(letters, headings)), {}
    for column, heading in _named(headings).items():
        places[column] = plain.index(heading)
        if plain.count(heading) > 1:
            raise Refusal("ledger_column_twice", row=row, column=headings[places[column]])
    return places
