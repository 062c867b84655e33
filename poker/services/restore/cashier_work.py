"""Finding the deposits, withdrawals, adjustments and voids that a restored copy lacks.

What a database knows is what is in its books, and what an earlier restore listed for it. So
however often and in whatever order copies are restored, nothing is forgotten or listed twice.
"""

from collections.abc import Iterator
from datetime import datetime

from sqlalchemy import Connection, select, update

from poker.rules.money import Cents, format_money
from poker.services import cash_requests, inbox, ledger, staff_log, voids
from poker.services.cash_requests import OPEN
from poker.services.cash_requests import State as Outcome
from poker.services.restore import movements, play, reapplying
from poker.services.restore.accounts import Ids
from poker.services.restore.movements import Kind, Movement, State
from poker.store.models import AccountRow, CashRequestRow, TransferRow
from poker.store.models.restores import MovementRow

# Of two accounts of one request, the one that got further is right.
_PROGRESS: dict[str | None, int] = {Outcome.PENDING: 0, Outcome.PAYING: 1, Outcome.CONFIRMED: 3}
_ENDED_UNPAID = 2


def known(connection: Connection) -> dict[str, Movement]:
    """By key. Those that are in the books count as applied."""
    unapplied = MovementRow.state != State.APPLIED, MovementRow.kind != Kind.PLAY
    found = {each.key: each for each in movements.listed(connection, *unapplied)}
    for each in (*_requests(connection), *_adjustments(connection), *_voids(connection)):
        if each.key not in found or _progress(each) >= _progress(found[each.key]):
            found[each.key] = each
    return found


def list_missing(
    connection: Connection, replaced: dict[str, Movement], ids: Ids, restore_id: int, now: datetime
) -> None:
    copied = known(connection)
    for each in sorted(replaced.values(), key=lambda each: each.made_at):
        movement = each._replace(
            state=State.LEFT_OUT if each.state == State.LEFT_OUT else State.WAITING,
            user_id=ids.get(each.user_id or 0),
            staff_id=ids.get(each.staff_id or 0),
            decided_by=ids.get(each.decided_by or 0) if each.state == State.LEFT_OUT else None,
            restore_id=restore_id,
        )
        if _is_news(movement, own := copied.get(each.key)):
            is_open = own is not None and own.state == State.APPLIED and own.outcome in OPEN
            if is_open and movement.state == State.WAITING:
                movements.store(connection, _settled_at_once(connection, movement, now))
            else:
                movements.store(connection, _with_its_effect(connection, movement, now))


def lock_withdrawals(connection: Connection) -> None:
    """Where it is not known whether they were paid, nobody may cancel, reject or pay them yet."""
    rows = (
        update(CashRequestRow).filter_by(kind=Kind.WITHDRAWAL).where(CashRequestRow.state.in_(OPEN))
    )
    connection.execute(rows.values(state=Outcome.PAYING, settled_by=None))


def _is_news(movement: Movement, own: Movement | None) -> bool:
    if own is None or _progress(movement) != _progress(own):
        return own is None or _progress(movement) > _progress(own)
    return own.state not in (State.APPLIED, State.NOTHING_TO_MOVE, movement.state)


def _progress(movement: Movement) -> int:
    return _PROGRESS.get(movement.outcome, _ENDED_UNPAID)


def _settled_at_once(connection: Connection, movement: Movement, now: datetime) -> Movement:
    """It is waiting in the copy, where anyone could otherwise settle it a second time."""
    reapplying.settle_request(connection, movement)
    reapplying.log(connection, movement, "applied again", staff_log.COMMAND_LINE, now)
    is_paid_in = (movement.kind, movement.outcome) == (Kind.DEPOSIT, Outcome.CONFIRMED)
    is_returned = movement.kind == Kind.WITHDRAWAL and _progress(movement) == _ENDED_UNPAID
    changes = _own(movement, movement.amount) if is_paid_in or is_returned else {}
    return movement._replace(state=State.APPLIED, changes=changes)


def _with_its_effect(connection: Connection, movement: Movement, now: datetime) -> Movement:
    if movement.hand is not None:
        changes = play.undoing(connection, movement.hand)
    elif movement.outcome in (None, Outcome.CONFIRMED, Outcome.PAYING):
        changes = _own(
            movement, -movement.amount if movement.kind == Kind.WITHDRAWAL else movement.amount
        )
    else:
        changes = {}
    if movement.outcome == Outcome.PENDING and movement.user_id:
        inbox.tell(connection, movement.user_id, _ask_again(movement), now)
    return movement._replace(
        changes=changes, state=movement.state if changes else State.NOTHING_TO_MOVE
    )


def _own(movement: Movement, change: Cents) -> dict[int, Cents]:
    return {movement.user_id: change} if movement.user_id else {}


def _ask_again(movement: Movement) -> str:
    amount = format_money(movement.amount)
    if movement.kind == Kind.DEPOSIT:
        return (
            f"The site was restored from a backup, which lost your request to deposit {amount}. "
            "Please ask again. If you have sent the money, do not send it a second time."
        )
    return (
        f"The site was restored from a backup, which lost your request to withdraw {amount}. "
        "The money is still yours. Please ask again."
    )


def _requests(connection: Connection) -> Iterator[Movement]:
    query = select(CashRequestRow).where(CashRequestRow.kind != cash_requests.Kind.REFILL)
    for row in connection.execute(query):
        yield Movement(
            row.key,
            row.kind,
            row.settled_at or row.asked_at,
            {},
            user_id=row.user_id,
            staff_id=row.settled_by,
            amount=row.amount,
            note=row.staff_note,
            request_id=row.id,
            outcome=row.state,
            asked_at=row.asked_at,
            player_note=row.player_note,
        )


def _adjustments(connection: Connection) -> Iterator[Movement]:
    row = TransferRow
    for side, sign in ((row.target_id, 1), (row.source_id, -1)):
        query = select(row.key, row.created_at, AccountRow.owner, row.amount, row.note)
        query = query.join(AccountRow, AccountRow.id == side)
        query = query.where(
            row.kind == ledger.Kind.ADJUSTMENT, AccountRow.kind == ledger.Holder.PLAYER
        )
        for key, at, owner, amount, note in connection.execute(query):
            yield Movement(
                key, Kind.ADJUSTMENT, at, {}, user_id=int(owner), amount=sign * amount, note=note
            )


def _voids(connection: Connection) -> Iterator[Movement]:
    for row in connection.execute(voids.that_moved_money()):
        key = f"void:{row.hand_number}"
        yield Movement(key, Kind.VOID, row.voided_at, {}, note=row.reason, hand=row.hand_number)
