"""What staff do to a player's money. Each action is logged, and the player is told."""

from datetime import datetime
from typing import NamedTuple

from sqlalchemy import Connection, select, update

from poker.rules.money import Cents
from poker.services import notes
from poker.services.messages import inbox
from poker.services.money import cashier, ledger, statement
from poker.services.money.cash_requests import OPEN, CashRequest, Kind, State
from poker.services.protection import restrictions
from poker.services.restore import movements
from poker.services.staff import site_settings, staff_log
from poker.services.staff.roles import Role, check_has_account, check_may_act_on, role_of
from poker.store.models import CashRequestRow, TransferRow, UserRow
from poker.text.message import Message
from poker.text.refusal import Refusal


class AlreadyAdjusted(Refusal):
    pass


class Adjustment(NamedTuple):
    staff_id: int
    user_id: int
    change: Cents
    reason: str
    form_key: str


def obstacle(connection: Connection, request: CashRequest, now: datetime) -> Message | None:
    """Why it cannot be paid or confirmed just now, if it cannot. It can always be rejected."""
    user_id, name = request.user_id, request.name
    if request.kind == Kind.WITHDRAWAL:
        if _is_closed(connection, user_id):
            return Message("do_not_pay_closed", name=name)
        if movements.count_waiting(connection):
            return Message("do_not_pay_restored")
        is_withheld = restrictions.has(connection, user_id, restrictions.Kind.WITHHOLDING, now)
        return Message("do_not_pay_withheld", name=name) if is_withheld else None
    if _is_closed(connection, user_id):
        return Message("reject_closed", name=name)
    if stop := restrictions.stopping_play(connection, user_id, now):
        return Message(f"reject_during.{stop.kind}", name=name)
    return None


def start_paying(
    connection: Connection, request_id: int, staff_id: int, now: datetime
) -> CashRequest:
    """From now on the player cannot cancel it, and no other member of staff will pay it too."""
    request = _open(connection, request_id, staff_id)
    if request.state == State.PAYING:
        raise cashier.AlreadySettled(request)
    if request.kind != Kind.WITHDRAWAL:
        raise Refusal("only_withdrawals_paid")
    if why_not := obstacle(connection, request, now):
        raise Refusal(why_not)
    return _step(connection, request, State.PAYING, staff_id, now)


def stop_paying(
    connection: Connection, request_id: int, staff_id: int, now: datetime
) -> CashRequest:
    """No money was sent after all."""
    request = _open(connection, request_id, staff_id)
    if request.state != State.PAYING:
        raise Refusal("request_not_being_paid", request=request.text)
    _step(connection, request, State.PENDING, staff_id, now)
    cashier.recall_for_debts(connection, request.user_id, now)
    return cashier.reload(connection, request_id)


def confirm(
    connection: Connection, request_id: int, reference: str, staff_id: int, now: datetime
) -> CashRequest:
    request = _open(connection, request_id, staff_id)
    # Money that has been sent must be recorded, whatever has happened to the account since.
    if request.state == State.PENDING and (why_not := obstacle(connection, request, now)):
        raise Refusal(why_not)
    reference = notes.tidy(reference, Message("reference_needed"))
    request = cashier.settle(connection, request_id, State.CONFIRMED, now, staff_id, reference)
    if request.kind == Kind.DEPOSIT:
        news = Message("deposit_confirmed", request=request.text, note=reference)
    else:
        news = Message("withdrawal_paid", request=request.text, note=reference)
    _record(connection, request, news, staff_id, now)
    return request


def reject(
    connection: Connection, request_id: int, reason: str, staff_id: int, now: datetime
) -> CashRequest:
    _open(connection, request_id, staff_id)
    reason = notes.tidy(reason, Message("reason_needed"))
    request = cashier.settle(connection, request_id, State.REJECTED, now, staff_id, reason)
    if request.kind == Kind.DEPOSIT:
        news = Message("deposit_rejected", request=request.text, note=reason)
    else:
        news = Message("withdrawal_rejected", request=request.text, note=reason)
    _record(connection, request, news, staff_id, now)
    return request


def check_may_adjust(connection: Connection, staff_id: int, user_id: int) -> None:
    check_may_act_on(connection, staff_id, user_id)
    # Money can be left in one, by a penalty or a void, and has no other way out.
    check_has_account(connection, user_id)
    if _is_closed(connection, user_id) and role_of(connection, staff_id) is not Role.OPERATOR:
        raise Refusal("adjust_closed_account")


def plan(connection: Connection, adjustment: Adjustment) -> ledger.Transfer:
    """The transfer that it would make now, or a `Refusal`."""
    money = site_settings.currency(connection).amount
    staff_id, user_id, change, reason, _ = adjustment
    check_may_adjust(connection, staff_id, user_id)
    if not 0 < abs(change) <= cashier.LARGEST:
        raise Refusal("adjustment_range", least=money(1), most=money(cashier.LARGEST))
    if -change > (balance := statement.balance(connection, user_id)):
        raise Refusal("more_than_their_balance", balance=money(balance))
    own, note = ledger.player_account(user_id), notes.tidy(reason, Message("reason_needed"))
    accounts = (ledger.CASHIER, own) if change > 0 else (own, ledger.CASHIER)
    kind = ledger.Kind.ADJUSTMENT
    return ledger.Transfer(key_of(adjustment), kind, *accounts, abs(change), note=note)


def adjust(connection: Connection, adjustment: Adjustment, now: datetime) -> None:
    money = site_settings.currency(connection).amount
    earlier = connection.scalar(select(TransferRow.amount).filter_by(key=key_of(adjustment)))
    if earlier is not None:
        raise AlreadyAdjusted("adjusted_already", amount=money(earlier))
    if movements.is_listed(connection, key_of(adjustment)):  # the operator decides on it
        raise Refusal("listed_by_a_restore")
    transfer = plan(connection, adjustment)
    ledger.make(connection, transfer, now)
    way, amount = ("up" if adjustment.change > 0 else "down", money(transfer.amount))
    staff_id, user_id, reason = adjustment.staff_id, adjustment.user_id, transfer.note or ""
    action = Message(f"log_adjusted.{way}", amount=amount)
    staff_log.record(connection, staff_id, action, now, user_id=user_id, detail=reason)
    inbox.tell(connection, user_id, Message(f"adjusted.{way}", amount=amount, note=reason), now)


def key_of(adjustment: Adjustment) -> str:
    return f"adjustment:{adjustment.user_id}:{adjustment.form_key}"


def _is_closed(connection: Connection, user_id: int) -> bool:
    return connection.scalar(select(UserRow.closed_at).filter_by(id=user_id)) is not None


def _open(connection: Connection, request_id: int, staff_id: int) -> CashRequest:
    request = cashier.reload(connection, request_id)
    check_may_act_on(connection, staff_id, request.user_id)
    if request.state not in OPEN:
        raise cashier.AlreadySettled(request)
    return request


def _step(
    connection: Connection,
    request: CashRequest,
    state: State,
    staff_id: int,
    now: datetime,
) -> CashRequest:
    payer = staff_id if state is State.PAYING else None
    row = update(CashRequestRow).filter_by(id=request.id)
    connection.execute(row.values(state=state, settled_by=payer))
    action = Message(f"log_request.{state}", request=request.text)
    detail = Message("request_number", number=request.id)
    staff_log.record(connection, staff_id, action, now, user_id=request.user_id, detail=detail)
    return cashier.reload(connection, request.id)


def _record(
    connection: Connection, request: CashRequest, news: Message, staff_id: int, now: datetime
) -> None:
    action = Message(f"log_request.{request.state}", request=request.text)
    detail = Message("request_with_note", number=request.id, note=request.staff_note)
    staff_log.record(connection, staff_id, action, now, user_id=request.user_id, detail=detail)
    inbox.tell(connection, request.user_id, news, now)
