"""Signed-in browsers. Each holds a random token, of which only the hash is stored."""

import hashlib
import secrets
from collections.abc import Collection
from datetime import datetime, timedelta
from typing import NamedTuple

from sqlalchemy import (
    ColumnElement,
    Connection,
    bindparam,
    delete,
    func,
    insert,
    select,
    update,
)

from poker.services import events
from poker.services.accounts import age
from poker.services.accounts.devices import UNKNOWN, Device
from poker.services.accounts.preferences import USUAL, Preferences
from poker.services.protection import restrictions
from poker.services.protection.limits import Kind
from poker.services.staff.roles import Role
from poker.store.models import LimitRow, SignInRow, SittingRow, UserRow
from poker.table.reasons import Reason
from poker.table.seat import Person
from poker.text.message import Text
from poker.text.refusal import Refusal

LASTS = timedelta(days=30)  # from its last use
MOST_FOR_AN_ACCOUNT = 100
PAGE_SIZE = 10
# The sweep runs only now and then, and no address may be kept for more than thirty days.
_ADDRESS_KEPT_FOR = LASTS - timedelta(hours=1)

_last_use = func.coalesce(SignInRow.seen_at, SignInRow.created_at)

# Built once, since every request runs them and building costs more than running.
_IS_RECENT = _last_use > bindparam("oldest")
_BY_HASH = (
    select(UserRow.id, UserRow.name, UserRow.role, SignInRow.ended_because, SignInRow.seen_at)
    .add_columns(UserRow.preferences)
    .join(SignInRow)
    .where(SignInRow.token_hash == bindparam("hash"), _IS_RECENT)
)
# A session runs from the oldest sign-in still open, so that a second device buys no more time.
# A sign-in lasts for weeks, so the time before there was a limit does not count.
_counts_from = func.max(SignInRow.created_at, func.coalesce(LimitRow.set_at, SignInRow.created_at))
_TIMED_SESSIONS = (
    select(LimitRow.user_id, LimitRow.value, func.min(_counts_from).label("began"))
    .join(SignInRow, SignInRow.user_id == LimitRow.user_id)
    .where(LimitRow.kind == Kind.SESSION, SignInRow.ended_because.is_(None), _IS_RECENT)
    .group_by(LimitRow.user_id)
)
_OWN_TIMED_SESSION = _TIMED_SESSIONS.where(LimitRow.user_id == bindparam("user_id"))


class SignIn(NamedTuple):
    id: str  # the token's hash
    person: Person
    role: Role  # a player's, while theirs is set aside
    ended_because: Reason | None
    seen_at: datetime | None
    off_duty_because: Reason | None = None
    preferences: Preferences = USUAL  # as the request began


class Listed(NamedTuple):
    id: str
    device: Text
    address: str
    created_at: datetime
    seen_at: datetime | None


def id_of(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


def is_live(now: datetime) -> ColumnElement[bool]:
    return SignInRow.ended_because.is_(None) & (_last_use > now - LASTS)


def start(
    connection: Connection, user_id: int, now: datetime, device: Device = UNKNOWN, token: str = ""
) -> str:
    """Returns the token, which is random unless one is given."""
    age.check_confirmed(connection, user_id)  # so whatever lets them in has asked
    if out_of_time(connection, now, user_id):
        end(connection, user_id, Reason.SESSION_TIME)
    end_by_link(connection, user_id, Reason.SIGNED_IN_ELSEWHERE)
    own = select(SignInRow.token_hash).filter_by(user_id=user_id)
    surplus = own.order_by(_last_use.desc()).offset(MOST_FOR_AN_ACCOUNT - 1)
    connection.execute(delete(SignInRow).where(SignInRow.token_hash.in_(surplus)))
    token = token or secrets.token_urlsafe(32)
    row = {"token_hash": id_of(token), "user_id": user_id, "created_at": now}
    seen = {"device": device.name, "address": device.address, "seen_at": now}
    connection.execute(insert(SignInRow), row | seen)
    return token


def started_at(connection: Connection, token: str) -> datetime | None:
    return connection.scalar(select(SignInRow.created_at).filter_by(token_hash=id_of(token)))


def mark_seen(connection: Connection, sign_in_id: str, device: Device, now: datetime) -> None:
    """Never to an earlier time, or a clock that is far behind would end it once corrected."""
    row = update(SignInRow).filter_by(token_hash=sign_in_id, ended_because=None)
    seen = {"seen_at": now, "device": device.name, "address": device.address}
    connection.execute(row.where(_last_use <= now).values(seen))


def keep_alive(connection: Connection, sign_in_ids: Collection[str], now: datetime) -> None:
    """For those with a socket open, which may ask for no page. Their address is old by now."""
    nearly_over = is_live(now) & (_last_use <= now - LASTS + timedelta(days=1))
    if ids := set(connection.scalars(select(SignInRow.token_hash).where(nearly_over))):
        rows = update(SignInRow).where(SignInRow.token_hash.in_(ids.intersection(sign_in_ids)))
        connection.execute(rows.values(seen_at=now, address=""))


def listed(
    connection: Connection, user_id: int, first: str, page: int, now: datetime
) -> list[Listed]:
    """A page from 0, led by the sign-in `first`, and one more if there is a next page."""
    row = SignInRow
    query = (
        select(row.token_hash, row.device, row.address, row.created_at, row.seen_at)
        .where(row.user_id == user_id, is_live(now))
        .order_by(row.token_hash != first, row.seen_at.desc(), row.token_hash)
        .offset(page * PAGE_SIZE)
        .limit(PAGE_SIZE + 1)
    )
    return list(map(Listed._make, connection.execute(query)))


def forget_addresses(connection: Connection, now: datetime) -> None:
    # Also one seen while the clock was ahead, which would otherwise be kept for longer.
    is_due = ~_last_use.between(now - _ADDRESS_KEPT_FOR, now + timedelta(minutes=30))
    connection.execute(update(SignInRow).where(is_due, SignInRow.address != "").values(address=""))


def forget_old(connection: Connection, steady_now: datetime) -> None:
    connection.execute(delete(SignInRow).where(_last_use <= steady_now - LASTS))


def look_up(connection: Connection, token: str, now: datetime) -> SignIn | None:
    row = connection.execute(_BY_HASH, {"hash": id_of(token), "oldest": now - LASTS}).first()
    if row is None:
        return None
    ended = Reason(row.ended_because) if row.ended_because else None
    if not ended and out_of_time(connection, now, row.id):
        ended = Reason.SESSION_TIME
    person, own = Person(row.id, row.name), Preferences(**row.preferences)
    found = SignIn(id_of(token), person, Role(row.role), ended, row.seen_at, preferences=own)
    if found.role.is_staff and (bar := restrictions.stopping_play(connection, row.id, now)):
        return found._replace(role=Role.PLAYER, off_duty_because=bar.kind.stops_play)
    return found


def person_with(connection: Connection, token: str, now: datetime) -> Person | None:
    sign_in = look_up(connection, token, now)
    return sign_in.person if sign_in and not sign_in.ended_because else None


def end(
    connection: Connection,
    user_id: int,
    because: Reason,
    only: str | None = None,
    keep: str | None = None,
) -> None:
    """All of a player's sign-ins, or the one whose id is `only`, or all but `keep`."""
    live = update(SignInRow).filter_by(user_id=user_id, ended_because=None)
    live = live.where(SignInRow.token_hash == only if only else SignInRow.token_hash != keep)
    if connection.execute(live.values(ended_because=because, device="", address="")).rowcount:
        sitting = update(SittingRow).filter_by(user_id=user_id, ended_at=None)
        connection.execute(sitting.values(must_end_because=because))
        events.add(connection, events.SignInsEnded(user_id))


def end_by_link(connection: Connection, user_id: int, because: Reason) -> None:
    """A sign-in by an API token's link is an account's only one, or it could watch another."""
    linked = update(UserRow).filter_by(id=user_id).where(UserRow.linked_at.is_not(None))
    if connection.execute(linked.values(linked_at=None, linked_by=None, linked_through=0)).rowcount:
        end(connection, user_id, because)
        events.add(connection, events.NotesChanged(user_id))


def sign_out(
    connection: Connection, user_id: int, because: Reason, only: str | None = None
) -> None:
    """As `end`, and they give up their seat at once."""
    events.add(connection, events.MustStandUp(user_id, because))
    end(connection, user_id, because, only)


def hand_on(connection: Connection, user_id: int, because: Reason, keep: str | None) -> None:
    """End a guest's sign-ins for another browser to take over, which keeps their seat."""
    live = update(SignInRow).filter_by(user_id=user_id, ended_because=None)
    live = live.where(SignInRow.token_hash != keep)
    connection.execute(live.values(ended_because=because, device="", address=""))
    events.add(connection, events.SignInsEnded(user_id))


def live_ids(connection: Connection, user_ids: Collection[int], now: datetime) -> set[str]:
    query = select(SignInRow.token_hash).where(SignInRow.user_id.in_(user_ids), is_live(now))
    return set(connection.scalars(query))


def check_live(connection: Connection, user_id: int, sign_in_id: str, now: datetime) -> None:
    """For a change that waited on a password hash, during which a reset may have ended it."""
    if sign_in_id not in live_ids(connection, [user_id], now):
        raise Refusal("signed_out_meanwhile")


def session_began(connection: Connection, user_id: int, now: datetime) -> datetime | None:
    """None without a session limit."""
    own = connection.execute(_OWN_TIMED_SESSION, {"user_id": user_id, "oldest": now - LASTS})
    return next((session.began for session in own), None)


def out_of_time(connection: Connection, now: datetime, user_id: int | None = None) -> list[int]:
    """Those whose session has reached their limit: of everyone, or of this one player."""
    query = _TIMED_SESSIONS if user_id is None else _OWN_TIMED_SESSION
    sessions = connection.execute(query, {"user_id": user_id, "oldest": now - LASTS})
    return [id for id, minutes, began in sessions if now >= began + timedelta(minutes=minutes)]
