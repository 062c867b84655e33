"""Asking to join a site whose sign-up is by approval."""

from typing import NamedTuple

from poker.live import mail
from poker.live.site import Site
from poker.operations.signing_in import hash_for_new_account
from poker.operations.writing import write
from poker.services.applications import applying, queue
from poker.services.applications.applying import Applicant


class Applied(NamedTuple):
    key: str
    has_mail_failed: bool


def apply(site: Site, who: Applicant, password: str) -> Applied:
    password_hash = hash_for_new_account(site, who.name, password)
    key, link = write(site, lambda db, now: applying.apply(db, who, password_hash, now))
    if not who.address:
        return Applied(key, False)
    failure = mail.send_applicants_confirmation(site, who.address, who.language, link)
    return Applied(key, failure is not None)


def confirm_address(site: Site, token: str) -> None:
    write(site, lambda db, now: applying.confirm_address(db, token))


def withdraw(site: Site, key: str) -> None:
    write(site, lambda db, now: queue.withdraw(db, key, now))
