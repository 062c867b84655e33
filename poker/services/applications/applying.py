"""Asking to join. It makes no account and no sign-in, so an applicant is a visitor everywhere."""

import secrets
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import Connection, insert, select, update

from poker.services.accounts import emails, invitations, sign_ins, usernames, users
from poker.services.accounts.sign_ins import SignIn
from poker.services.applications import queue
from poker.services.applications.queue import IS_WAITING, State
from poker.services.messages import inbox
from poker.services.staff import site_settings
from poker.services.staff.roles import Duty, Role, holders_of, role_of
from poker.services.webhooks import news
from poker.store.models.accounts import EmailRow
from poker.store.models.club.applications import ApplicationRow
from poker.text.language import ENGLISH, Language
from poker.text.message import Message
from poker.text.refusal import Refusal

LONGEST_NOTE = 200


class Applicant(NamedTuple):
    name: str
    note: str = ""
    address: str = ""
    wants_hints: bool = False
    guest: SignIn | None = None
    language: Language = ENGLISH  # in which they applied


class Tokens(NamedTuple):
    key: str
    link: str  # that confirms their address


def is_needed(connection: Connection, invitation: str, now: datetime) -> bool:
    settings = site_settings.load(connection)
    is_by_approval = settings.is_open and settings.sign_up == "approval"
    return is_by_approval and not invitations.admits(connection, invitation, now)


def why_not(connection: Connection) -> Message | None:
    return Message("queue_is_full") if queue.count(connection) >= queue.MOST_WAITING else None


def apply(connection: Connection, who: Applicant, password_hash: str, now: datetime) -> Tokens:
    if not is_needed(connection, "", now):
        raise Refusal("sign_up_has_changed")
    row: dict[str, object] = {"user_id": None, "sign_in": ""}
    if who.guest:
        user_id = who.guest.person.id
        sign_ins.check_live(connection, user_id, who.guest.id, now)
        if role_of(connection, user_id) is not Role.GUEST:
            raise Refusal("has_account")
        queue.withdraw_guests(connection, user_id, now)  # from another of their browsers
        row = {"user_id": user_id, "sign_in": who.guest.id}
    if reason := why_not(connection):
        raise Refusal(reason)
    if who.address:
        _check_address(connection, who.address, now)
    tokens = Tokens(secrets.token_urlsafe(24), secrets.token_urlsafe(24))
    row |= users.free_name(connection, who.name)
    row |= {"note": who.note, "address": who.address, "wants_hints": who.wants_hints}
    row |= {"language": who.language.tag}
    row |= {"key": tokens.key, "link_hash": sign_ins.id_of(tokens.link), "is_confirmed": False}
    row |= {"password_hash": password_hash, "state": State.WAITING, "created_at": now}
    id = connection.execute(insert(ApplicationRow).returning(ApplicationRow.id), row).scalar_one()
    news.applied(connection, id, now)
    _tell_staff(connection, now)
    return tokens


def credentials(connection: Connection, name: str) -> tuple[str, str] | None:
    """The key and the password's hash of whoever waits under that name."""
    query = select(ApplicationRow.key, ApplicationRow.password_hash)
    query = query.filter_by(folded_name=usernames.fold(name)).where(IS_WAITING)
    return next(((key, hashed) for key, hashed in connection.execute(query)), None)


def of_link(connection: Connection, token: str) -> queue.Application | None:
    return queue.find(connection, link_hash=sign_ins.id_of(token))


def confirm_address(connection: Connection, token: str) -> None:
    own = update(ApplicationRow).filter_by(link_hash=sign_ins.id_of(token))
    connection.execute(own.values(is_confirmed=True))


def _check_address(connection: Connection, address: str, now: datetime) -> None:
    emails.check(address)
    if connection.scalar(
        emails.barred_digests(now).where(EmailRow.digest == emails.digest_of(address))
    ):
        raise emails.AddressRefusal("address_barred")


def _tell_staff(connection: Connection, now: datetime) -> None:
    """One notice each, however many wait."""
    queue.take_back_notices(connection)
    for staff_id in holders_of(connection, Duty.MEMBERS):
        inbox.tell(connection, staff_id, Message("someone_waits"), now, link=queue.STAFF_PAGE)
