"""Reminding those who asked that a tournament is about to start."""

from collections.abc import Callable
from datetime import datetime
from functools import partial
from typing import TYPE_CHECKING

from sqlalchemy import Connection

from poker.live import mail
from poker.live.notifications import notes
from poker.services.messages.mail_log import Failure, Fault
from poker.services.reminders import giving

if TYPE_CHECKING:
    from poker.live.site import Site


def look(site: "Site") -> None:
    def finds(what: Callable[[Connection, datetime], bool]) -> bool:
        with site.database.read() as connection:
            return what(connection, site.clock.now())

    while finds(giving.needs_tidying):
        site.dispatcher.write(lambda db: giving.tidy(db, site.clock.now()))
    while site.settings.is_open and finds(giving.any_due):
        for due in site.dispatcher.write(lambda db: giving.give(db, site.clock.now())):
            site.notifier.notify(due.user_id, notes.reminder(due, site.clock.now()))


def send_mail(site: "Site") -> None:
    """A job of its own, so that a slow mail server delays no notice and no password reset.

    Each is marked just before it goes. So a crash can lose one, but never sends one twice.
    """
    if not site.mailer.is_set_up:
        return
    with site.database.read() as connection:
        owed = giving.owed_mail(connection, site.clock.now())
    for key in owed:
        if site.is_stopping or not site.settings.is_open:
            return
        if not (taken := site.database.write(partial(_take, site, key))):
            continue
        due, address = taken
        if failure := mail.send_reminder(site, due, address):
            if failure.is_worth_another_try:
                site.database.write(partial(_put_back, site, key, due.starts_at, failure))
            if failure.fault in (Fault.UNREACHABLE, Fault.SILENT):
                return  # the rest wait for the next round


def _take(site: "Site", key: giving.Key, connection: Connection) -> tuple[giving.Due, str] | None:
    return giving.take_mail(connection, key, site.clock.now())


def _put_back(
    site: "Site", key: giving.Key, starts_at: datetime, failure: Failure, connection: Connection
) -> None:
    """A server that says to wait gets a tenth of the time left, or it could be asked all day."""
    now = site.clock.now()
    after = now if failure.fault is Fault.UNREACHABLE else now + (starts_at - now) / 10
    giving.put_mail_back(connection, key, starts_at, after)
