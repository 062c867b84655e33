"""A link by which the club's own site signs a player in.

The token that asks for one could use it too. So it opens an account alone, and shows no card that
was dealt before: whoever comes in by it sees only the hands that they play themselves.
"""

from datetime import datetime

from sqlalchemy import Connection, select

from poker.services import events
from poker.services.accounts import links, sign_ins
from poker.services.accounts.devices import Device
from poker.services.accounts.links import Purpose
from poker.services.hands import masks
from poker.services.staff import staff_log
from poker.services.staff.roles import Role
from poker.store.models import UserRow
from poker.table.reasons import Reason
from poker.text.message import Message
from poker.text.refusal import Refusal


def make(connection: Connection, by: int, user_id: int, now: datetime) -> str:
    """Returns its token, in place of any earlier one."""
    _check_is_a_player(connection, user_id)
    links.void(connection, now, user_id=user_id, purpose=Purpose.SIGN_IN)
    return links.make(connection, Purpose.SIGN_IN, user_id, now, made_by=by)


def sign_in(connection: Connection, link: links.Link, device: Device, now: datetime) -> str:
    """With a link that has just been used. Returns the sign-in's token."""
    user_id = link.user_id
    _check_is_a_player(connection, user_id)
    # Only now, since a club's site may make one for every visit, and most go unused.
    staff_log.record(connection, link.made_by, Message("log_signed_in"), now, user_id=user_id)
    sign_ins.end(connection, user_id, Reason.OPENED_BY_LINK)
    token = sign_ins.start(connection, user_id, now, device)
    masks.put_on_while_linked(connection, user_id, link.made_by, now)
    events.add(connection, events.OpenedByLink(user_id))
    events.add(connection, events.NotesChanged(user_id))
    return token


def _check_is_a_player(connection: Connection, user_id: int) -> None:
    user = connection.execute(select(UserRow.role, UserRow.closed_at).filter_by(id=user_id)).one()
    if user.role != Role.PLAYER:
        raise Refusal("link_only_for_players")
    if user.closed_at:
        raise Refusal("account_closed")
