"""Who is staff, whether they may act as staff just now, and whom they may act on."""

from datetime import datetime
from enum import StrEnum, auto
from typing import Any

from sqlalchemy import ColumnElement, Connection, SQLColumnExpression, exists, select
from sqlalchemy.orm import aliased

from poker.services.protection import restrictions
from poker.store.models import RestrictionRow, UserRow
from poker.store.models.club.api import TokenRow
from poker.text.message import Message
from poker.text.refusal import Refusal


class Duty(StrEnum):
    """A part of running the site. Every staff page and staff operation names one."""

    MONEY = auto()  # cash requests, balances and statements
    TOURNAMENTS = auto()  # with their series and leaderboards
    CONDUCT = auto()  # reports, hands, chat and sanctions
    TABLES = auto()  # and cash nights, and voiding a hand
    MEMBERS = auto()  # letting people in, and back in
    SITE = auto()  # announcements, dealing, opening the site, mail, the audit and the whole log
    SETTINGS = auto()  # and roles, tokens and webhooks


class Scope(StrEnum):
    """What an API token may ask for. None includes another."""

    READ = auto()
    PLAYERS = auto()
    MONEY = auto()
    TABLES = auto()
    TOURNAMENTS = auto()
    WEBHOOKS = auto()
    SIGN_IN = "sign-in"


_DUTIES_OF_SCOPE = {
    Scope.READ: (),
    Scope.PLAYERS: (Duty.MEMBERS, Duty.CONDUCT),
    Scope.MONEY: (Duty.MONEY,),
    Scope.TABLES: (Duty.TABLES,),
    Scope.TOURNAMENTS: (Duty.TOURNAMENTS,),
    Scope.WEBHOOKS: (Duty.SETTINGS,),
    Scope.SIGN_IN: (Duty.MEMBERS,),
}


class Role(StrEnum):
    GUEST = auto()  # of home games only, with no password
    PLAYER = auto()
    CASHIER = auto()
    DIRECTOR = auto()
    MODERATOR = auto()
    STAFF = auto()
    OPERATOR = auto()
    TOKEN = auto()  # of the API. It is no person, and its duties come from its scopes.

    @property
    def duties(self) -> frozenset[Duty]:
        return _DUTIES.get(self, frozenset())

    @property
    def is_staff(self) -> bool:
        return self in STAFF_ROLES

    @property
    def text(self) -> Message:
        return Message(f"role_name.{self}")


_DUTIES = {
    Role.CASHIER: frozenset({Duty.MONEY}),
    Role.DIRECTOR: frozenset({Duty.TOURNAMENTS}),
    Role.MODERATOR: frozenset({Duty.CONDUCT}),
    Role.STAFF: frozenset(Duty) - {Duty.SETTINGS},
    Role.OPERATOR: frozenset(Duty),
}
STAFF_ROLES = tuple(_DUTIES)
ACCOUNT_ROLES = (Role.PLAYER, *STAFF_ROLES)
# Whatever keeps an account from playing also sets its role aside, for as long as it runs.
_BARRING = [kind for kind in restrictions.Kind if kind.stops_play]


def lesser_of(one: Role, other: Role) -> Role:
    """The role with no duty that either lacks."""
    if one.duties <= other.duties:
        return one
    return other if other.duties <= one.duties else Role.PLAYER


def role_of(connection: Connection, user_id: int) -> Role:
    """As given, whether or not it is set aside."""
    return Role(connection.execute(select(UserRow.role).filter_by(id=user_id)).scalar_one())


def is_barred(user_id: SQLColumnExpression[Any], now: datetime) -> ColumnElement[bool]:
    user, theirs = aliased(UserRow), RestrictionRow.user_id == user_id
    is_closed = exists().where(user.id == user_id, user.closed_at.is_not(None))
    in_force = RestrictionRow.kind.in_(_BARRING), restrictions.is_in_force(now)
    return is_closed | exists().where(theirs, *in_force)


def acting_operators(connection: Connection, now: datetime) -> list[int]:
    """Those who can use the console."""
    query = select(UserRow.id).filter_by(role=Role.OPERATOR).where(~is_barred(UserRow.id, now))
    return list(connection.scalars(query))


def holders_of(connection: Connection, duty: Duty) -> list[int]:
    """The people to tell of something that needs it."""
    has_it = UserRow.role.in_([role for role in STAFF_ROLES if duty in role.duties])
    return list(connection.scalars(select(UserRow.id).filter_by(closed_at=None).where(has_it)))


def check_not_barred(connection: Connection, staff_id: int, at: datetime) -> None:
    for each in restrictions.in_force(connection, staff_id, at):
        if each.kind.stops_play and each.starts_at <= at:
            raise Refusal("staff_restricted")


def duties_of(connection: Connection, user_id: int) -> frozenset[Duty]:
    """As given, whether or not they are set aside."""
    if (role := role_of(connection, user_id)) is not Role.TOKEN:
        return role.duties
    live = select(TokenRow.scopes).join(UserRow, UserRow.id == TokenRow.user_id)
    live = live.filter_by(id=user_id, closed_at=None)
    scopes = (connection.scalar(live) or "").split()
    return frozenset(duty for scope in scopes for duty in _DUTIES_OF_SCOPE[Scope(scope)])


def check_is_staff(connection: Connection, staff_id: int) -> None:
    if not duties_of(connection, staff_id):
        raise Refusal("no_longer_staff")


def check_duty(connection: Connection, by: int | None, duty: Duty, now: datetime) -> None:
    """The command line, for which `by` is None, may do anything."""
    if by is not None:
        check_is_staff(connection, by)
        check_not_barred(connection, by, now)
        if duty not in duties_of(connection, by):
            raise Refusal("operator_only" if duty is Duty.SETTINGS else "not_your_duty")


def check_may_act_on(connection: Connection, staff_id: int, user_id: int) -> None:
    """Or staff could pay themselves, or take each other's accounts with a reset link.

    Whether `staff_id` is barred depends on the time, so `staff_log.record` asks that.
    """
    check_is_staff(connection, staff_id)
    if role_of(connection, user_id) is Role.TOKEN:
        raise Refusal("is_a_token")
    is_operator = role_of(connection, staff_id) is Role.OPERATOR
    if not is_operator and role_of(connection, user_id).is_staff:
        raise Refusal("operator_only_for_staff")


def check_has_account(connection: Connection, user_id: int) -> None:
    if role_of(connection, user_id) is Role.GUEST:
        raise Refusal("is_a_guest")
