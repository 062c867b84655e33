"""The site's settings and switches."""

from datetime import datetime
from typing import Any

from sqlalchemy import Connection

from poker.live import mail
from poker.live.site import Site
from poker.operations.writing import write_as_staff
from poker.services import events
from poker.services.messages import mail_log
from poker.services.restore import movements
from poker.services.staff import site_settings, staff_log
from poker.services.staff.roles import Duty
from poker.text.message import Message
from poker.text.refusal import Refusal


class NotReconciled(Refusal):
    pass


def change_settings(site: Site, by: int | None, **changes: Any) -> None:
    _change(site, by, changes, Duty.SETTINGS)


def set_address(site: Site, by: int, url: str) -> None:
    """An empty one forgets it."""
    if site.reach.own_proxy or site.config.address:
        raise Refusal("address_is_fixed")
    change_settings(site, by, address=url)


def note_address_works(site: Site, by: int, url: str) -> None:
    write_as_staff(
        site, by, Duty.SETTINGS, lambda db, now: site_settings.change(db, checked_address=url)
    )


def announce(site: Site, by: int, text: str) -> None:
    """An empty one takes it down."""
    _change(site, by, {"announcement": text})


def set_dealing(site: Site, by: int, is_dealing: bool) -> None:
    _change(site, by, {"is_dealing": is_dealing})


def open_site(site: Site, by: int) -> None:
    with site.database.read() as connection:
        # Or money that has been paid out could be played, or withdrawn again.
        if site.settings.is_real_money and movements.count_waiting(connection):
            raise NotReconciled(Message("not_reconciled"))
    _change(site, by, {"is_open": True})


def run_audit(site: Site, by: int) -> None:
    """While one is running, that one is the answer."""

    def job(db: Connection, now: datetime) -> None:
        if not site.auditor.is_running:
            staff_log.record(db, by, Message("log_ran_audit"), now)
            events.add(db, events.AuditAsked())

    write_as_staff(site, by, Duty.SITE, job)


def send_test_mail(site: Site, by: int, address: str) -> mail_log.Failure | None:
    if not site.mailer.is_set_up:
        raise Refusal("mail_not_set_up")
    write_as_staff(
        site, by, Duty.SITE, lambda db, now: staff_log.record(db, by, Message("log_sent_test"), now)
    )
    return mail.send_test(site, by, address)


def _change(site: Site, by: int | None, changes: dict[str, Any], duty: Duty = Duty.SITE) -> None:
    def job(db: Connection, now: datetime) -> None:
        for name, (old, new) in site_settings.change(db, **changes).items():
            action, detail = site_settings.log_entry(name, old, new)
            staff_log.record(db, by, action, now, detail=detail)

    write_as_staff(site, by, duty, job)
