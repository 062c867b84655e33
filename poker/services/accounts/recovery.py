"""What staff and the command line can do about who gets into an account, and as what."""

from datetime import datetime, timedelta
from typing import NamedTuple

from sqlalchemy import Connection, select, update

from poker.services import events
from poker.services.accounts import emails, invitations, links, second_factor, sign_ins, usernames
from poker.services.accounts.links import Purpose
from poker.services.api import tokens
from poker.services.messages import inbox
from poker.services.staff import staff_log
from poker.services.staff.roles import (
    ACCOUNT_ROLES,
    Duty,
    Role,
    acting_operators,
    check_has_account,
    check_may_act_on,
    role_of,
)
from poker.services.webhooks import hooks
from poker.store.models import UserRow
from poker.store.models.accounts import SecondFactorRow
from poker.table.reasons import Reason
from poker.text.message import Message
from poker.text.refusal import Refusal

# Longer than a mailed link, since somebody has to pass it on.
ISSUED_RESET_LASTS = timedelta(hours=24)

_USERS = select(
    UserRow.id,
    UserRow.name,
    UserRow.role,
    UserRow.created_at,
    UserRow.closed_at,
    SecondFactorRow.user_id.is_not(None),
).outerjoin(SecondFactorRow)


class User(NamedTuple):
    id: int
    name: str
    role: str
    created_at: datetime
    closed_at: datetime | None
    has_second_factor: bool


def everyone(connection: Connection) -> list[User]:
    """With an account."""
    query = _USERS.where(UserRow.role.in_(ACCOUNT_ROLES)).order_by(UserRow.folded_name)
    return list(map(User._make, connection.execute(query)))


def find(connection: Connection, who: int | str) -> User | None:
    """By id or by name."""
    is_them = (
        UserRow.id == who if isinstance(who, int) else UserRow.folded_name == usernames.fold(who)
    )
    row = connection.execute(_USERS.where(is_them)).first()
    return User._make(row) if row else None


def operators(connection: Connection) -> list[int]:
    query = select(UserRow.id).filter_by(role=Role.OPERATOR, closed_at=None)
    return list(connection.scalars(query))


def make_operator_link(connection: Connection, now: datetime) -> str | None:
    """A fresh token in place of any earlier one, unless an operator can use the console."""
    links.void(connection, now, purpose=Purpose.OPERATOR)
    if acting_operators(connection, now):
        return None
    return links.make(connection, Purpose.OPERATOR, None, now)


def end_links_made_by(connection: Connection, staff_id: int, now: datetime) -> None:
    """For good, when staff have stopped trusting whoever made them."""
    links.void(connection, now, made_by=staff_id)
    invitations.revoke_all_of(connection, staff_id, now)
    _end_programs_of(connection, staff_id, now)


def _end_programs_of(connection: Connection, operator_id: int, now: datetime) -> None:
    tokens.revoke_made_by(connection, operator_id, now)
    hooks.turn_off_made_by(connection, operator_id, now)


def check_may_handle(connection: Connection, staff_id: int | None, user_id: int) -> None:
    if staff_id == user_id:
        # Or whoever found the operator's open browser would need no password to keep the account.
        raise Refusal("own_account_in_console")
    if staff_id is not None:
        check_may_act_on(connection, staff_id, user_id)
    if connection.scalar(select(UserRow.closed_at).filter_by(id=user_id)):
        raise Refusal("account_closed")


def issue_reset(
    connection: Connection, staff_id: int | None, user_id: int, now: datetime, token: str = ""
) -> str:
    """Returns the token. A second time with the same `token` does nothing."""
    check_may_handle(connection, staff_id, user_id)
    check_has_account(connection, user_id)
    if token and links.was_made(connection, token):
        if not links.find(connection, Purpose.RESET, token, now):
            raise Refusal("reset_form_stale")
        return token
    links.void(connection, now, user_id=user_id, purpose=Purpose.RESET)
    staff_log.record(connection, staff_id, Message("log_issued_reset"), now, user_id=user_id)
    inbox.tell(connection, user_id, Message("reset_link_issued"), now)
    return links.make(
        connection,
        Purpose.RESET,
        user_id,
        now,
        made_by=staff_id,
        lasts=ISSUED_RESET_LASTS,
        token=token,
    )


def clear_second_factor(
    connection: Connection, staff_id: int | None, user_id: int, now: datetime
) -> bool:
    """Whether they had one."""
    check_may_handle(connection, staff_id, user_id)
    if had_one := second_factor.turn_off(connection, user_id):
        staff_log.record(
            connection, staff_id, Message("log_cleared_two_step"), now, user_id=user_id
        )
        inbox.tell(connection, user_id, Message("two_step_turned_off"), now)
        emails.warn(connection, user_id, events.Change.TWO_STEP_OFF_BY_STAFF)
    return had_one


def set_role(
    connection: Connection, staff_id: int | None, user_id: int, role: Role, now: datetime
) -> bool:
    """Whether it changed. The caller has checked that `staff_id` may do this."""
    if not change_role(connection, user_id, role, now):
        return False
    action = Message(f"log_granted.{role}") if role.is_staff else Message("log_took_staff_role")
    # Someone who is barred can still close their own account, and so give up its role.
    note = staff_log.append if staff_id == user_id else staff_log.record
    note(connection, staff_id, action, now, user_id=user_id)
    return True


def change_role(connection: Connection, user_id: int, role: Role, now: datetime) -> bool:
    """The one way that a role changes. The caller writes the log."""
    check_has_account(connection, user_id)
    if (before := role_of(connection, user_id)) is role:
        return False
    connection.execute(update(UserRow).filter_by(id=user_id).values(role=role))
    if before.is_staff != role.is_staff:
        events.add(connection, events.MustStandUp(user_id, Reason.ROLE_CHANGED))
    if role.is_staff:
        sign_ins.end_by_link(connection, user_id, Reason.ROLE_CHANGED)
    if before is Role.OPERATOR:
        _end_programs_of(connection, user_id, now)
    # Staff may hold a link to what was a player's account, and former staff to anybody's.
    for purpose in (Purpose.RESET, Purpose.WELCOME):
        links.void(connection, now, user_id=user_id, purpose=purpose)
    links.void(connection, now, made_by=user_id)
    if Duty.MEMBERS not in role.duties:
        invitations.revoke_all_of(connection, user_id, now)
    if user_id in acting_operators(connection, now):
        links.void(connection, now, purpose=Purpose.OPERATOR)
    return True
