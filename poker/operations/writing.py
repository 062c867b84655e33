"""The transaction of an operation."""

from collections.abc import Callable
from datetime import datetime
from typing import TypeVar

from sqlalchemy import Connection

from poker.live.site import Site
from poker.services.accounts import sign_ins
from poker.services.staff.roles import Duty, check_duty

T = TypeVar("T")
Job = Callable[[Connection, datetime], T]


def write(site: Site, job: Job[T]) -> T:
    """Runs `job(connection, now)`, and returns once it is on disk and its events are told."""
    return site.dispatcher.write(lambda db: job(db, site.clock.now()))


def write_own(site: Site, me: sign_ins.SignIn, job: Job[T]) -> T:
    """If they are still signed in. A reset may have come while their password was hashed."""

    def checked(connection: Connection, now: datetime) -> T:
        sign_ins.check_live(connection, me.person.id, me.id, now)
        return job(connection, now)

    return write(site, checked)


def write_as_staff(site: Site, by: int | None, duty: Duty, job: Job[T]) -> T:
    """If they still have that duty, and nothing bars them."""

    def checked(connection: Connection, now: datetime) -> T:
        check_duty(connection, by, duty, now)
        return job(connection, now)

    return write(site, checked)


def check_staff(site: Site, by: int | None, duty: Duty) -> None:
    """Before a command to a runner, which makes its own transaction."""
    with site.database.read() as connection:
        check_duty(connection, by, duty, site.clock.now())
