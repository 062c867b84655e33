"""An account with no password, and the link by which its owner takes it over."""

from datetime import datetime
from typing import NamedTuple

from sqlalchemy import Connection

from poker.services.accounts import emails, links, recovery, usernames, users
from poker.services.accounts.links import Purpose
from poker.services.accounts.passwords import NO_PASSWORD
from poker.services.staff import staff_log
from poker.services.staff.roles import check_has_account
from poker.text.message import Message
from poker.text.refusal import Refusal

LASTS_DAYS = links.LASTS[Purpose.WELCOME].days
LINK_HEADINGS = ("Name", "E-mail", "Link")  # of the file of links that staff download


class NewMember(NamedTuple):
    id: int
    token: str  # of the welcome link


def add_member(
    connection: Connection, staff_id: int | None, name: str, address: str, now: datetime
) -> NewMember:
    """`address` may be empty. With play money they get the starting balance."""
    usernames.check(name)
    user_id = users.create(connection, name, NO_PASSWORD, now, must_confirm_age=True)
    if address:
        emails.check(address)
        emails.change(connection, user_id, address, now, is_by_staff=True)
    staff_log.record(connection, staff_id, Message("log_added_member"), now, user_id=user_id)
    token = links.make(connection, Purpose.WELCOME, user_id, now, made_by=staff_id)
    return NewMember(user_id, token)


def has_no_password(connection: Connection, user_id: int) -> bool:
    found = users.credentials(connection, user_id)
    return found is not None and found.password_hash == NO_PASSWORD


def renew_link(
    connection: Connection, staff_id: int | None, user_id: int, now: datetime, token: str = ""
) -> str:
    """In place of all earlier ones. A second time with the same `token` does nothing."""
    recovery.check_may_handle(connection, staff_id, user_id)
    check_has_account(connection, user_id)
    if not has_no_password(connection, user_id):
        raise Refusal("has_password_already")
    if token and links.was_made(connection, token):
        if not links.find(connection, Purpose.WELCOME, token, now):
            raise Refusal("reset_form_stale")
        return token
    links.void(connection, now, user_id=user_id, purpose=Purpose.WELCOME)
    staff_log.record(connection, staff_id, Message("log_issued_welcome"), now, user_id=user_id)
    return links.make(connection, Purpose.WELCOME, user_id, now, made_by=staff_id, token=token)
