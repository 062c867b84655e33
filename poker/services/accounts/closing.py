"""Closing an account. Its name, its money's history and its restrictions all stay."""

from datetime import datetime

from sqlalchemy import Connection, delete, select, update

from poker.services.accounts import emails, recovery, second_factor, sign_ins
from poker.services.applications import queue
from poker.services.home_games import members
from poker.services.money import cash_requests, debts, ledger
from poker.services.people import pictures
from poker.services.staff import site_settings, staff_log
from poker.services.staff.roles import Role, role_of
from poker.store.models import Base, SeatRow, UserRow
from poker.store.models.games import ClaimRow
from poker.store.models.tournaments import EntryRow
from poker.table.reasons import Reason
from poker.text.message import Message
from poker.text.refusal import Refusal

# Tables whose rows, by `user_id`, go when a player closes their own account.
_ERASED = {"addresses", "bookmarks", "links", "mutes", "next_night_answers", "notices", "shares"}
_ERASED |= {"cash_night_players", "push_subscriptions", "avatars", "player_notes", "pay_notes"}
_ERASED |= {"imported_members", "group_members", "closing_balances"}
_ERASED |= {"league_requests", "reminders", "leaderboard_opt_outs"}


def obstacles(connection: Connection, user_id: int) -> list[Message]:
    """What the player must do first."""
    currency = site_settings.currency(connection)
    found = []
    if connection.scalar(select(SeatRow.table_id).filter_by(user_id=user_id)):
        found.append(Message("close_leave_table"))
    if members.hosts_an_open_game(connection, user_id):
        found.append(Message("close_end_games"))
    awaits_a_place = select(EntryRow.id).filter_by(user_id=user_id, place=None, is_refunded=False)
    if connection.scalar(awaits_a_place):
        found.append(Message("close_unregister"))
    if cash_requests.pending_of(connection, user_id):
        found.append(Message("close_wait_for_staff"))
    balance = ledger.holding(connection, ledger.player_account(user_id)).balance
    if balance and site_settings.load(connection).is_real_money:
        found.append(Message("close_withdraw", balance=currency.amount(balance)))
    if (owed := debts.owed_by(connection, user_id)) and site_settings.load(
        connection
    ).is_real_money:
        found.append(Message("close_repay", owed=currency.amount(owed)))
    if recovery.operators(connection) == [user_id]:
        found.append(Message("close_only_operator"))
    return found


def close_own(connection: Connection, user_id: int, now: datetime) -> None:
    if found := obstacles(connection, user_id):
        raise Refusal("cannot_close_yet", obstacle=found[0])
    _close(connection, user_id, user_id, now)
    account, kind = ledger.player_account(user_id), ledger.Kind.ACCOUNT_CLOSED
    if balance := ledger.holding(connection, account).balance:
        back = ledger.Transfer(f"account-closed:{user_id}", kind, account, ledger.CASHIER, balance)
        ledger.make(connection, back, now)
    erase(connection, user_id, now)


def erase(connection: Connection, user_id: int, now: datetime) -> None:
    emails.remove(connection, user_id, now)
    second_factor.turn_off(connection, user_id)
    pictures.remove(connection, user_id)
    queue.withdraw_guests(connection, user_id, now)
    for table in Base.metadata.tables.values():
        if table.name in _ERASED:
            connection.execute(delete(table).filter_by(user_id=user_id))
    blank = {"password_hash": "", "preferences": {}}
    connection.execute(update(UserRow).filter_by(id=user_id), blank)


def close_as_penalty(
    connection: Connection, staff_id: int, user_id: int, reason: str, now: datetime
) -> None:
    """Its money stays in it, and nothing is erased."""
    recovery.check_may_handle(connection, staff_id, user_id)
    _close(connection, staff_id, user_id, now)
    action = Message("log_closed_account")
    staff_log.record(connection, staff_id, action, now, user_id=user_id, detail=reason)


def _close(connection: Connection, by: int, user_id: int, now: datetime) -> None:
    still_open = update(UserRow).filter_by(id=user_id, closed_at=None)
    if not connection.execute(still_open.values(closed_at=now)).rowcount:
        raise Refusal("account_closed")
    if role_of(connection, user_id).is_staff:
        recovery.set_role(connection, by, user_id, Role.PLAYER, now)
    connection.execute(delete(ClaimRow).filter_by(user_id=user_id))
    sign_ins.sign_out(connection, user_id, Reason.ACCOUNT_CLOSED)
