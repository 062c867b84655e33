"""Guests: users with no password and no money, who are known by one browser."""

import secrets
from datetime import datetime, timedelta

from sqlalchemy import (
    Connection,
    Exists,
    Select,
    String,
    cast,
    delete,
    exists,
    insert,
    select,
    update,
)

from poker.home_game.state import Stage
from poker.services.accounts import sign_ins
from poker.services.money import ledger
from poker.services.staff import site_settings
from poker.services.staff.roles import Role
from poker.store.models import AccountRow, Base, SignInRow, SittingRow, UserRow
from poker.store.models.games import GameRow, MemberRow
from poker.store.models.next_nights import AnswerRow
from poker.store.models.people import AvatarRow, PlayerNoteRow
from poker.store.models.settling import PayNoteRow
from poker.store.models.tournaments import EntryRow
from poker.text.refusal import Refusal

KEPT_FOR = timedelta(days=365)  # after their last sitting or entry
MOST_A_SWEEP = 200

# Tables whose rows go with a guest. A row in any other is a record, which keeps their name.
_BELONGINGS: tuple[str, ...] = (
    "sign_ins",
    "members",
    "notices",
    "mutes",
    "limits",
    "push_subscriptions",
)
_BELONGINGS += ("avatars", "player_notes", "pay_notes", "league_requests", "reminders")


def check_allowed(connection: Connection) -> None:
    if not site_settings.load(connection).allows_guests:
        raise Refusal("no_guests")


def create(connection: Connection, name: str, now: datetime) -> int:
    # No username has a #, so this uses none up, and still sorts and is found by the name.
    row = {"name": name, "folded_name": f"{name.casefold()}#{secrets.token_hex(8)}"}
    made = insert(UserRow).values(**row, password_hash="", role=Role.GUEST, created_at=now)
    user_id = connection.execute(made.returning(UserRow.id)).scalar_one()
    ledger.open_account(connection, ledger.player_account(user_id))  # empty until they sign up
    return user_id


def sweep(connection: Connection, now: datetime) -> None:
    """Delete those who left no record, and close those who have been away for a year."""
    references = [
        key.parent
        for table in Base.metadata.tables.values()
        for key in table.foreign_keys
        if key.references(UserRow.__table__)  # type: ignore[arg-type]
    ]
    belongings = [each for each in references if each.table.name in _BELONGINGS]
    records = [each for each in references if each.table.name not in _BELONGINGS]
    # Most who stay have sat, which an index answers; not every other record has one.
    no_record = (~exists().where(each == UserRow.id) for each in records)
    if ids := list(connection.scalars(_gone(now).where(~_has_sat(), *no_record))):
        for column in belongings:
            connection.execute(delete(column.table).where(column.in_(ids)))
        owners = select(cast(UserRow.id, String)).where(UserRow.id.in_(ids))
        own = delete(AccountRow).filter_by(kind=ledger.Holder.PLAYER)
        connection.execute(own.where(AccountRow.owner.in_(owners)))
        connection.execute(delete(UserRow).where(UserRow.id.in_(ids)))

    since = now - KEPT_FOR
    away = _gone(now).where(UserRow.closed_at.is_(None), UserRow.created_at <= since)
    has_entered = exists().where(EntryRow.user_id == UserRow.id, EntryRow.entered_at > since)
    away = away.where(~has_entered, ~_has_sat().where(SittingRow.ended_at > since))
    if ids := list(connection.scalars(away)):
        memberships = update(MemberRow).where(MemberRow.user_id.in_(ids))
        connection.execute(memberships.filter_by(removed_at=None).values(removed_at=now))
        for model in (AvatarRow, PlayerNoteRow, PayNoteRow):
            connection.execute(delete(model).where(model.user_id.in_(ids)))
        closed = update(UserRow).where(UserRow.id.in_(ids))
        connection.execute(closed.values(closed_at=now, preferences={}))


def _has_sat() -> Exists:
    return exists().where(SittingRow.user_id == UserRow.id)


def _gone(now: datetime) -> Select[int]:
    """Guests whom no browser knows, and whom no open game or next night can be waiting on."""
    is_known = exists().where(SignInRow.user_id == UserRow.id, sign_ins.is_live(now))
    is_expected = exists().where(
        MemberRow.user_id == UserRow.id,
        MemberRow.game_id == GameRow.id,
        GameRow.stage != Stage.ENDED,
    )
    has_answered = exists().where(AnswerRow.user_id == UserRow.id)
    query = select(UserRow.id).filter_by(role=Role.GUEST)
    query = query.where(~is_known, ~is_expected, ~has_answered)
    return query.limit(MOST_A_SWEEP)
