"""Applying a listed movement again, or leaving it out. Each function is one job for a write."""

from datetime import datetime

from sqlalchemy import Connection, insert, select, update

from poker.rules.money import Cents
from poker.services.hands import voids
from poker.services.messages import inbox
from poker.services.money import cashier, debts, ledger
from poker.services.money.cash_requests import OPEN
from poker.services.money.cash_requests import State as Outcome
from poker.services.money.ledger import CASHIER, HOUSE, Transfer
from poker.services.play_money import restoring as seasons
from poker.services.restore import movements
from poker.services.restore.movements import HOUSE_ID, LAPSED, Kind, Movement, State
from poker.services.staff import site_settings, staff_log
from poker.services.staff.roles import Role, role_of
from poker.store.models import CashRequestRow, UserRow, VoidRow
from poker.store.models.restores import MovementRow
from poker.text.message import Message
from poker.text.refusal import Refusal
from poker.text.words import words


class NoSuchMovement(LookupError):
    pass


def apply(connection: Connection, movement_id: int, staff_id: int, now: datetime) -> bool:
    """Whether it had yet to be applied. What a balance cannot cover becomes a debt."""
    movement = _find(connection, movement_id, staff_id)
    if movement.state not in (State.WAITING, State.LEFT_OUT):
        return False
    seasons.check_may_apply(connection, movement)
    if movement.request_id:
        settle_request(connection, movement)
    elif movement.hand:
        if not connection.scalar(select(VoidRow.hand_number).filter_by(hand_number=movement.hand)):
            voids.void_finished(connection, movement.hand, movement.note or "", staff_id, now)
    else:
        for user_id, change in movement.changes.items():
            _move(connection, movement, user_id, change)
        _tell(connection, movement, now)
        seasons.note_applied(connection, movement)
    _decide(connection, movement, State.APPLIED, staff_id, now)
    return True


def leave_out(connection: Connection, movement_id: int, staff_id: int, now: datetime) -> None:
    """For what the restore was meant to undo. It can still be applied later."""
    movement = _find(connection, movement_id, staff_id)
    if movement.may_be_left_out:
        _decide(connection, movement, State.LEFT_OUT, staff_id, now)
    elif movement.state != State.LEFT_OUT:
        raise Refusal("cannot_leave_out")


def in_order(connection: Connection) -> list[int]:
    """Those for "Apply all". What pays goes before what takes, so that few debts arise."""
    waiting = [each for each in movements.waiting(connection) if not each.may_repeat]
    waiting.sort(key=lambda each: sum(each.changes.values()), reverse=True)
    return [each.id for each in waiting if each.id]


def settle_request(connection: Connection, movement: Movement) -> None:
    """Bring a deposit or a withdrawal to where it had got, whatever now restricts its player."""
    same = select(CashRequestRow.id, CashRequestRow.state).filter_by(key=movement.key)
    found = connection.execute(same).first()
    if found and found.state == movement.outcome:
        return
    if found and found.state not in OPEN:  # it ended unpaid here, and was paid elsewhere
        _update(connection, found.id, key=f"{movement.key}:{found.id}")
    id = found.id if found and found.state in OPEN else _insert_request(connection, movement)
    if movement.outcome == Outcome.PAYING:
        _update(connection, id, state=Outcome.PAYING, settled_by=None)
    else:
        _update(connection, id, state=Outcome.PENDING)
        outcome = (
            Outcome.CANCELLED if movement.outcome == LAPSED else Outcome(movement.outcome or "")
        )
        note = words(movement.note) or None
        cashier.settle(connection, id, outcome, movement.made_at, movement.staff_id, note)


def record(
    connection: Connection, movement: Movement, state: State, staff_id: int | None, now: datetime
) -> None:
    amount = site_settings.currency(connection).amount(movement.amount)
    what = Message(f"log_movement.{movement.kind}", amount=amount, number=movement.hand)
    detail = movement.note or ""
    if movement.request_id:
        outcome = Message(f"request_state.{movement.outcome}")
        detail = Message("request_with_note", number=movement.request_id, note=outcome)
    action = Message(f"log_decided.{state}", movement=what)
    staff_log.record(connection, staff_id, action, now, user_id=movement.user_id, detail=detail)


def _find(connection: Connection, movement_id: int, staff_id: int) -> Movement:
    if role_of(connection, staff_id) is not Role.OPERATOR:
        raise Refusal("restore_needs_operator")
    if not (found := movements.listed(connection, MovementRow.id == movement_id)):
        raise NoSuchMovement
    return found[0]


def _decide(
    connection: Connection,
    movement: Movement,
    state: State,
    staff_id: int,
    now: datetime,
) -> None:
    movements.decide(connection, movement, state, staff_id)
    record(connection, movement, state, staff_id, now)
    # Not sooner, since a movement that still waits may pay the debt.
    if not movements.count_waiting(connection):
        for user_id in {each.debtor_id for each in debts.unpaid(connection)}:
            cashier.recall_for_debts(connection, user_id, now)


def _insert_request(connection: Connection, movement: Movement) -> int:
    """Under the same number if that is free, since people quote it."""
    is_taken = connection.scalar(select(CashRequestRow.id).filter_by(id=movement.request_id))
    same = ("key", "user_id", "kind", "amount", "player_note", "asked_at")
    row = {name: getattr(movement, name) for name in same}
    row |= {"id": None if is_taken else movement.request_id, "state": Outcome.PENDING}
    row["currency"] = site_settings.currency(connection)
    added = connection.execute(insert(CashRequestRow).returning(CashRequestRow.id), row)
    request = cashier.reload(connection, added.scalar_one())
    for hold in request.transfers:
        ledger.open_if_new(connection, hold.target)
        debts.cover(connection, request.user_id, hold.amount, request.asked_at)
        ledger.make(connection, hold, request.asked_at)
    return request.id


def _update(connection: Connection, request_id: int, **columns: object) -> None:
    connection.execute(update(CashRequestRow).filter_by(id=request_id), columns)


def _move(connection: Connection, movement: Movement, user_id: int, change: Cents) -> None:
    own = HOUSE if user_id == HOUSE_ID else ledger.player_account(user_id)
    if change < 0 and own != HOUSE:
        debts.cover(connection, user_id, -change, movement.made_at)
    if change:
        is_play = movement.kind == Kind.PLAY
        key = f"{movement.key}:{user_id}" if is_play else movement.key
        kind = ledger.Kind.LOST_PLAY if is_play else ledger.Kind.ADJUSTMENT
        accounts = (CASHIER, own) if change > 0 else (own, CASHIER)
        transfer = Transfer(key, kind, *accounts, abs(change), note=movement.note)
        ledger.make(connection, transfer, movement.made_at)


def _tell(connection: Connection, movement: Movement, now: datetime) -> None:
    is_open = UserRow.id.in_(movement.changes), UserRow.closed_at.is_(None)
    for user_id in connection.scalars(select(UserRow.id).where(*is_open)).all():
        change = movement.changes[user_id]
        amount = site_settings.currency(connection).amount(abs(change))
        if change > 0:
            news = Message(f"restored_up.{movement.kind}", amount=amount)
        else:
            news = Message(f"restored_down.{movement.kind}", amount=amount)
        inbox.tell(connection, user_id, news, now)
