"""Whether someone may bring money, sit, or be dealt in. Ask in the transaction that lets them."""

from collections.abc import Callable, Iterable, Iterator
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import JSON, Connection, bindparam, exists, func, select

from poker.rules.money import Cents
from poker.services.accounts import age, sign_ins
from poker.services.groups import membership
from poker.services.protection import limits, restrictions
from poker.services.protection.limits import Kind
from poker.services.protection.usage import usage
from poker.services.staff import site_settings
from poker.services.staff.roles import Role, role_of
from poker.store.models import LimitRow, RestrictionRow, SittingRow, UserRow
from poker.store.prepared import Prepared
from poker.table.reasons import Reason
from poker.table.seat import Seat
from poker.text.amount import Amount
from poker.text.message import Message
from poker.text.refusal import Refusal

AT_TABLES = (Kind.WAGER, Kind.LOSS)
ON_DEPOSITS = (Kind.DEPOSIT_DAY, Kind.DEPOSIT_WEEK, Kind.DEPOSIT_MONTH)

_NEEDS_A_LOOK = (
    exists().where(LimitRow.user_id == UserRow.id)
    | exists().where(RestrictionRow.user_id == UserRow.id)
    | UserRow.closed_at.is_not(None)
)
_STANDINGS = Prepared(
    select(
        UserRow.id,
        UserRow.role,
        _NEEDS_A_LOOK,
        select(SittingRow.must_end_because)
        .filter_by(user_id=UserRow.id, ended_at=None)
        .scalar_subquery(),
    ).where(
        UserRow.id.in_(
            select(func.json_each(bindparam("ids", type_=JSON)).table_valued("value").c.value)
        )
    )
)


class Barred(NamedTuple):
    """A seat must be cashed out, or in a tournament sat out, before the next hand can be dealt."""

    person_id: int
    reason: Reason


class Denied(NamedTuple):
    """They may not bring those chips, enter, or play on."""

    person_id: int
    refusal: Refusal  # for them alone, since it can name a limit or an exclusion


Verdict = Barred | Denied  # against a change, of which nothing is then stored


class Room(NamedTuple):
    """What one limit still allows."""

    left: Cents  # below zero once it is passed
    kind: Kind
    refusal: Message


def denial(person_id: int, check: Callable[[], None]) -> Denied | None:
    """One of the checks that forms also make, as a verdict."""
    try:
        check()
    except Refusal as refusal:
        return Denied(person_id, refusal)
    return None


def check_not_stopped(connection: Connection, user_id: int, now: datetime) -> None:
    if reason := _stopped(connection, user_id, now):
        raise Refusal(Message("cannot_play", because=reason.because))


def check_may_play(
    connection: Connection, user_id: int, now: datetime, at_house: bool = True
) -> None:
    check_not_stopped(connection, user_id, now)
    role = role_of(connection, user_id)
    if at_house and role is Role.GUEST:
        raise Refusal(Message("guest_at_house"))
    if role is Role.GUEST and not site_settings.load(connection).allows_guests:
        is_seated = select(SittingRow.key).filter_by(user_id=user_id, ended_at=None)
        if not connection.scalar(is_seated):
            raise Refusal(Message("guests_no_longer"))
    if at_house and role.is_staff and site_settings.load(connection).is_real_money:
        raise Refusal(Message("staff_cannot_play"))
    # They cannot sign in yet, but staff can enter them in an event: for play money, that is fine.
    if not age.is_confirmed(connection, user_id) and site_settings.load(connection).is_real_money:
        raise Refusal("age_not_confirmed")


def check_in_group(connection: Connection, user_id: int, group_id: int | None) -> None:
    if group_id and membership.outsiders(connection, group_id, [user_id]):
        raise Refusal("for_group_only", group=membership.names(connection)[group_id])


def tightest_at_tables(connection: Connection, user_id: int, now: datetime) -> Room | None:
    return min(_rooms(connection, user_id, AT_TABLES, now), default=None)


def check_buy_in(
    connection: Connection, user_id: int, amount: Cents, now: datetime, at_house: bool = True
) -> None:
    check_may_play(connection, user_id, now, at_house)
    if (room := tightest_at_tables(connection, user_id, now)) and amount > room.left:
        raise Refusal(room.refusal)


def check_deposit(connection: Connection, user_id: int, amount: Cents, now: datetime) -> None:
    """For refills of play money too."""
    if reason := _stopped(connection, user_id, now):
        raise Refusal(Message("cannot_add_money", because=reason.because))
    if (room := tightest_on_deposits(connection, user_id, now)) and amount > room.left:
        raise Refusal(room.refusal)


def tightest_on_deposits(connection: Connection, user_id: int, now: datetime) -> Room | None:
    return min(_rooms(connection, user_id, ON_DEPOSITS, now), default=None)


def barred_seat(
    connection: Connection, seats: Iterable[Seat], now: datetime, group_id: int | None = None
) -> Barred | None:
    """The first who may not stay. For most tables this is one query, and for a group's two."""
    marked_staff = {seat.person.id: seat.is_staff for seat in seats}
    if group_id and (outside := membership.outsiders(connection, group_id, list(marked_staff))):
        return Barred(outside[0], Reason.NOT_IN_GROUP)
    seated = _STANDINGS.run(connection, ids=list(marked_staff)).fetchall()
    for user_id, role, has_history, signed_out_because in seated:
        if signed_out_because:
            return Barred(user_id, Reason(signed_out_because))
        if Role(role).is_staff != marked_staff[user_id]:
            return Barred(user_id, Reason.ROLE_CHANGED)
        if has_history and (reason := _why_not_dealt(connection, user_id, now)):
            return Barred(user_id, reason)
    return None


def barred_entrant(connection: Connection, seats: Iterable[Seat], now: datetime) -> Barred | None:
    """The same at a tournament's table, where those who sit out are dealt in regardless."""
    playing = [seat.person.id for seat in seats if not seat.sitting_out]
    for user_id, _, has_history, _ in _STANDINGS.run(connection, ids=playing).fetchall():
        if has_history and (reason := _why_not_dealt(connection, user_id, now)):
            return Barred(user_id, reason)
    return None


def check_may_return(connection: Connection, user_id: int, now: datetime) -> None:
    if reason := _why_not_dealt(connection, user_id, now):
        raise Refusal(Message("cannot_play_on", because=reason.because))


def _why_not_dealt(connection: Connection, user_id: int, now: datetime) -> Reason | None:
    if reason := _stopped(connection, user_id, now):
        return reason
    if (room := tightest_at_tables(connection, user_id, now)) and room.left < 0:
        return Reason.WAGER_LIMIT if room.kind is Kind.WAGER else Reason.LOSS_LIMIT
    return None


def _stopped(connection: Connection, user_id: int, now: datetime) -> Reason | None:
    if connection.scalar(select(UserRow.closed_at).filter_by(id=user_id)):
        return Reason.ACCOUNT_CLOSED
    if restriction := restrictions.stopping_play(connection, user_id, now):
        return restriction.kind.stops_play
    return Reason.SESSION_TIME if sign_ins.out_of_time(connection, now, user_id) else None


def _rooms(
    connection: Connection, user_id: int, kinds: tuple[Kind, ...], now: datetime
) -> Iterator[Room]:
    for kind, limit in limits.of(connection, user_id).items():
        if kind in kinds:
            left = limit.value - usage(connection, user_id, kind, now).used
            most, rest = map(site_settings.currency(connection).amount, (limit.value, left))
            yield Room(left, kind, _what_is_left(kind, most, rest))


def _what_is_left(kind: Kind, most: Amount, left: Amount) -> Message:
    limit = Message(f"limit.{kind}")
    if left.value <= 0:
        return Message("limit_leaves_nothing", limit=limit, most=most)
    return Message("limit_leaves_only", limit=limit, most=most, left=left)
