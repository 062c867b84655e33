"""The members in a file, and what is wrong with each bad row. It asks nothing of the site."""

from decimal import Decimal
from typing import NamedTuple

from poker.rules.money import Cents
from poker.rules.units import Unit
from poker.services.accounts import emails, usernames
from poker.services.league.ledger_files import currencies
from poker.services.league.ledger_files.amounts import read_amount, to_hundredths
from poker.services.league.ledger_files.sheet import TOTAL, Cell
from poker.services.members.member_sheet import Column, Row, Sheet, read_sheet
from poker.services.members.slices import paced
from poker.services.money.cashier import LARGEST
from poker.text.message import Message
from poker.text.refusal import Refusal


class Member(NamedTuple):
    row: int
    name: str
    folded_name: str
    skeleton: str
    address: str | None
    digest: str | None
    opening_balance: Cents | None  # None if the cell is empty


class Fault(NamedTuple):
    row: int
    text: Message


class MemberFile(NamedTuple):
    members: list[Member]  # of the good rows
    faults: list[Fault]
    headings: dict[Column, str]
    ignored: list[str]


def read(data: bytes, currency: Unit) -> MemberFile:
    """Refused if it is no list of members at all."""
    sheet = read_sheet(data)
    balances = _Balances(sheet, currency)
    members: list[Member] = []
    faults: list[Fault] = []
    by_name: dict[str, Member] = {}
    by_look: dict[str, Member] = {}
    for row in paced(sheet.rows):
        try:
            if row.has_extra_cells:
                raise Refusal("ledger_extra_cells", row=row.number)
            if _is_a_total(row, balances, members if row is sheet.rows[-1] else []):
                continue
            member = _member(row, balances)
            if first := by_name.get(member.folded_name):
                raise Refusal("member_twice", row=row.number, name=member.name, first=first.row)
            if first := by_look.get(member.skeleton):
                raise Refusal(
                    "member_like_a_row",
                    row=row.number,
                    name=member.name,
                    first=first.row,
                    other=first.name,
                )
        except Refusal as refusal:
            faults.append(Fault(row.number, refusal.message))
        else:
            members.append(member)
            by_name[member.folded_name] = by_look[member.skeleton] = member
    return MemberFile(members, faults, sheet.headings, sheet.ignored)


class _Balances:
    """Whether a point or a comma marks decimals is decided for the whole file, as in a ledger."""

    def __init__(self, sheet: Sheet, currency: Unit) -> None:
        self._currency, self._separator = currency, sheet.separator
        self._heading = sheet.headings.get(Column.BALANCE, "")
        self._readings = {
            text: {mark: x for mark in ".," if (x := read_amount(text, mark)) is not None}
            for text in paced({row.balance.text for row in sheet.rows})
        }
        self._marks_shown = {x for each in self._readings.values() if len(each) == 1 for x in each}

    def of(self, cell: Cell) -> Cents | None:
        if not cell.text:
            return None
        amount = self._amount(cell)
        symbol = currencies.symbol_in(cell.text) or currencies.symbol_in(self._heading)
        if symbol and not currencies.can_mean(Unit(symbol), self._currency):
            own = self._currency.symbol
            raise Refusal("member_other_currency", row=cell.row, symbol=symbol, own=own)
        is_in_cents = "cents" in self._heading.lower() or "¢" in cell.text
        return int(100 * to_hundredths(cell, amount / 100 if is_in_cents else amount))

    def checked(self, cell: Cell) -> Cents | None:
        if (cents := self.of(cell)) is not None and not 0 <= cents <= LARGEST:
            least, most = map(self._currency.amount, (0, LARGEST))
            raise Refusal(
                "member_balance_range", row=cell.row, value=cell.quoted, least=least, most=most
            )
        return cents

    def _amount(self, cell: Cell) -> Decimal:
        if not (readings := self._readings[cell.text]):
            raise Refusal("ledger_not_an_amount", row=cell.row, value=cell.quoted)
        if len(amounts := set(readings.values())) == 1:
            return amounts.pop()
        if len(self._marks_shown) == 1:
            return readings[min(self._marks_shown)]
        if self._separator == "," and "." not in cell.text:
            return readings["."]  # where commas separate cells, 1,234 is over a thousand
        raise Refusal("ledger_ambiguous_amount", row=cell.row, value=cell.quoted)


def _is_a_total(row: Row, balances: _Balances, above: list[Member]) -> bool:
    """Taken for a member it would double the money, and a member taken for it would be lost."""
    if row.email.text or not row.balance.text:
        return False
    is_called_so = bool(TOTAL.fullmatch(row.name.text))
    amounts = [each.opening_balance for each in above if each.opening_balance]
    adds_up = bool(amounts) and sum(amounts) == balances.of(row.balance)
    if is_called_so and adds_up:
        return True
    if (is_called_so and row.name.text) or (adds_up and len(amounts) > 1):
        raise Refusal("member_or_total", row=row.number, name=row.name.quoted)
    return False


def _member(row: Row, balances: _Balances) -> Member:
    if not row.name.text:
        raise Refusal("member_no_name", row=row.number)
    if len(row.name.text.split(maxsplit=1)) > 1:
        raise Refusal("member_name_has_space", row=row.number, name=row.name.quoted)
    cell = row.name
    try:
        usernames.check(cell.text)
        if (cell := row.email).text:
            emails.check(cell.text)
    except Refusal as why:
        raise Refusal(
            "member_bad_cell", row=row.number, value=cell.quoted, why=why.message
        ) from None
    address = row.email.text or None
    return Member(
        row.number,
        **usernames.columns(row.name.text),
        address=address,
        digest=address and emails.digest_of(address),
        opening_balance=balances.checked(row.balance),
    )
