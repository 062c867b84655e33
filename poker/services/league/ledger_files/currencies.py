"""What a ledger says of its own unit and currency. Most say nothing."""

import regex

from poker.rules.numbers import tidy
from poker.rules.units import PLAIN_CHIPS, Unit
from poker.services.league.ledger_files.ledger_file import FileUnit
from poker.services.league.ledger_files.sheet import AMOUNTS, Cell, Column, Sheet, letters
from poker.text.refusal import Refusal

SIGN = regex.compile(r"(?:\b[a-z]{1,2})?\p{Currency_Symbol}|\b(?:usd|eur|gbp|chf|cad|aud)\b")
_USUAL_SIGNS = {"USD": "$", "US$": "$", "EUR": "€", "GBP": "£"}
_DOLLARS = "$", "CAD", "AUD", "NZD"


def shown_currency(sheet: Sheet) -> Unit | None:
    cells = (row[column] for row in sheet.rows for column in AMOUNTS)
    first_with: dict[str, Cell] = {}
    for cell in cells:
        if symbol := symbol_in(cell.text):
            first_with.setdefault(symbol, cell)
    if len(first_with) > 1:
        one, other, *_ = first_with.values()
        raise Refusal(
            "ledger_two_currencies",
            row=other.row,
            value=other.quoted,
            first=one.row,
            earlier=one.quoted,
        )
    heading = sheet.headings[Column.NET]
    if symbol := symbol_in(heading) or next(iter(first_with), None):
        return Unit(symbol)
    return PLAIN_CHIPS if "chips" in heading.lower() else None


def shown_unit(sheet: Sheet, currency: Unit | None) -> FileUnit | None:
    """$20 is no count of cents, though 20.00 may be one that a spreadsheet has formatted."""
    if "cents" in sheet.headings[Column.NET].lower():
        return FileUnit.CENTS
    is_ours_for_excel = letters(sheet.headings[Column.BUY_IN]) == "boughtin"
    return FileUnit.WHOLE if currency or is_ours_for_excel else None


def can_mean(shown: Unit, chosen: Unit) -> bool:
    """`€` is `EUR`, and a bare `$` is any dollar."""
    symbol = _usual(chosen.symbol)
    return symbol == shown.symbol or (shown.symbol == "$" and symbol.endswith(_DOLLARS))


def symbol_in(text: str) -> str | None:
    found = SIGN.search(tidy(text))
    return _usual(found[0]) if found and "¢" not in found[0] else None


def _usual(sign: str) -> str:
    return _USUAL_SIGNS.get(sign.upper(), sign.upper())
