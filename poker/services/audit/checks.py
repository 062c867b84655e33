"""Checking that the books balance. Each check works its figures out afresh from the rows."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from sqlalchemy import Connection, Select, case, func, select
from sqlalchemy.exc import NoResultFound

from poker.history.record import read_unit
from poker.rules.units import Unit
from poker.services.audit.activity_checks import check_daily_totals
from poker.services.audit.cashier_checks import check_debts, check_requests
from poker.services.audit.tournament_checks import check_tournaments
from poker.services.clock import Clock
from poker.services.money import ledger
from poker.services.staff import site_settings
from poker.services.tables import stored_tables
from poker.store.models import (
    AccountRow,
    HandRow,
    ResultRow,
    SittingRow,
    TableRow,
    TransferRow,
    UserRow,
    VoidRow,
)
from poker.store.models.tournaments import PAID, WON, EntryRow, TournamentRow
from poker.table.settings import Kind
from poker.text.refusal import Refusal


class Report(NamedTuple):
    faults: list[str]
    accounts: int
    transfers: int
    tables: int
    hands: int


def audit(connection: Connection) -> Report:
    """`connection` is one transaction, so a running site cannot move between the checks."""
    faults = []
    for check in (
        _links,
        _balances,
        _tables,
        _games,
        _hands,
        _voids,
        check_requests,
        check_debts,
        check_tournaments,
        check_daily_totals,
    ):
        try:
            for fault in check(connection):
                faults.append(fault)
        except (KeyError, NoResultFound, Refusal, TypeError, ValueError) as error:
            faults.append(f"A row is too damaged for the checks to finish: {error}.")
    counts = (
        connection.execute(select(func.count()).select_from(rows)).scalar_one()
        for rows in (AccountRow, TransferRow, TableRow, HandRow)
    )
    return Report(faults, *counts)


def _links(connection: Connection) -> Iterator[str]:
    """No row that another refers to has gone, which would hide it from the other checks."""
    broken = connection.exec_driver_sql("PRAGMA foreign_key_check")
    for (child, parent), rows in Counter((row[0], row[2]) for row in broken).items():
        yield f"Rows of {child} refer to {parent} that are missing: {rows}."


def _balances(connection: Connection) -> Iterator[str]:
    """Every balance equals its transfers, now and as each transfer recorded it."""
    totals: Counter[int] = Counter()
    first_wrong: dict[int, int] = {}
    for transfer in connection.execute(select(TransferRow).order_by(TransferRow.id)):
        for account_id, change, recorded in (
            (transfer.source_id, -transfer.amount, transfer.source_balance),
            (transfer.target_id, transfer.amount, transfer.target_balance),
        ):
            totals[account_id] += change
            if totals[account_id] != recorded:
                first_wrong.setdefault(account_id, transfer.id)

    names = {str(row.id): row.name for row in connection.execute(select(UserRow.id, UserRow.name))}
    for account in connection.execute(select(AccountRow)):
        is_player = account.kind in (
            ledger.Holder.PLAYER,
            ledger.Holder.HELD,
            ledger.Holder.CASHIER,
        )
        owner = names.get(account.owner, account.owner) if is_player else account.owner
        title = f"{account.kind.capitalize()} {owner}".strip()
        total = totals[account.id]
        if account.balance != total:
            money = ledger.currency_of(connection, account.book).write
            yield (
                f"{title} has a balance of {money(account.balance)}, "
                f"but its transfers add up to {money(total)}."
            )
        if account.id in first_wrong:
            yield (
                f"{title}: transfer {first_wrong[account.id]} records a balance "
                "that the transfers up to it do not give."
            )


def _tables(connection: Connection) -> Iterator[str]:
    """Each table's account equals its stacks, bets and waiting top-ups."""
    now = Clock().instant()
    for settings in stored_tables.all_settings(connection, TableRow.kind != Kind.TOURNAMENT):
        try:
            held = ledger.holding(connection, ledger.table_account(settings)).balance
            table = stored_tables.load_seated(connection, settings, now)
            table = stored_tables.resume_hand(connection, table, now.seconds)
        except Exception as error:  # damaged rows can fail in any way, and each is a finding
            yield f"Table {settings.id} cannot be rebuilt: {error}."
            continue
        stacks = sum(map(table.stack_behind, table.seats.values()))
        bets = table.play.hand.pot if table.play else 0
        top_ups = sum(seat.top_up for seat in table.seats.values())
        if held != stacks + bets + top_ups:
            money = settings.unit.write
            yield (
                f"Table {settings.id} has {money(held)} in its account, but {money(stacks)} in "
                f"stacks, {money(bets)} in bets and {money(top_ups)} in waiting top-ups."
            )


def _games(connection: Connection) -> Iterator[str]:
    """The ledger that a home game's players see says what its book says."""
    lines = (
        select(
            TableRow.game_id, SittingRow.user_id, func.sum(SittingRow.taken - SittingRow.brought)
        )
        .join_from(SittingRow, TableRow)
        .where(SittingRow.night.is_not(None))
        .group_by(TableRow.game_id, SittingRow.user_id)
    )
    entries = (
        select(TournamentRow.game_id, EntryRow.user_id, WON - PAID)
        .join(EntryRow)
        .where(TournamentRow.game_id.is_not(None), ~EntryRow.is_refunded)
    )
    shown: Counter[ledger.Account] = Counter()
    for game_id, user_id, net in connection.execute(lines.union_all(entries)):
        shown[ledger.pocket(user_id, ledger.game_book(str(game_id)))] += net
    pockets = select(AccountRow).filter_by(kind=ledger.Holder.CASHIER)
    for row in connection.execute(pockets.where(AccountRow.book != ledger.SITE_BOOK)):
        shown[ledger.pocket(int(row.owner), row.book)] -= row.balance
    for account, difference in shown.items():
        if difference:
            money = ledger.currency_of(connection, account.book).write
            whose = f"user {account.owner} in {account.book}"
            yield f"The ledger's net for {whose} is {money(difference)} from its transfers."


def _voids(connection: Connection) -> Iterator[str]:
    """For a voided hand the house paid out exactly what it got back, and the hand's rake."""
    money = site_settings.currency(connection).write
    house = select(AccountRow.id).filter_by(**ledger.HOUSE._asdict()).scalar_subquery()
    kept = func.sum(case((TransferRow.target_id == house, 1), else_=-1) * TransferRow.amount)
    query = (
        select(HandRow.number, HandRow.rake, kept)
        .join(TransferRow)
        .where(TransferRow.kind == ledger.Kind.VOID)
        .group_by(HandRow.number)
    )
    for number, rake, net in connection.execute(query):
        if net + (rake or 0):
            yield f"Voiding hand {number} left the house with {money(net + (rake or 0))} of it."


def _void_of(hand: int) -> Select[int]:
    return select(VoidRow.hand_number).filter_by(hand_number=hand)


def _unit_of(connection: Connection, hand: int) -> Unit:
    return read_unit(connection.execute(select(HandRow.record).filter_by(number=hand)).scalar_one())


def _hands(connection: Connection) -> Iterator[str]:
    """Each hand's changes and rake sum to zero, and the house got exactly that rake."""
    results = (
        select(
            ResultRow.hand_number,
            func.sum(ResultRow.change).label("change"),
            func.sum(ResultRow.rake).label("charged"),
        )
        .group_by(ResultRow.hand_number)
        .subquery()
    )
    house = (
        select(TransferRow.hand_number, func.sum(TransferRow.amount).label("got"))
        .filter_by(kind=ledger.Kind.RAKE)
        .group_by(TransferRow.hand_number)
        .subquery()
    )
    figures = HandRow.rake, results.c.change, results.c.charged, house.c.got
    query = (
        select(HandRow.number, HandRow.ended_at, *figures)
        .outerjoin(results, results.c.hand_number == HandRow.number)
        .outerjoin(house, house.c.hand_number == HandRow.number)
    )
    for hand in connection.execute(query):
        rake, change, charged, got = (figure or 0 for figure in hand[2:])
        if hand.ended_at and hand.change is None and not connection.scalar(_void_of(hand.number)):
            yield f"Hand {hand.number} has ended, but has no results."
        if change + rake:
            money = _unit_of(connection, hand.number).write
            yield (
                f"Hand {hand.number}: its players' changes of {money(change)} and its rake of "
                f"{money(rake)} do not sum to zero."
            )
        if not rake == charged == got:
            money = _unit_of(connection, hand.number).write
            yield (
                f"Hand {hand.number} has a rake of {money(rake)}, but its winners paid "
                f"{money(charged)} and the house got {money(got)}."
            )
