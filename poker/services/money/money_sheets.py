"""The columns and rows of the CSV files: a player's own, and the whole site's."""

from collections.abc import Sequence
from datetime import UTC, date, datetime, time
from typing import Any, NamedTuple

from sqlalchemy import (
    ColumnElement,
    Connection,
    Integer,
    Select,
    SQLColumnExpression,
    case,
    cast,
    func,
    select,
)
from sqlalchemy.orm import aliased

from poker.services.money import ledger, statement
from poker.services.money.ledger import Holder
from poker.services.money.spreadsheets import Line, Sheet, decimal
from poker.services.money.statement import RakedHand
from poker.services.tournaments.summaries import PLACE_WON
from poker.store.models import AccountRow, HandRow, TableRow, TransferRow, UserRow, VoidRow
from poker.store.models.tournaments import EntryRow, TournamentRow

_RAKE = ("Hand", "Time (UTC)", "Table", "Pot", "Rake", "Void")


class Days(NamedTuple):
    """In UTC, with both ends included."""

    first: date | None = None
    last: date | None = None

    def contain(self, moment: SQLColumnExpression[Any]) -> ColumnElement[bool]:
        begin = datetime.combine(self.first or date.min, time.min, UTC)
        return moment.between(begin, datetime.combine(self.last or date.max, time.max, UTC))

    @property
    def suffix(self) -> str:
        ends = {"from": self.first, "to": self.last}
        return "".join(f"-{word}-{day}" for word, day in ends.items() if day)


class _Slices:
    """The wanted rows of a query in the order of their ids, with no row passed over twice."""

    def __init__(
        self,
        query: Select[*tuple[Any, ...]],
        id: SQLColumnExpression[int],
        wanted: ColumnElement[bool],
    ) -> None:
        self._query, self._id, self._wanted = query, id, wanted
        self._ends: Sequence[int | None] = ()

    def read(self, connection: Connection, after: int, most: int) -> Sequence[Any]:
        id = self._id
        if not self._ends:
            ends = self._query.with_only_columns(func.min(id), func.max(id))
            self._ends = connection.execute(ends.where(self._wanted)).one()
        first, last = self._ends
        if first is None:
            return ()
        # By an index on the date, SQLite would find and sort every row again for each slice.
        # It uses none for a condition that is within a function.
        is_wanted = func.coalesce(self._wanted, False)
        within = self._query.where(id > max(after, first - 1), id <= last, is_wanted)
        return connection.execute(within.order_by(id).limit(most)).all()


def own_transactions(user_id: int) -> Sheet:
    def read(connection: Connection, after: int, most: int) -> list[Line]:
        return [
            Line(
                each.id,
                (
                    *(each.at, each.text, each.table_name, each.hand),
                    *map(decimal, (each.change, each.balance, each.change_in_held or None)),
                    each.note,
                ),
            )
            for each in statement.transactions_after(connection, user_id, after, most)
        ]

    headings = "Transfer", "Time (UTC)", "Kind", "Table", "Hand", "Amount", "Balance", "Held"
    return Sheet("transactions", (*headings, "Note"), read)


def own_rake(user_id: int) -> Sheet:
    def read(connection: Connection, after: int, most: int) -> list[Line]:
        return list(map(_rake_line, statement.raked_hands_after(connection, user_id, after, most)))

    return Sheet("rake", _RAKE, read)


def site_transactions(days: Days) -> Sheet:
    row, source, target = TransferRow, aliased(AccountRow), aliased(AccountRow)
    query = (
        select(row.id, row.created_at, row.kind, _title(source), _title(target), row.amount)
        .add_columns(row.hand_number, row.note)
        .join(source, source.id == row.source_id)
        .join(target, target.id == row.target_id)
    )
    slices = _Slices(
        query, row.id, days.contain(row.created_at) & (source.book == ledger.SITE_BOOK)
    )

    def read(connection: Connection, after: int, most: int) -> list[Line]:
        rows = slices.read(connection, after, most)
        return [
            Line(id, (at, ledger.Kind(kind).text, giver, taker, decimal(amount), hand, note))
            for id, at, kind, giver, taker, amount, hand, note in rows
        ]

    headings = "Transfer", "Time (UTC)", "Kind", "From", "To", "Amount", "Hand", "Note"
    return Sheet(f"all-transactions{days.suffix}", headings, read)


def site_rake(days: Days) -> Sheet:
    """By when each hand ended, which is when the ledger took its rake."""
    query = (
        select(HandRow.number, HandRow.ended_at, TableRow.name, HandRow.pot, HandRow.rake)
        .add_columns(VoidRow.hand_number.is_not(None), statement.HAND_CURRENCY)
        .select_from(HandRow)
        .join(TableRow)
        .outerjoin(VoidRow)
    )
    slices = _Slices(query, HandRow.number, (HandRow.rake > 0) & days.contain(HandRow.ended_at))

    def read(connection: Connection, after: int, most: int) -> list[Line]:
        rows = slices.read(connection, after, most)
        return [_rake_line(RakedHand._make(row)) for row in rows]

    return Sheet(f"all-rake{days.suffix}", _RAKE, read)


def site_entries(days: Days) -> Sheet:
    """Of the house's tournaments, by when each was made."""
    row, event = EntryRow, TournamentRow
    query = (
        select(row.id, row.entered_at, event.id, event.name, UserRow.name)
        .add_columns(row.cost - row.fee, row.fee, row.prize, PLACE_WON, row.is_refunded)
        .add_columns(row.extras, row.bounties)
        .join_from(row, event)
        .join(UserRow, UserRow.id == row.user_id)
    )
    slices = _Slices(query, row.id, event.game_id.is_(None) & days.contain(row.entered_at))

    def read(connection: Connection, after: int, most: int) -> list[Line]:
        return [_entry_line(*row) for row in slices.read(connection, after, most)]

    headings = "Entry", "Time (UTC)", "Tournament", "Name", "Player", "Buy-in", "Fee", "Prize"
    more = "Place", "Refunded", "Rebuys and add-on", "Bounties"
    return Sheet(f"all-entries{days.suffix}", (*headings, *more), read)


def _entry_line(id: int, *cells: Any) -> Line:
    *about, buy_in, fee, prize, place, is_refunded, extras, bounties = cells
    result = *map(decimal, (buy_in, fee, prize)), place, "yes" if is_refunded else "no"
    return Line(id, (*about, *result, decimal(extras), decimal(bounties)))


def _rake_line(hand: RakedHand) -> Line:
    figures = decimal(hand.pot), decimal(hand.rake)
    return Line(hand.id, (hand.at, hand.table_name, *figures, "yes" if hand.is_void else "no"))


def _title(account: type[AccountRow]) -> ColumnElement[str]:
    """`player Ada`, `held Ada`, `table nl10`, `pool 7`, `house` or `cashier`."""
    name = select(UserRow.name).where(UserRow.id == cast(account.owner, Integer))
    is_a_players = account.kind.in_((Holder.PLAYER, Holder.HELD))
    return case(
        (is_a_players, account.kind + " " + name.scalar_subquery()),
        (account.owner != "", account.kind + " " + account.owner),
        else_=account.kind,
    )
