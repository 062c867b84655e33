"""A ledger's amounts. Whether a point or a comma marks decimals is decided for the whole file."""

import re
from decimal import Decimal
from typing import NamedTuple

import regex

from poker.rules.numbers import tidy
from poker.services.league.ledger_files.currencies import SIGN
from poker.services.league.ledger_files.sheet import AMOUNTS, Cell, Column, Row, Sheet
from poker.text.refusal import Refusal

LARGEST = 10**10
_LONGEST = 40
_HUNDREDTH = Decimal("0.01")
_FLOAT_ERROR = Decimal("0.000001")  # a spreadsheet's sums can end as 12.499999999999998

_DASH = regex.compile(r"[\p{Dash_Punctuation}\N{MINUS SIGN}]")
_NEGATIVE = re.compile(r"-(.+)|(.+)-|\((.+)\)")
_NUMBERS = {
    mark: re.compile(
        rf"(?=.?[0-9])(?P<whole>[0-9]*|[1-9][0-9]{{0,2}}(?:[{group}' ][0-9]{{2,3}})*"
        rf"[{group}' ][0-9]{{3}})(?:[{mark}](?P<fraction>[0-9]*))?"
        r"(?P<exponent>e[-+]?[0-9]{1,2})?"
    )
    for mark, group in (".,", ",.")
}


class Amounts(NamedTuple):
    buy_in: Decimal
    buy_out: Decimal
    stack: Decimal
    net: Decimal


_Reading = dict[str, Decimal]  # of the cells that are numbers, given one decimal mark


def read_amounts(sheet: Sheet) -> list[Amounts]:
    """For each row. Every net agrees with the amounts beside it."""
    cells = [row[column] for row in sheet.rows for column in AMOUNTS]
    texts = {cell.text for cell in cells}
    point, comma = _reading(texts, "."), _reading(texts, ",")
    for cell in cells:
        if cell.text not in point and cell.text not in comma:
            raise Refusal("ledger_not_an_amount", row=cell.row, value=cell.quoted)
    numbers = _likelier(sheet, cells, point, comma)
    return [_checked(row, _of_row(row, numbers)) for row in sheet.rows]


def _reading(texts: set[str], mark: str) -> _Reading:
    return {text: number for text in texts if (number := read_amount(text, mark)) is not None}


def read_amount(text: str, mark: str) -> Decimal | None:
    if len(text) > _LONGEST:
        return None
    text = SIGN.sub("", _DASH.sub("-", tidy(text))).strip().removeprefix("'")
    if text in ("", "-"):  # accountants write zero as a dash
        return Decimal(0)
    negative = _NEGATIVE.fullmatch(text)
    digits = "".join(negative.groups("")) if negative else text.removeprefix("+")
    if not (parts := _NUMBERS[mark].fullmatch(digits.strip())):
        return None
    whole, fraction, exponent = parts.groups("")
    if exponent and not whole.isdigit():
        return None
    size = Decimal(f"0{re.sub('[^0-9]', '', whole)}.{fraction}{exponent}")
    return -size if negative else size


def _likelier(sheet: Sheet, cells: list[Cell], point: _Reading, comma: _Reading) -> _Reading:
    """The two differ only over such as 1.234, which the rest of the file may explain."""
    by_point, by_comma = comma | point, point | comma
    in_doubt = [cell for cell in cells if by_point[cell.text] != by_comma[cell.text]]
    if not in_doubt or point.keys() > comma.keys():
        return by_point
    if comma.keys() > point.keys():
        return by_comma
    if _faults(sheet, by_point) != _faults(sheet, by_comma):  # beside a 500, only one adds up
        return min(by_point, by_comma, key=lambda numbers: _faults(sheet, numbers))
    if sheet.separator == "," and not any("." in cell.text for cell in in_doubt):
        return by_point  # where commas separate cells, 1,234 is over a thousand
    raise Refusal("ledger_ambiguous_amount", row=in_doubt[0].row, value=in_doubt[0].quoted)


def _faults(sheet: Sheet, numbers: _Reading) -> int:
    rows = [_of_row(row, numbers) for row in sheet.rows]
    disagreeing = sum(row[Column.NET] not in _possible_nets(row) for row in rows)
    return disagreeing + bool(sum(row[Column.NET] for row in rows))


def _of_row(row: Row, numbers: _Reading) -> dict[Column, Decimal]:
    return {column: numbers[row[column].text] for column in AMOUNTS}


def _possible_nets(amounts: dict[Column, Decimal]) -> tuple[Decimal, Decimal]:
    """Poker Now does not say whether chips in escrow are part of the stack, so either will do."""
    net = amounts[Column.BUY_OUT] + amounts[Column.STACK] - amounts[Column.BUY_IN]
    return net, net + amounts[Column.ESCROW]


def _checked(row: Row, given: dict[Column, Decimal]) -> Amounts:
    amounts = {column: to_hundredths(row[column], given[column]) for column in AMOUNTS}
    buy_in, buy_out, net = amounts[Column.BUY_IN], amounts[Column.BUY_OUT], amounts[Column.NET]
    for column in (Column.BUY_IN, Column.BUY_OUT, Column.STACK):
        if amounts[column] < 0:
            raise Refusal("ledger_negative", row=row[column].row, column=column)
    if net not in (possible := _possible_nets(amounts)):
        number = row[Column.NET].row
        raise Refusal("ledger_wrong_net", row=number, net=written(net), right=written(possible[0]))
    return Amounts(buy_in, buy_out, net + buy_in - buy_out, net)


def to_hundredths(cell: Cell, amount: Decimal) -> Decimal:
    if abs(amount) > LARGEST:
        raise Refusal("ledger_amount_too_large", row=cell.row, value=cell.quoted, most=LARGEST)
    rounded = amount.quantize(_HUNDREDTH)
    if abs(amount - rounded) > _FLOAT_ERROR:
        raise Refusal("ledger_too_many_decimals", row=cell.row, value=cell.quoted)
    return rounded


def written(amount: Decimal) -> str:
    """For a message, in the file's own unit."""
    return f"{amount:.2f}".removesuffix(".00").replace("-", "−")
