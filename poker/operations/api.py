"""Tokens, and what only a token does. For the rest, the API calls the console's operations."""

from collections.abc import Collection
from datetime import datetime

from sqlalchemy import Connection

from poker.live import hiding
from poker.live.site import Site
from poker.operations.writing import write, write_as_staff
from poker.services.accounts import age, links, second_factor
from poker.services.accounts.devices import Device
from poker.services.accounts.links import Purpose
from poker.services.api import answers, players, sign_in_links, tokens
from poker.services.staff.roles import Duty, Scope


def make_token(
    site: Site, by: int | None, name: str, scopes: Collection[Scope], secret: str
) -> tokens.Token:
    return write_as_staff(
        site, by, Duty.SETTINGS, lambda db, now: tokens.make(db, by, name, scopes, secret, now)
    )


def revoke_token(site: Site, by: int | None, id: int) -> None:
    write_as_staff(site, by, Duty.SETTINGS, lambda db, now: tokens.revoke(db, by, id, now))


def note_use(site: Site, token: tokens.Token) -> None:
    if not token.used_at or abs(site.clock.now() - token.used_at) > tokens.USE_NOTED_EVERY:
        write(site, lambda db, now: tokens.note_use(db, token.id, now))


def keep_answer(site: Site, key: str, answer: answers.Answer) -> None:
    write(site, lambda db, now: answers.keep(db, key, answer, now))


def add_player(site: Site, by: int, name: str, address: str, key: str) -> int:
    """Returns their id. `key` is the same for a repeat."""
    return write_as_staff(
        site, by, Duty.MEMBERS, lambda db, now: players.add(db, by, name, address, key, now)
    )


def make_sign_in_link(site: Site, by: int, user_id: int) -> str:
    """Returns its token."""
    return write_as_staff(
        site, by, Duty.MEMBERS, lambda db, now: sign_in_links.make(db, by, user_id, now)
    )


def sign_in_by_link(site: Site, token: str, code: str, is_adult: bool, device: Device) -> str:
    """Returns a sign-in's token, and ends all others. A wrong code leaves the link unused."""
    with site.database.read() as connection:
        if found := links.find(connection, Purpose.SIGN_IN, token, site.clock.now()):
            hiding.check_can_hide(site.tables, found.user_id)

    def job(db: Connection, now: datetime) -> str:
        link = links.use(db, Purpose.SIGN_IN, token, now)
        if second_factor.is_on(db, link.user_id):
            second_factor.take_code(db, site.cipher, link.user_id, code, now)
        if is_adult:
            age.confirm(db, link.user_id)
        return sign_in_links.sign_in(db, link, device, now)

    return write(site, job)
