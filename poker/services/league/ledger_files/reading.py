"""A ledger file's bytes as one night, or a refusal that names the row, the cause and the cure."""

import unicodedata

import webencodings

from poker.services.league.ledger_files.amounts import read_amounts, written
from poker.services.league.ledger_files.ledger_file import LedgerFile, Sitting, Unit
from poker.services.league.ledger_files.sheet import MOST_ROWS, Cell, Column, read_sheet
from poker.services.league.ledger_files.times import read_times
from poker.services.money.spreadsheets import unguarded
from poker.text.refusal import Refusal

__all__ = ["MOST_BYTES", "MOST_ROWS", "read"]

MOST_BYTES = 200_000
LONGEST_TEXT = 200  # of a name or an id

# How a zip begins (.xlsx, .ods, .numbers), and an .xls.
_WORKBOOKS = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
# Poker Now's ids can begin with a minus, and a spreadsheet then saves them as its error.
_SPOILED_ID = "#"


def read(data: bytes) -> LedgerFile:
    sheet = read_sheet(_text(data))
    if not sheet.rows:
        raise Refusal("ledger_no_sittings")
    amounts = read_amounts(sheet)
    times = read_times([row[column] for row in sheet.rows for column in (Column.START, Column.END)])
    sittings = tuple(
        Sitting(
            row[Column.NAME].row,
            _name(row[Column.NAME]),
            _player_id(row[Column.ID]),
            times.get(row[Column.START]),
            times.get(row[Column.END]),
            *own,
        )
        for row, own in zip(sheet.rows, amounts, strict=True)
    )
    unit = Unit.WHOLE if any(amount % 1 for own in amounts for amount in own) else sheet.unit
    _check_balance(sittings, unit)
    if not times:
        raise Refusal("ledger_no_date", row=sittings[0].row)
    return LedgerFile(sittings, min(times.values()), unit)


def _check_balance(sittings: tuple[Sitting, ...], unit: Unit | None) -> None:
    if not (net := sum(each.net for each in sittings)):
        return
    first, last, total = sittings[0].row, sittings[-1].row, written(net)
    if unit is Unit.WHOLE:
        raise Refusal("ledger_unbalanced", first=first, last=last, total=total)
    whole = f"{net / 100:.2f}".replace("-", "−")
    raise Refusal("ledger_unbalanced_in_cents", first=first, last=last, total=total, whole=whole)


def _text(data: bytes) -> str:
    if data.startswith(_WORKBOOKS):
        raise Refusal("ledger_is_a_workbook")
    if len(data) > MOST_BYTES:
        raise Refusal("ledger_too_large", most=MOST_BYTES // 1000)
    try:
        text, _ = webencodings.decode(data, "utf-8", errors="strict")
    except UnicodeDecodeError as error:
        raise Refusal(
            "ledger_not_utf8", row=error.object.count(b"\n", 0, error.start) + 1
        ) from None
    if not text.strip():
        raise Refusal("ledger_empty")
    return text


def _name(cell: Cell) -> str:
    if not (name := _plain(cell)):
        raise Refusal("ledger_no_name", row=cell.row)
    return name


def _player_id(cell: Cell) -> str:
    return "" if cell.text.startswith(_SPOILED_ID) else _plain(cell)


def _plain(cell: Cell) -> str:
    if len(cell.text) > LONGEST_TEXT:
        raise Refusal("ledger_text_too_long", row=cell.row, value=cell.quoted, most=LONGEST_TEXT)
    text = unicodedata.normalize("NFC", unguarded(cell.text))
    return " ".join("".join(" " if unicodedata.category(c) == "Cc" else c for c in text).split())
