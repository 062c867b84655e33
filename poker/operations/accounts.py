"""Changing one's own account. Whatever guards it comes after `confirm_password`."""

from datetime import datetime
from typing import Any

from sqlalchemy import Connection

from poker.live import mail
from poker.live.site import Site
from poker.operations.writing import write, write_own
from poker.services.accounts import closing, emails, links, preferences, second_factor, users
from poker.services.accounts.links import Purpose
from poker.services.accounts.passwords import WrongPassword
from poker.services.accounts.sign_ins import SignIn
from poker.services.events import Change
from poker.services.messages import mail_log
from poker.text.refusal import Refusal


def confirm_password(site: Site, user_id: int, password: str) -> None:
    with site.database.read() as connection:
        user = users.credentials(connection, user_id)
    if not site.passwords.matches(user.password_hash if user else None, password):
        raise WrongPassword("wrong_password")


def change_password(site: Site, me: SignIn, password: str) -> None:
    """Ends every sign-in but the one that asks."""
    users.check_password(password)
    password_hash = site.passwords.hash(password)

    def job(db: Connection, now: datetime) -> None:
        users.set_password(db, me.person.id, password_hash, now, keep=me.id)
        emails.warn(db, me.person.id, Change.PASSWORD_CHANGED)

    write_own(site, me, job)


def save_address(site: Site, me: SignIn, address: str) -> None:
    """Unconfirmed, for a site that sends no mail."""
    write_own(site, me, lambda db, now: emails.change(db, me.person.id, address, now))


def ask_to_confirm_address(site: Site, me: SignIn, address: str) -> None:
    """Refused unless the mail server takes the link."""
    token = write_own(site, me, lambda db, now: emails.propose(db, me.person.id, address, now))
    if failure := mail.send_confirmation(site, me.person, address, token):
        if failure.fault is mail_log.Fault.RECIPIENT:
            raise emails.AddressRefusal("address_refused")
        raise Refusal("link_not_sent")


def confirm_address(site: Site, token: str) -> None:
    def job(db: Connection, now: datetime) -> None:
        link = links.use(db, Purpose.EMAIL, token, now)
        if emails.confirmed_of(db, link.user_id) != link.email:
            emails.warn(db, link.user_id, Change.ADDRESS_CHANGED)
        emails.confirm(db, link.user_id, link.email, now)

    write(site, job)


def remove_address(site: Site, me: SignIn) -> None:
    def job(db: Connection, now: datetime) -> None:
        emails.warn(db, me.person.id, Change.ADDRESS_REMOVED)
        emails.remove(db, me.person.id, now)

    write_own(site, me, job)


def turn_on_two_step(site: Site, me: SignIn, secret: str, code: str) -> list[str]:
    """Returns the recovery codes."""

    def job(db: Connection, now: datetime) -> list[str]:
        emails.warn(db, me.person.id, Change.TWO_STEP_ON)
        return second_factor.turn_on(db, site.cipher, me.person.id, secret, code, now)

    return write_own(site, me, job)


def turn_off_two_step(site: Site, me: SignIn) -> None:
    def job(db: Connection, now: datetime) -> None:
        if second_factor.turn_off(db, me.person.id):
            emails.warn(db, me.person.id, Change.TWO_STEP_OFF)

    write_own(site, me, job)


def replace_recovery_codes(site: Site, me: SignIn, sets_seen: int) -> list[str]:
    return write_own(
        site, me, lambda db, now: second_factor.replace_codes(db, me.person.id, sets_seen)
    )


def save_preferences(site: Site, user_id: int, changes: dict[str, Any]) -> None:
    write(site, lambda db, now: preferences.change(db, user_id, changes))


def close_account(site: Site, me: SignIn) -> None:
    write_own(site, me, lambda db, now: closing.close_own(db, me.person.id, now))
