"""Making accounts for a club's members."""

import secrets
from contextlib import suppress
from datetime import datetime
from functools import partial

from gevent.lock import Semaphore
from sqlalchemy import Connection

from poker.live.jobs import member_imports
from poker.live.site import Site
from poker.operations.writing import check_staff, write_as_staff
from poker.services.members import importing, preview, waiting, welcome
from poker.services.members.member_file import MemberFile
from poker.services.members.preview import Preview
from poker.services.members.slices import in_slices
from poker.services.staff import staff_log
from poker.services.staff.roles import Duty
from poker.store.database import WriteFailed
from poker.text.message import Message
from poker.text.refusal import Refusal

# So that a second tap waits, and finds that its members are here.
_one_at_a_time = Semaphore()


def add_member(site: Site, by: int | None, name: str, address: str = "") -> welcome.NewMember:
    return write_as_staff(
        site, by, Duty.MEMBERS, lambda db, now: welcome.add_member(db, by, name, address, now)
    )


def renew_welcome_link(site: Site, by: int | None, user_id: int, token: str = "") -> str:
    """Returns its token. A second time with the same `token` does nothing."""
    return write_as_staff(
        site, by, Duty.MEMBERS, lambda db, now: welcome.renew_link(db, by, user_id, now, token)
    )


def import_members(
    site: Site, by: int | None, file: MemberFile, mails_links: bool, group_id: int | None = None
) -> Preview:
    """All who are new, or with any fault nobody. Returns what it found."""
    check_staff(site, by, Duty.MEMBERS)
    with _one_at_a_time:
        member_imports.finish(site)
        with suppress(importing.Outdated):  # by a sign-up: another look will name the row
            return _try_import(site, by, file, mails_links, group_id)
        return _try_import(site, by, file, mails_links, group_id)


def make_welcome_links(site: Site, by: int | None) -> list[waiting.Welcome]:
    """For every imported member who has yet to set a password."""
    made: list[waiting.Welcome] = []

    def next_few(db: Connection, now: datetime) -> list[waiting.Welcome]:
        return waiting.make_links(db, by, made[-1].user_id if made else 0, now)

    while some := write_as_staff(site, by, Duty.MEMBERS, next_few):
        made += some
    return made


def mail_welcome_links(site: Site, by: int | None) -> int:
    """To those of them who have no mailed link that works. Returns how many."""
    if not site.mailer.is_set_up:
        raise Refusal("members_no_mail")
    return write_as_staff(site, by, Duty.MEMBERS, lambda db, now: waiting.queue_mail(db, by, now))


def stop_welcome_mail(site: Site, by: int | None) -> None:
    def job(db: Connection, now: datetime) -> None:
        waiting.stop_mail(db)
        staff_log.record(db, by, Message("log_stopped_welcomes"), now)

    write_as_staff(site, by, Duty.MEMBERS, job)


def _try_import(
    site: Site, by: int | None, file: MemberFile, mails_links: bool, group_id: int | None
) -> Preview:
    found = preview.make(site.database, file, site.clock.now())
    if found.faults or not found.new:
        return found
    mails_links = mails_links and site.mailer.is_set_up
    batch = importing.Batch(secrets.token_hex(6), len(found.new), by, mails_links, group_id)
    try:
        for some in in_slices(enumerate(found.new, 1)):
            site.database.write(
                partial(importing.stage, batch=batch, members=some, now=site.clock.now())
            )
        write_as_staff(site, by, Duty.MEMBERS, lambda db, now: importing.accept(db, batch, now))
    finally:
        with suppress(WriteFailed):  # housekeeping will
            site.database.write(partial(importing.discard, batch=batch))
    try:
        member_imports.finish(site)
    except WriteFailed:  # whose usual words, that nothing was changed, would be untrue
        raise Refusal("members_import_goes_on") from None
    return found
