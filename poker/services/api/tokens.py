"""Making, finding and revoking the API's tokens. Only their hashes are stored."""

import secrets
from collections.abc import Collection
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from sqlalchemy import Connection, insert, select, update

from poker.services import notes
from poker.services.accounts import sign_ins
from poker.services.accounts.sign_ins import id_of
from poker.services.money import ledger
from poker.services.staff import staff_log
from poker.services.staff.roles import Role, Scope
from poker.services.webhooks import hooks
from poker.store.models import UserRow
from poker.store.models.club.api import TokenRow
from poker.table.reasons import Reason
from poker.text.message import Message
from poker.text.refusal import Refusal

PREFIX = "fairfelt_"  # so that a leaked one can be searched for
LONGEST_NAME, MOST_TOKENS = 40, 50
USE_NOTED_EVERY = timedelta(minutes=10)

_LIVE = (
    select(TokenRow, UserRow.created_at)
    .join(UserRow, UserRow.id == TokenRow.user_id)
    .where(UserRow.closed_at.is_(None))
    .order_by(TokenRow.user_id)
)


class Token(NamedTuple):
    id: int  # as a user
    name: str
    scopes: tuple[Scope, ...]
    created_at: datetime
    used_at: datetime | None


def fresh_secret() -> str:
    return PREFIX + secrets.token_hex(20)


def make(
    connection: Connection,
    by: int | None,
    name: str,
    scopes: Collection[Scope],
    secret: str,
    now: datetime,
) -> Token:
    """A second time with the same `secret` gives the first."""
    if connection.scalar(select(TokenRow.name).filter_by(secret_hash=id_of(secret))):
        if earlier := find(connection, secret):
            return earlier
        raise Refusal("token_form_stale")
    name = notes.tidy(name, Message("token_needs_name"), LONGEST_NAME)
    if not scopes:
        raise Refusal("token_needs_scope")
    if named(connection, name):
        raise Refusal("token_name_taken", name=name)
    if len(every(connection)) >= MOST_TOKENS:
        raise Refusal("too_many_tokens", most=MOST_TOKENS)
    # No username has a space or a #, so it can neither pass for a person nor use up a name.
    user = {"name": f"{name} (API)", "folded_name": f"#{secrets.token_hex(8)}", "password_hash": ""}
    made = insert(UserRow).values(**user, role=Role.TOKEN, created_at=now).returning(UserRow.id)
    id = connection.execute(made).scalar_one()
    ledger.open_account(connection, ledger.player_account(id))  # as every user has. It stays empty.
    in_order = tuple(scope for scope in Scope if scope in scopes)
    row = {"user_id": id, "name": name, "secret_hash": id_of(secret), "made_by": by}
    connection.execute(insert(TokenRow), row | {"scopes": " ".join(in_order)})
    detail = Message("token_scopes", scopes=tuple(map(str, in_order)))
    staff_log.record(connection, by, Message("log_made_token", name=name), now, detail=detail)
    return Token(id, name, in_order, now, None)


def find(connection: Connection, secret: str) -> Token | None:
    row = connection.execute(_LIVE.where(TokenRow.secret_hash == id_of(secret))).first()
    return _token(row) if row else None


def every(connection: Connection) -> list[Token]:
    """That is not revoked, the oldest first."""
    return list(map(_token, connection.execute(_LIVE)))


def named(connection: Connection, name: str) -> Token | None:
    return next((x for x in every(connection) if x.name.casefold() == name.casefold()), None)


def note_use(connection: Connection, id: int, now: datetime) -> None:
    connection.execute(update(TokenRow).filter_by(user_id=id).values(used_at=now))


def revoke(connection: Connection, by: int | None, id: int, now: datetime) -> None:
    if (token := next((each for each in every(connection) if each.id == id), None)) is None:
        raise Refusal("token_gone")
    _close(connection, id, now)
    staff_log.append(connection, by, Message("log_revoked_token", name=token.name), now)


def revoke_made_by(connection: Connection, maker_id: int, now: datetime) -> None:
    """Whoever made a token may have kept it, and with it the rights that they are losing."""
    for row in connection.execute(_LIVE.where(TokenRow.made_by == maker_id)).all():
        _close(connection, row.user_id, now)
        action = Message("log_lost_token", name=row.name)
        staff_log.append(connection, maker_id, action, now)


def revoke_all(connection: Connection, now: datetime) -> None:
    for token in every(connection):
        revoke(connection, staff_log.COMMAND_LINE, token.id, now)


def _close(connection: Connection, id: int, now: datetime) -> None:
    """Its unused links stop working too, since `links.find` asks whether their maker is barred."""
    connection.execute(update(UserRow).filter_by(id=id).values(closed_at=now))
    hooks.turn_off_made_by(connection, id, now)
    for user_id in connection.scalars(select(UserRow.id).filter_by(linked_by=id)).all():
        sign_ins.end_by_link(connection, user_id, Reason.SIGNED_OUT_BY_STAFF)


def _token(row: Any) -> Token:
    scopes = tuple(map(Scope, row.scopes.split()))
    return Token(row.user_id, row.name, scopes, row.created_at, row.used_at)
