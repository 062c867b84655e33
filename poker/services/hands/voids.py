"""Calling a hand off. Nothing is erased: a finished hand is undone by new transfers."""

from datetime import datetime
from itertools import permutations
from typing import NamedTuple

from sqlalchemy import Connection, Select, delete, func, insert, select, update

from poker.rules.money import Cents
from poker.rules.units import Unit
from poker.services.messages import inbox
from poker.services.money import debts, ledger, sittings
from poker.services.money.ledger import HOUSE, Kind, Transfer, player_account
from poker.services.staff import site_settings, staff_log
from poker.services.staff.roles import check_may_act_on
from poker.services.tables import salvage, seats, stored_tables
from poker.store.models import (
    ActionRow,
    DepartureRow,
    HandRow,
    ResultRow,
    SeatRow,
    TransferRow,
    UserRow,
    VoidRow,
    WaiterRow,
)
from poker.store.models.tournaments import TournamentRow
from poker.table.facts import CashedOut
from poker.table.reasons import Reason
from poker.table.seat import Person
from poker.table.settings import Settings
from poker.text.message import Message, Text, sentences
from poker.text.refusal import Refusal


class Repayment(NamedTuple):
    person: Person
    due: Cents  # to their balance; below zero for a winner
    paid: Cents  # as much of that as there is money for. The rest is a debt.


class Undoing(NamedTuple):
    repayments: list[Repayment]
    rake: Cents  # which the house gives back
    shortfall: Cents


def plan(connection: Connection, number: int) -> Undoing:
    """What voiding a finished hand would move now. Losers share a shortfall in proportion."""
    hand = connection.execute(
        select(HandRow.ended_at, HandRow.rake, HandRow.record).filter_by(number=number)
    ).first()
    if hand is None or hand.ended_at is None:
        raise Refusal("no_finished_hand", number=number)
    if connection.scalar(select(VoidRow.hand_number).filter_by(hand_number=number)):
        raise Refusal("void_already", number=number)
    if "kind" in hand.record["table"]:
        raise Refusal("void_house_only")
    ids = [player["id"] for player in hand.record["players"]]
    query = select(UserRow.id, UserRow.name, ResultRow.change).join(ResultRow)
    query = query.where(ResultRow.user_id.in_(ids), ResultRow.hand_number == number)
    dues = {Person(id, name): -change for id, name, change in connection.execute(query)}

    paid = {
        person: max(due, -ledger.holding(connection, player_account(person.id)).balance)
        for person, due in dues.items()
        if due < 0
    }
    owed = sum(due for due in dues.values() if due > 0)
    money = hand.rake - sum(paid.values())
    shortfall = owed - money
    for person, due in dues.items():
        if due > 0:
            paid[person] = money * due // owed  # the last takes whatever rounding left
            money, owed = money - paid[person], owed - due
    repayments = [Repayment(person, due, paid.get(person, 0)) for person, due in dues.items()]
    return Undoing(repayments, hand.rake, shortfall)


def that_moved_money() -> Select[int, Text, datetime]:
    """Not those of hands in play, nor of play money's hands on a site that now has real money."""
    paid = select(TransferRow.hand_number).filter_by(kind=Kind.VOID)
    void = select(VoidRow.hand_number, VoidRow.reason, VoidRow.voided_at)
    return void.where(VoidRow.hand_number.in_(paid) | (VoidRow.shortfall > 0))


def void_finished(
    connection: Connection, number: int, reason: Text, staff_id: int, at: datetime
) -> Undoing:
    """Between balances. What a winner's lacks is a debt, which their other money then pays."""
    undoing = plan(connection, number)
    if undoing.rake > max(0, _house_takings(connection)):
        raise Refusal("void_rake_gone")
    # The winners first, since the house pays the losers from what it gets back.
    for person, due, paid in sorted(undoing.repayments, key=lambda each: each.paid):
        check_may_act_on(connection, staff_id, person.id)
        own, key = player_account(person.id), f"void:{number}:{person.id}"
        accounts = (HOUSE, own) if paid > 0 else (own, HOUSE)
        if paid:
            transfer = Transfer(key, Kind.VOID, *accounts, abs(paid), number, reason)
            ledger.make(connection, transfer, at)
        sittings.discount(connection, person.id, number)
        moved = _moved(due, paid, site_settings.currency(connection))
        inbox.tell(connection, person.id, sentences(_voided(number, reason), moved), at)
    _note(connection, number, reason, undoing.shortfall, staff_id, at)
    _leave_owing(connection, undoing, number, at)
    return undoing


def _leave_owing(connection: Connection, undoing: Undoing, number: int, at: datetime) -> None:
    short = {person.id: due - paid for person, due, paid in undoing.repayments}
    for winner, loser in permutations(short, 2):
        if (amount := min(-short[winner], short[loser])) > 0:
            debts.owe_player(connection, winner, loser, amount, number, at)
            short[winner] += amount
            short[loser] -= amount
    # A loser who owed a winner from before has just repaid them.
    for each in undoing.repayments:
        ledger.repay_debts(connection, player_account(each.person.id), at)


def void_in_play(
    connection: Connection, number: int, reason: Text, staff_id: int | None, at: datetime
) -> None:
    """The seats still hold the stacks of the deal, so no money moves."""
    for user_id in salvage.who_was_in(connection, number):
        if staff_id is not None:
            check_may_act_on(connection, staff_id, user_id)
        text = sentences(_voided(number, reason), Message("stacks_as_before"))
        inbox.tell(connection, user_id, text, at)
    connection.execute(update(HandRow).filter_by(number=number).values(ended_at=at))
    connection.execute(delete(ActionRow).filter_by(hand_number=number))
    _note(connection, number, reason, 0, staff_id, at)


def clear_halted(connection: Connection, table: Settings, staff_id: int, at: datetime) -> None:
    """Void any hand from the stored stacks, without the engine, and cash everyone out."""
    in_play = select(HandRow.number).filter_by(table_id=table.id, ended_at=None)
    if number := connection.scalar(in_play):
        void_in_play(connection, number, Reason.TABLE_HALTED.because, staff_id, at)
    cash_everyone_out(connection, table, Reason.TABLE_HALTED, at)
    staff_log.record(connection, staff_id, Message("log_cashed_out_table", table=table.id), at)
    stored_tables.note_opened(connection, table)


def cash_everyone_out(
    connection: Connection, table: Settings, reason: Reason, at: datetime
) -> None:
    """From the stored seats, at a table that is not running."""
    try:
        for seat in seats.load(connection, table.id).values():
            fact = CashedOut(seat, seat.stack + seat.top_up, reason)
            sittings.cash_out(connection, table, fact, at)
    except ledger.Overdrawn:
        raise Refusal("table_account_short") from None
    for rows in (SeatRow, WaiterRow, DepartureRow):  # nobody chose to leave, so anyone may return
        connection.execute(delete(rows).filter_by(table_id=table.id))


def _note(
    connection: Connection,
    number: int,
    reason: Text,
    shortfall: Cents,
    staff_id: int | None,
    at: datetime,
) -> None:
    row = {"hand_number": number, "reason": reason, "shortfall": shortfall, "voided_at": at}
    connection.execute(insert(VoidRow), row)
    short = site_settings.currency(connection).amount(shortfall)
    detail = (
        Message("reason_and_shortfall", reason=reason, shortfall=short) if shortfall else reason
    )
    staff_log.record(
        connection, staff_id, Message("log_voided_hand", number=number), at, detail=detail
    )


def _voided(number: int, reason: Text) -> Message:
    return Message("hand_voided", number=number, reason=reason)


def _moved(due: Cents, paid: Cents, currency: Unit) -> Message:
    amount, short = map(currency.amount, (abs(due), abs(due - paid)))
    if not due:
        return Message("balance_unchanged")
    if paid == due:
        return (
            Message("went_to_balance", amount=amount)
            if due > 0
            else Message("came_from_balance", amount=amount)
        )
    if due > 0:
        return Message("void_owed_to_you", amount=amount, short=short)
    return Message("void_owed_by_you", amount=amount, short=short)


def _house_takings(connection: Connection) -> Cents:
    """What it has put into prize pools is spent, but was still taken."""
    given = connection.scalar(select(func.sum(TournamentRow.house_money))) or 0
    return ledger.holding(connection, HOUSE).balance + given
