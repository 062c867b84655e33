"""Signing up, in and out. Whatever lets somebody in returns a sign-in's token."""

from contextlib import nullcontext
from datetime import datetime

from sqlalchemy import Connection

from poker.live.runners.standstill import house_at_rest
from poker.live.site import Site
from poker.operations.writing import write, write_own
from poker.services.accounts import (
    invitations,
    links,
    recovery,
    second_factor,
    sign_ins,
    usernames,
    users,
)
from poker.services.accounts.devices import UNKNOWN, Device
from poker.services.accounts.links import Purpose
from poker.services.accounts.passwords import WrongPassword
from poker.services.accounts.preferences import want_hints
from poker.services.accounts.sign_ins import SignIn
from poker.services.applications import applying, queue
from poker.services.money import choosing_money
from poker.services.staff import site_settings, staff_log
from poker.services.staff.roles import Role, acting_operators, role_of
from poker.services.webhooks import news
from poker.table.reasons import Reason
from poker.text.message import Message
from poker.text.refusal import Refusal

_NO_MATCH = Message("no_such_sign_in")


class CodeNeeded(Refusal):
    """The password was right. `finish_sign_in` takes the ticket and a code."""

    def __init__(self, ticket: str) -> None:
        super().__init__(Message("code_needed"))
        self.ticket = ticket


class StillWaiting(Refusal):
    """The name and the password are those of an application, which has this key."""

    def __init__(self, key: str) -> None:
        super().__init__(Message("application_is.waiting"))
        self.key = key


def sign_up(
    site: Site,
    name: str,
    password: str,
    invitation: str = "",
    device: Device = UNKNOWN,
    hints: bool = False,
    application: str = "",
) -> str:
    """`application` is the key of one that they no longer need, and whose name they may take."""
    password_hash = hash_for_new_account(site, name, password)

    def job(db: Connection, now: datetime) -> str:
        invitations.admit(db, invitation, now)
        queue.withdraw(db, application, now)
        user_id = users.create(db, name, password_hash, now)
        want_hints(db, user_id, hints)
        news.signed_up(db, user_id, name, now)
        return sign_ins.start(db, user_id, now, device)

    return write(site, job)


def sign_up_guest(
    site: Site, guest: SignIn, name: str, password: str, invitation: str, hints: bool = False
) -> None:
    """They stay the same user, with the same sign-in and seat."""
    password_hash, user_id = hash_for_new_account(site, name, password), guest.person.id

    def job(db: Connection, now: datetime) -> None:
        if role_of(db, user_id) is not Role.GUEST:
            raise Refusal("has_account")
        invitations.admit(db, invitation, now)
        queue.withdraw_guests(db, user_id, now)
        users.give_account(db, user_id, name, password_hash, now)
        want_hints(db, user_id, hints)
        news.signed_up(db, user_id, name, now)
        # The others came in by the return code, which must not open an account.
        sign_ins.hand_on(db, user_id, Reason.SIGNED_UP, keep=guest.id)

    write_own(site, guest, job)


def make_operator_link(site: Site) -> str | None:
    """None if an operator can use the console."""
    return write(site, recovery.make_operator_link)


def become_operator(
    site: Site, link: str, name: str, password: str, money: str | None, device: Device
) -> str:
    password_hash = hash_for_new_account(site, name, password)

    def job(db: Connection, now: datetime) -> str:
        links.use(db, Purpose.OPERATOR, link, now)
        if acting_operators(db, now):  # one whose break has ended, perhaps
            raise Refusal("has_operator")
        if money:
            choosing_money.choose(db, money, site.clock.instant())
        user_id = users.create(db, name, password_hash, now, Role.OPERATOR)
        detail = Message(f"by_one_time_link.{site_settings.load(db).money}")
        staff_log.record(db, user_id, Message("log_became_operator"), now, detail=detail)
        return sign_ins.start(db, user_id, now, device)

    with site.database.read() as connection:
        is_fixed = bool(site.config.money) or site_settings.money_is_fixed(connection)
    is_change = money == "real" and not is_fixed
    with house_at_rest(site) if is_change else nullcontext():
        return write(site, job)


def sign_in(site: Site, name: str, password: str, device: Device = UNKNOWN) -> str:
    """Raises `CodeNeeded` for an account with a second factor, and `StillWaiting`."""
    with site.database.read() as connection:
        user = users.credentials(connection, name)
        applied = None if user else applying.credentials(connection, name)
    if applied:
        key, password_hash = applied
        is_right = site.passwords.matches(password_hash, password)
        raise StillWaiting(key) if is_right else WrongPassword(_NO_MATCH)
    matches = site.passwords.matches(user.password_hash if user else None, password)
    if user is None or not matches:
        raise WrongPassword(_NO_MATCH)

    def job(db: Connection, now: datetime) -> str | CodeNeeded:
        latest = users.credentials(db, name)  # they may have changed during the hash
        if latest is None or latest.password_hash != user.password_hash:
            raise WrongPassword(_NO_MATCH)
        if latest.is_closed:
            raise Refusal("account_closed")
        if second_factor.is_on(db, user.id):
            return CodeNeeded(links.make(db, Purpose.CODE, user.id, now))
        return sign_ins.start(db, user.id, now, device)

    if isinstance(result := write(site, job), CodeNeeded):
        raise result
    return result


def finish_sign_in(site: Site, ticket: str, code: str, device: Device) -> str:
    def job(db: Connection, now: datetime) -> str:
        user_id = links.use(db, Purpose.CODE, ticket, now).user_id
        second_factor.take_code(db, site.cipher, user_id, code, now)
        return sign_ins.start(db, user_id, now, device)

    return write(site, job)


def note_seen(site: Site, me: SignIn, device: Device) -> None:
    write(site, lambda db, now: sign_ins.mark_seen(db, me.id, device, now))


def sign_out(site: Site, user_id: int, sign_in_id: str) -> None:
    """One browser, if it is still signed in. Their seat is cashed out."""

    def job(db: Connection, now: datetime) -> None:
        if sign_in_id in sign_ins.live_ids(db, [user_id], now):
            sign_ins.sign_out(db, user_id, Reason.SIGNED_OUT, only=sign_in_id)

    write(site, job)


def sign_out_everywhere(site: Site, user_id: int) -> None:
    write(site, lambda db, now: sign_ins.sign_out(db, user_id, Reason.SIGNED_OUT))


def hash_for_new_account(site: Site, name: str, password: str) -> str:
    usernames.check(name)
    users.check_password(password)
    return site.passwords.hash(password)
