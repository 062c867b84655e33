"""Players' e-mail addresses. Several accounts may share one, unless one of them is excluded."""

import hashlib
import re
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, Select, delete, exists, insert, select, update

from poker.services import events
from poker.services.accounts import links, preferences, usernames
from poker.services.accounts.links import Purpose
from poker.services.accounts.passwords import NO_PASSWORD
from poker.services.messages import inbox
from poker.services.protection.restrictions import Kind, is_in_force
from poker.store.models import RestrictionRow, UserRow
from poker.store.models.accounts import EmailRow
from poker.text.message import Message
from poker.text.refusal import Refusal

LONGEST = 254
MOST_OPEN_RESETS = 3
_MOST_ACCOUNTS_MAILED = 5
_BARRING = (Kind.BREAK, Kind.SELF_EXCLUSION, Kind.EXCLUSION)
_WORD = r"[A-Za-z0-9#$&'*+/=^_`{|}~-]+"
_ADDRESS = re.compile(rf"{_WORD}(\.{_WORD})*@[A-Za-z0-9-]+(\.[A-Za-z0-9-]+)+")


class AddressRefusal(Refusal):
    pass


class Address(NamedTuple):
    text: str
    is_confirmed: bool


class Reset(NamedTuple):
    user_id: int
    name: str
    address: str
    token: str


def check(address: str) -> None:
    if len(address) > LONGEST or not _ADDRESS.fullmatch(address):
        raise AddressRefusal("bad_address")


def of(connection: Connection, user_id: int) -> Address | None:
    query = select(EmailRow.address, EmailRow.confirmed_at.is_not(None)).filter_by(user_id=user_id)
    row = connection.execute(query.where(EmailRow.address.is_not(None))).first()
    return Address._make(row) if row else None


def confirmed_of(connection: Connection, user_id: int) -> str | None:
    address = of(connection, user_id)
    return address.text if address and address.is_confirmed else None


def confirm(connection: Connection, user_id: int, address: str, now: datetime) -> None:
    """The one that they have, or a new one in its place."""
    if (own := of(connection, user_id)) is None or own.text != address:
        change(connection, user_id, address, now)
    row = update(EmailRow).filter_by(user_id=user_id, address=address)
    connection.execute(row.values(confirmed_at=now))


def warn(connection: Connection, user_id: int, change: events.Change) -> None:
    """By mail to their confirmed address, if they have one. So call it before changing that."""
    if address := confirmed_of(connection, user_id):
        name = connection.execute(select(UserRow.name).filter_by(id=user_id)).scalar_one()
        language = preferences.language_for(connection, user_id).tag
        events.add(connection, events.SecurityChanged(name, address, change, language))


def staff_could_hold(connection: Connection, reset: links.Link) -> bool:
    """They issued it, or it was mailed to an address that they may have put on the account."""
    row = select(EmailRow.follows_issued_reset).filter_by(
        user_id=reset.user_id, address=reset.email
    )
    return connection.scalar(row) is not False


def remind_to_confirm(connection: Connection, now: datetime) -> None:
    """Once for each address, on a site that sends mail."""
    due = update(EmailRow).filter_by(confirmed_at=None, is_reminded=False)
    # Until they have a password they cannot, and a link that was mailed to them will do it.
    has_password = exists().where(
        UserRow.id == EmailRow.user_id, UserRow.password_hash != NO_PASSWORD
    )
    due = due.where(EmailRow.address.is_not(None), has_password).values(is_reminded=True)
    text = Message("confirm_your_address")
    for user_id in connection.scalars(due.returning(EmailRow.user_id)).all():
        inbox.tell(connection, user_id, text, now)


def change(
    connection: Connection, user_id: int, address: str, now: datetime, is_by_staff: bool = False
) -> None:
    """To one that is not yet confirmed."""
    same = select(EmailRow.user_id).filter_by(digest=digest_of(address))
    if connection.scalar(same.where(EmailRow.user_id != user_id, _is_excluded(now))):
        # It does not say why: that somebody is excluded is their own business.
        raise AddressRefusal("address_barred")
    remove(connection, user_id, now)
    row = {"user_id": user_id, "digest": digest_of(address), "address": address}
    was_reset = select(UserRow.masked_at.is_not(None)).filter_by(id=user_id)
    row["follows_issued_reset"] = is_by_staff or connection.execute(was_reset).scalar_one()
    connection.execute(insert(EmailRow).prefix_with("OR REPLACE"), row)


def barred_digests(now: datetime) -> Select[str]:
    """Of the addresses that no other account may have."""
    excluded = select(RestrictionRow.user_id).where(
        RestrictionRow.kind.in_(_BARRING), is_in_force(now)
    )
    return select(EmailRow.digest).where(EmailRow.user_id.in_(excluded))


def remove(connection: Connection, user_id: int, now: datetime) -> None:
    connection.execute(update(EmailRow).filter_by(user_id=user_id).values(address=None))
    connection.execute(delete(EmailRow).filter_by(user_id=user_id).where(~_is_excluded(now)))
    for purpose in (Purpose.RESET, Purpose.EMAIL):
        links.void(connection, now, user_id=user_id, purpose=purpose)


def propose(connection: Connection, user_id: int, address: str, now: datetime) -> str:
    """Returns the token that confirms it. Until then, the old address stays."""
    links.void(connection, now, user_id=user_id, purpose=Purpose.EMAIL)
    return links.make(connection, Purpose.EMAIL, user_id, now, email=address)


def make_resets(connection: Connection, name_or_address: str, now: datetime) -> list[Reset]:
    """Earlier links stay open, or anyone could void a player's link by asking for another."""
    query = select(UserRow.id, UserRow.name, EmailRow.address).join(EmailRow)
    query = query.where(EmailRow.address.is_not(None), EmailRow.confirmed_at.is_not(None))
    query = query.where(UserRow.closed_at.is_(None))
    if "@" in name_or_address:
        query = query.where(EmailRow.digest == digest_of(name_or_address))
    else:
        query = query.where(UserRow.folded_name == usernames.fold(name_or_address))
    found = connection.execute(query.order_by(UserRow.id).limit(_MOST_ACCOUNTS_MAILED)).all()
    return [
        Reset(
            user_id,
            name,
            address,
            links.make(connection, Purpose.RESET, user_id, now, email=address),
        )
        for user_id, name, address in found
        if address
        and len(links.mailed_to(connection, Purpose.RESET, user_id, now)) < MOST_OPEN_RESETS
    ]


def forget_old(connection: Connection, now: datetime) -> None:
    connection.execute(delete(EmailRow).where(EmailRow.address.is_(None), ~_is_excluded(now)))


def _is_excluded(now: datetime) -> ColumnElement[bool]:
    theirs = RestrictionRow.user_id == EmailRow.user_id
    return exists().where(theirs, RestrictionRow.kind.in_(_BARRING), is_in_force(now))


def digest_of(address: str) -> str:
    """The same for spellings that reach one mailbox: capitals, and a +tag."""
    local, _, domain = address.lower().rpartition("@")
    return hashlib.sha256(f"{local.partition('+')[0]}@{domain}".encode()).hexdigest()
