"""What staff can do to a player. A repeat is refused, so that nothing is done or logged twice.

Staff's own reason goes to the staff log and nowhere else. A restriction holds what the player read.
"""

from datetime import datetime, timedelta
from typing import NamedTuple

from sqlalchemy import Connection, select

from poker.services.accounts import recovery, sign_ins
from poker.services.messages import inbox
from poker.services.people import pictures
from poker.services.protection import restrictions
from poker.services.protection.restrictions import Kind, Restriction
from poker.services.staff import staff_log
from poker.services.staff.roles import (
    Role,
    acting_operators,
    check_may_act_on,
    check_not_barred,
    role_of,
)
from poker.store.models import RestrictionRow, UserRow
from poker.table.reasons import Reason
from poker.text.message import Message, Text, sentences
from poker.text.refusal import Refusal


class Order(NamedTuple):
    staff_id: int
    user_id: int
    reason: Text  # for staff alone
    message: str  # for the player; may be empty
    at: datetime


def impose(connection: Connection, order: Order, kind: Kind, length: timedelta | None) -> None:
    _check_may_order(connection, order)
    if restrictions.has(connection, order.user_id, kind, order.at):
        raise Refusal("in_force_already")
    restrictions.impose(connection, order.user_id, kind, length, order.at, order.message)
    if kind.stops_play and role_of(connection, order.user_id).is_staff:
        if order.user_id == order.staff_id:  # or nobody might be left who could lift it
            _check_an_operator_is_left(connection, order.at)
        recovery.end_links_made_by(connection, order.user_id, order.at)
    until = Message("until", date=order.at + length) if length else Message("until_further_notice")
    logged = order._replace(reason=Message("reason_until", reason=order.reason, until=until))
    _note(
        connection, logged, Message(f"log_imposed.{kind}"), Message(f"imposed.{kind}", until=until)
    )


def lift(connection: Connection, order: Order, kind: Kind) -> None:
    _check_may_order(connection, order)
    restrictions.lift(connection, order.user_id, kind, order.at)
    _note(connection, order, Message(f"log_lifted.{kind}"), Message(f"lifted.{kind}"))


def sign_out(connection: Connection, order: Order) -> None:
    _check_may_order(connection, order)
    if not sign_ins.live_ids(connection, [order.user_id], order.at):
        raise Refusal("not_signed_in_anywhere")
    sign_ins.sign_out(connection, order.user_id, Reason.SIGNED_OUT_BY_STAFF)
    _note(connection, order, Message("log_signed_out"), Message("signed_out_by_staff"))


def remove_picture(connection: Connection, order: Order, key: str) -> None:
    """The one that staff saw, and not one that has replaced it since."""
    _check_may_order(connection, order)
    if pictures.key_of(connection, order.user_id) != key:
        raise Refusal("picture_gone")
    pictures.remove(connection, order.user_id)
    _note(connection, order, Message("log_removed_picture"), Message("picture_removed_by_staff"))


def give_role(connection: Connection, order: Order, role: Role) -> None:
    # Asked again in here, since two operators could be demoting each other.
    if role_of(connection, order.staff_id) is not Role.OPERATOR:
        raise Refusal("role_needs_operator")
    _check_may_order(connection, order)
    if role_of(connection, order.user_id) is role:
        raise Refusal(f"has_role_already.{role}")
    is_open = UserRow.closed_at.is_(None)
    if role.is_staff and not connection.scalar(select(is_open).where(UserRow.id == order.user_id)):
        raise Refusal("closed_cannot_be_staff")
    recovery.change_role(connection, order.user_id, role, order.at)
    _check_an_operator_is_left(connection, order.at)
    _note(connection, order, Message(f"log_role.{role}"), Message(f"new_role.{role}"))


def past_restrictions(
    connection: Connection, user_id: int, now: datetime, most: int, skip: int = 0
) -> list[Restriction]:
    """Those that have ended, the latest first."""
    row = RestrictionRow
    query = select(row.kind, row.reason, row.starts_at, row.ends_at)
    query = query.where(row.user_id == user_id, row.ends_at <= now).order_by(row.id.desc())
    found = connection.execute(query.limit(most).offset(skip))
    return [Restriction(Kind(kind), why, starts, ends) for kind, why, starts, ends in found]


def _check_may_order(connection: Connection, order: Order) -> None:
    """Before the action, which may itself bar whoever does it, or lift their bar."""
    check_may_act_on(connection, order.staff_id, order.user_id)
    check_not_barred(connection, order.staff_id, order.at)


def _check_an_operator_is_left(connection: Connection, now: datetime) -> None:
    if not acting_operators(connection, now):
        raise Refusal("operator_needed")


def _note(connection: Connection, order: Order, action: Message, news: Message) -> None:
    staff_id, user_id, reason, message, at = order
    detail = Message("reason_and_message", reason=reason, message=message) if message else reason
    staff_log.append(connection, staff_id, action, at, user_id=user_id, detail=detail)
    inbox.tell(connection, user_id, sentences(news, message), at)
