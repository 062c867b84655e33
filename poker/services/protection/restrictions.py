"""Breaks and exclusions that players choose, and the measures that staff take."""

from datetime import datetime, timedelta
from enum import StrEnum, auto
from typing import Any, NamedTuple

from sqlalchemy import (
    BindParameter,
    ColumnElement,
    Connection,
    Exists,
    bindparam,
    exists,
    insert,
    or_,
    select,
    update,
)

from poker.services import events
from poker.store.models import RestrictionRow
from poker.table.reasons import Reason
from poker.text.refusal import Refusal

SHORTEST_BREAK, LONGEST_BREAK = timedelta(hours=24), timedelta(weeks=6)
SHORTEST_EXCLUSION = timedelta(days=184)  # the most that six months can be
_SAME = timedelta(minutes=1)


class Kind(StrEnum):
    BREAK = auto()
    SELF_EXCLUSION = auto()
    EXCLUSION = auto()
    SUSPENSION = auto()
    MUTE = auto()
    WITHHOLDING = auto()  # of withdrawals

    @property
    def stops_play(self) -> Reason | None:
        return None if self in (Kind.MUTE, Kind.WITHHOLDING) else Reason(self.value)

    @property
    def is_own_choice(self) -> bool:
        return self in (Kind.BREAK, Kind.SELF_EXCLUSION)


class Restriction(NamedTuple):
    kind: Kind
    reason: str
    starts_at: datetime
    ends_at: datetime | None


def is_in_force(now: datetime | BindParameter[datetime]) -> ColumnElement[bool]:
    return or_(RestrictionRow.ends_at.is_(None), RestrictionRow.ends_at > now)


_IN_FORCE = (
    select(RestrictionRow.kind, RestrictionRow.reason)
    .add_columns(RestrictionRow.starts_at, RestrictionRow.ends_at)
    .where(RestrictionRow.user_id == bindparam("user_id"), is_in_force(bindparam("now")))
    .order_by(RestrictionRow.ends_at.desc().nulls_first())
)


def in_force(connection: Connection, user_id: int, now: datetime) -> list[Restriction]:
    """The one that lasts longest first."""
    found = connection.execute(_IN_FORCE, {"user_id": user_id, "now": now})
    return [Restriction(Kind(kind), why, starts, ends) for kind, why, starts, ends in found]


def has(connection: Connection, user_id: int, kind: Kind, now: datetime) -> bool:
    return any(each.kind is kind for each in in_force(connection, user_id, now))


def stopping_play(connection: Connection, user_id: int, now: datetime) -> Restriction | None:
    return next((x for x in in_force(connection, user_id, now) if x.kind.stops_play), None)


def is_kept_from_play(user_id: Any, now: datetime) -> Exists:
    """`stopping_play` as a condition, given a column of user ids."""
    kinds = [kind for kind in Kind if kind.stops_play]
    return exists().where(
        RestrictionRow.user_id == user_id, RestrictionRow.kind.in_(kinds), is_in_force(now)
    )


def impose(
    connection: Connection,
    user_id: int,
    kind: Kind,
    length: timedelta | None,
    now: datetime,
    reason: str = "",
) -> None:
    """With no `length` it has no end. A second of the same kind never shortens the first."""
    if kind is Kind.BREAK and not (length and SHORTEST_BREAK <= length <= LONGEST_BREAK):
        raise Refusal("break_length")
    if kind is Kind.SELF_EXCLUSION and length is not None and length < SHORTEST_EXCLUSION:
        raise Refusal("exclusion_length")
    row = {"user_id": user_id, "kind": kind, "reason": reason, "starts_at": now}
    ends_at = None if length is None else now + length
    # A repeat of the same form would add a row that can never be deleted.
    for each in in_force(connection, user_id, now) if kind.is_own_choice else ():
        if each.kind is kind and (
            each.ends_at is None or (ends_at and ends_at - each.ends_at < _SAME)
        ):
            return
    connection.execute(insert(RestrictionRow), row | {"ends_at": ends_at})
    events.add(connection, events.AccountChanged(user_id))
    if kind.stops_play:
        events.add(connection, events.MustStandUp(user_id, kind.stops_play))


def lift(connection: Connection, user_id: int, kind: Kind, now: datetime) -> None:
    if kind.is_own_choice:
        raise Refusal("cannot_shorten")
    running = update(RestrictionRow).filter_by(user_id=user_id, kind=kind).where(is_in_force(now))
    if not connection.execute(running.values(ends_at=now)).rowcount:
        raise Refusal("not_in_force")
    events.add(connection, events.AccountChanged(user_id))
