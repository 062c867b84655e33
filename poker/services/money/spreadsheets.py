"""Writing any number of rows as CSV while the tables play on."""

import csv
import io
import re
from collections.abc import Callable, Iterator, Sequence
from datetime import datetime
from decimal import Decimal
from typing import NamedTuple

import gevent
from gevent.lock import Semaphore
from sqlalchemy import Connection

from poker.rules.money import Cents
from poker.services.hands.exports import PAUSE, PAUSE_WHEN_BUSY
from poker.store.database import Database, ReaderBusy
from poker.text.message import Message, Text
from poker.text.words import words

ROWS_A_SLICE = 200
BYTE_ORDER_MARK = "\ufeff"  # without it Excel does not read the file as UTF-8

# Where a formula could begin. In much of the world a spreadsheet splits lines at semicolons
# instead of commas, so a cell can also begin in the middle of a text.
_CELL_BEGINS, _FORMULA_FOLLOWS = r"(^|[;\t\r\n])", r"""(?=[\s"]*[-=+@\uff0d\uff1d\uff0b\uff20])"""
_FORMULA = re.compile(_CELL_BEGINS + _FORMULA_FOLLOWS)
_GUARDED_FORMULA = re.compile(f"{_CELL_BEGINS}'{_FORMULA_FOLLOWS}")

Cell = Text | int | Decimal | datetime | None


class Line(NamedTuple):
    id: int  # the first column, by which lines are in order
    cells: Sequence[Cell]


class Sheet(NamedTuple):
    name: str
    headings: Sequence[str]
    read: Callable[[Connection, int, int], list[Line]]  # after this id, at most so many
    shows_ids: bool = True  # or else they only keep the order


class Spreadsheets:
    def __init__(self, database: Database) -> None:
        self._database = database
        # Downloads take turns, so that many of them delay a table no more than one does.
        self._turn = Semaphore()

    def stream(self, sheet: Sheet, asker: int) -> Iterator[str]:
        """Nothing is held while the caller sends a piece, however slowly."""
        yield BYTE_ORDER_MARK + as_csv([sheet.headings])
        after = 0
        while True:
            with self._turn:
                lines = self._read(sheet, after, asker)
                text = as_csv([(id, *cells) if sheet.shows_ids else cells for id, cells in lines])
                gevent.sleep(PAUSE)
            if not lines:
                return
            yield text
            after = lines[-1].id

    def _read(self, sheet: Sheet, after: int, asker: int) -> list[Line]:
        while True:
            try:
                return self._database.read_long(
                    lambda db: sheet.read(db, after, ROWS_A_SLICE), asker
                )
            except ReaderBusy:  # a download that has begun cannot be refused
                gevent.sleep(PAUSE_WHEN_BUSY)


def as_csv(rows: Sequence[Sequence[Cell]]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows(map(_written, row) for row in rows)
    return text.getvalue()


def decimal(cents: Cents | None) -> Decimal | None:
    return None if cents is None else Decimal(cents).scaleb(-2)


def unguarded(cell: str) -> str:
    """Text as it was before `as_csv` kept it from being a formula."""
    return _GUARDED_FORMULA.sub(r"\1", cell)


def _written(cell: Cell) -> Cell:
    """Only text is guarded, so a negative amount stays a number."""
    if isinstance(cell, str | Message):
        return _FORMULA.sub(r"\1'", words(cell))
    return f"{cell:%Y-%m-%d %H:%M:%S}" if isinstance(cell, datetime) else cell
