"""Tokens that work once and expire. Only their hashes are stored."""

import secrets
from datetime import datetime, timedelta
from enum import StrEnum, auto
from typing import NamedTuple

from sqlalchemy import (
    ColumnElement,
    Connection,
    Exists,
    SQLColumnExpression,
    delete,
    exists,
    insert,
    select,
    update,
)

from poker.services.accounts import sign_ins
from poker.services.staff.roles import is_barred
from poker.store.models import UserRow
from poker.store.models.accounts import LinkRow
from poker.text.refusal import Refusal


class Purpose(StrEnum):
    OPERATOR = auto()
    RESET = auto()
    WELCOME = auto()  # sets the first password of an account that staff made
    EMAIL = auto()
    SIGN_IN = auto()  # made by an API token
    CODE = auto()  # carries a sign-in from its password to its code


LASTS = {
    Purpose.OPERATOR: timedelta(days=7),
    Purpose.RESET: timedelta(hours=1),
    Purpose.WELCOME: timedelta(days=28),
    Purpose.EMAIL: timedelta(hours=24),
    Purpose.CODE: timedelta(minutes=10),
    Purpose.SIGN_IN: timedelta(minutes=5),
}

# A link that would last this much longer than any is given was made while the clock was ahead.
_CLOCK_SLACK = timedelta(days=2)


class Link(NamedTuple):
    user_id: int  # 0 for the operator's, who has no account yet
    name: str
    email: str
    made_by: int | None = None


def make(
    connection: Connection,
    purpose: Purpose,
    user_id: int | None,
    now: datetime,
    *,
    email: str = "",
    made_by: int | None = None,
    lasts: timedelta | None = None,
    token: str = "",
) -> str:
    token = token or secrets.token_hex(20)
    row = {"token_hash": sign_ins.id_of(token), "purpose": purpose, "user_id": user_id}
    terms = {"email": email, "made_by": made_by, "expires_at": now + (lasts or LASTS[purpose])}
    connection.execute(insert(LinkRow), row | terms)
    return token


def make_each(
    connection: Connection,
    purpose: Purpose,
    user_ids: list[int],
    now: datetime,
    made_by: int | None,
) -> list[str]:
    """A token for each, in one statement."""
    tokens = [secrets.token_hex(20) for _ in user_ids]
    terms = {
        "purpose": purpose,
        "email": "",
        "made_by": made_by,
        "expires_at": now + LASTS[purpose],
    }
    rows = [
        terms | {"token_hash": sign_ins.id_of(token), "user_id": user_id}
        for user_id, token in zip(user_ids, tokens, strict=True)
    ]
    connection.execute(insert(LinkRow), rows)
    return tokens


def was_made(connection: Connection, token: str) -> bool:
    query = select(LinkRow.purpose).filter_by(token_hash=sign_ins.id_of(token))
    return connection.scalar(query) is not None


def find(connection: Connection, purpose: Purpose, token: str, now: datetime) -> Link | None:
    row = connection.execute(
        select(LinkRow.user_id, UserRow.name, LinkRow.email, LinkRow.made_by)
        .outerjoin(UserRow, UserRow.id == LinkRow.user_id)
        .where(LinkRow.token_hash == sign_ins.id_of(token), LinkRow.purpose == purpose)
        .where(_is_open(purpose, now), UserRow.closed_at.is_(None))
        .where(~is_barred(LinkRow.made_by, now))
    ).first()
    return Link(row.user_id or 0, row.name or "", row.email, row.made_by) if row else None


def use(connection: Connection, purpose: Purpose, token: str, now: datetime) -> Link:
    if (link := find(connection, purpose, token, now)) is None:
        raise Refusal("link_gone")
    void(connection, now, token_hash=sign_ins.id_of(token))
    return link


def mailed_to(connection: Connection, purpose: Purpose, user_id: int, now: datetime) -> list[str]:
    """The address of each open link that was sent by mail."""
    query = select(LinkRow.email).filter_by(purpose=purpose, user_id=user_id)
    return list(connection.scalars(query.where(_is_open(purpose, now), LinkRow.email != "")))


def is_mailed(purpose: Purpose, user_id: SQLColumnExpression[int], now: datetime) -> Exists:
    """Whether they have such a link."""
    theirs = LinkRow.user_id == user_id, LinkRow.purpose == purpose
    return exists().where(*theirs, _is_open(purpose, now), LinkRow.email != "")


def void(connection: Connection, now: datetime, **matching: object) -> None:
    """By a mark and not by its date, so that no change of the clock revives it."""
    found = update(LinkRow).filter_by(**matching, has_ended=False)
    connection.execute(found.values(has_ended=True, email="", expires_at=now))


def forget_old(connection: Connection, now: datetime) -> None:
    """A spent row outlasts the sign-in whose form made it, and so could be sent again."""
    lapsed = update(LinkRow).filter_by(has_ended=False).where(LinkRow.expires_at <= now)
    connection.execute(lapsed.values(has_ended=True, email=""))
    long_ago = now - sign_ins.LASTS - timedelta(days=1)
    connection.execute(delete(LinkRow).where(LinkRow.expires_at <= long_ago))


def _is_open(purpose: Purpose, now: datetime) -> ColumnElement[bool]:
    latest = now + LASTS[purpose] + _CLOCK_SLACK
    return ~LinkRow.has_ended & (LinkRow.expires_at > now) & (LinkRow.expires_at <= latest)
