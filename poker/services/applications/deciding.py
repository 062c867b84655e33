"""Approving an application, which makes the account, or declining it."""

from contextlib import suppress
from datetime import datetime
from typing import Any

from sqlalchemy import Connection, select

from poker.services.accounts import emails, preferences, sign_ins, usernames, users
from poker.services.accounts.preferences import want_hints
from poker.services.applications import queue
from poker.services.applications.queue import Application, State
from poker.services.messages import inbox
from poker.services.staff import staff_log
from poker.services.staff.roles import Role, role_of
from poker.services.webhooks import news
from poker.store.models.club.applications import ApplicationRow
from poker.table.reasons import Reason
from poker.text.message import Message
from poker.text.refusal import Refusal


def approve(connection: Connection, by: int | None, id: int, now: datetime) -> int:
    """Returns the new player's id."""
    given = connection.execute(select(ApplicationRow).filter_by(id=id)).first()
    application = _end(connection, id, State.APPROVED, now)
    try:
        user_id = _make_account(connection, given, now)
    except usernames.NameRefusal:  # an import does not look at who waits
        raise Refusal("applicants_name_taken", name=application.name) from None
    if application.address:
        with suppress(emails.AddressRefusal):  # its other account has been excluded since
            give = emails.confirm if application.is_confirmed else emails.change
            give(connection, user_id, application.address, now)
    news.signed_up(connection, user_id, application.name, now)
    inbox.tell(connection, user_id, Message("you_are_approved"), now, inbox.Kind.PASSING)
    staff_log.record(connection, by, Message("log_approved_application"), now, user_id=user_id)
    return user_id


def decline(connection: Connection, by: int | None, id: int, now: datetime) -> None:
    application = _end(connection, id, State.DECLINED, now)
    if application.user_id:
        inbox.tell(connection, application.user_id, Message("application_is.declined"), now)
    # By its number, or the log would keep the name.
    staff_log.record(connection, by, Message("log_declined_application", number=id), now)


def _end(connection: Connection, id: int, state: State, now: datetime) -> Application:
    if (application := queue.find(connection, id=id, state=State.WAITING)) is None:
        raise Refusal("no_longer_waiting")
    queue.mail_outcome(connection, application, state)
    queue.end(connection, ApplicationRow.id == id, state, now)
    return application


def _make_account(connection: Connection, given: Any, now: datetime) -> int:
    user_id: int = given.user_id
    if _is_still_that_guest(connection, given, now):
        users.give_account(connection, user_id, given.name, given.password_hash, now)
        # The others came in by the return code, which must not open an account.
        sign_ins.hand_on(connection, user_id, Reason.SIGNED_UP, keep=given.sign_in)
    else:
        user_id = users.create(connection, given.name, given.password_hash, now)
        preferences.change(connection, user_id, {"last_language": given.language})
    want_hints(connection, user_id, given.wants_hints)
    return user_id


def _is_still_that_guest(connection: Connection, given: Any, now: datetime) -> bool:
    """A browser that has lost the guest's name since must not get their hands by an account."""
    return (
        given.user_id is not None
        and role_of(connection, given.user_id) is Role.GUEST
        and given.sign_in in sign_ins.live_ids(connection, [given.user_id], now)
    )
