"""A ledger file's bytes as one night, or a refusal that names the row, the cause and the cure."""

import unicodedata
from collections import defaultdict
from datetime import timedelta
from decimal import Decimal

import regex
import webencodings

from poker.services.league.ledger_files import currencies
from poker.services.league.ledger_files.amounts import read_amounts, written
from poker.services.league.ledger_files.ledger_file import FileSitting, FileUnit, LedgerFile
from poker.services.league.ledger_files.sheet import MOST_ROWS, Cell, Column, read_sheet
from poker.services.league.ledger_files.times import read_times
from poker.services.money.spreadsheets import unguarded
from poker.text.refusal import Refusal

__all__ = ["MOST_BYTES", "MOST_ROWS", "read"]

MOST_BYTES = 200_000
LONGEST_TEXT = 200  # of a name or an id
_BETWEEN_NIGHTS = timedelta(hours=12)

# How a zip begins (.xlsx, .ods, .numbers), and an .xls.
WORKBOOKS = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
# Poker Now's ids can begin with a minus, and a spreadsheet then saves them as its error.
_SPOILED_ID = "#"
_CONTROL = regex.compile(r"[\p{Control}\p{Bidi_Control}]")


def read(data: bytes) -> LedgerFile:
    sheet = read_sheet(_text(data))
    if not sheet.rows:
        raise Refusal("ledger_no_sittings")
    amounts = read_amounts(sheet)
    times = read_times([row[column] for row in sheet.rows for column in (Column.START, Column.END)])
    sittings = tuple(
        FileSitting(
            row[Column.NAME].row,
            _name(row[Column.NAME]),
            _player_id(row[Column.ID]),
            times.get(row[Column.START]),
            times.get(row[Column.END]),
            *own,
        )
        for row, own in zip(sheet.rows, amounts, strict=True)
    )
    if _is_their_total(sittings[-1], sittings[:-1]):
        sittings = sittings[:-1]
    currency = currencies.shown_currency(sheet)
    has_fractions = any(amount % 1 for own in amounts for amount in own)
    unit = FileUnit.WHOLE if has_fractions else currencies.shown_unit(sheet, currency)
    _check_balance(sittings, unit)
    _check_is_one_night(sittings)
    if not times:
        raise Refusal("ledger_no_date", row=sittings[0].row)
    return LedgerFile(sittings, min(times.values()), unit, currency)


def _check_balance(sittings: tuple[FileSitting, ...], unit: FileUnit | None) -> None:
    if not (net := sum(each.net for each in sittings)):
        return
    first, last, total = sittings[0].row, sittings[-1].row, written(net)
    if unit is FileUnit.WHOLE:
        raise Refusal("ledger_unbalanced", first=first, last=last, total=total)
    whole = f"{net / 100:.2f}".replace("-", "−")
    raise Refusal("ledger_unbalanced_in_cents", first=first, last=last, total=total, whole=whole)


def _is_their_total(last: FileSitting, others: tuple[FileSitting, ...]) -> bool:
    """Whatever it is called, in whatever language."""
    is_nobody = not (last.player_id or last.started_at or last.net) and len(others) > 1
    return is_nobody and last.buy_in == sum(each.buy_in for each in others)


def _check_is_one_night(sittings: tuple[FileSitting, ...]) -> None:
    """Ledgers that are pasted together balance too, and would hide from a later import."""
    rows: defaultdict[FileSitting, list[int]] = defaultdict(list)
    for each in sittings:
        rows[each._replace(row=0)].append(each.row)
    if min(map(len, rows.values())) > 1:
        first, again, *_ = next(iter(rows.values()))
        raise Refusal("ledger_repeated", row=again, first=first)
    net, until = Decimal(0), None
    # Whoever won or lost nothing may only have tried a seat, days before or after.
    played = ((each.started_at, each) for each in sittings if each.started_at and each.net)
    for start, each in sorted(played):
        if until and not net and start - until >= _BETWEEN_NIGHTS:
            raise Refusal("ledger_several_nights", row=each.row)
        net, until = net + each.net, max(until or start, each.ended_at or start)


def _text(data: bytes) -> str:
    if data.startswith(WORKBOOKS):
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
    return " ".join(_CONTROL.sub(" ", text).split())
