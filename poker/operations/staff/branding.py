"""Making the site the club's own, and its news."""

from datetime import datetime
from typing import IO

from sqlalchemy import Connection

from poker.live.site import Site
from poker.operations.writing import check_staff, write_as_staff
from poker.services.branding import logo, news
from poker.services.staff import site_settings, staff_log
from poker.services.staff.roles import Duty
from poker.text.message import Message


def set_logo(site: Site, by: int, upload: IO[bytes]) -> None:
    def job(db: Connection, now: datetime) -> None:
        if logo.store(db, drawn):
            staff_log.record(db, by, Message("log_changed_logo"), now)

    check_staff(site, by, Duty.SETTINGS)
    drawn = logo.draw(site.darkroom, upload)
    write_as_staff(site, by, Duty.SETTINGS, job)


def remove_logo(site: Site, by: int) -> None:
    def job(db: Connection, now: datetime) -> None:
        if logo.remove(db):
            staff_log.record(db, by, Message("log_removed_logo"), now)

    write_as_staff(site, by, Duty.SETTINGS, job)


def set_links(site: Site, by: int, links: list[list[str]]) -> None:
    """Each is a label and an address."""

    def job(db: Connection, now: datetime) -> None:
        if site_settings.change(db, links=links):
            listed = tuple(Message("club_link", label=label, address=to) for label, to in links)
            detail = Message("club_links", links=listed) if links else Message("nothing")
            staff_log.record(db, by, Message("log_changed_links"), now, detail=detail)

    write_as_staff(site, by, Duty.SETTINGS, job)


def post_news(site: Site, by: int, title: str, text: str) -> None:
    write_as_staff(site, by, Duty.SITE, lambda db, now: news.add(db, by, title, text, now))


def edit_news(site: Site, by: int, id: int, title: str, text: str) -> None:
    write_as_staff(site, by, Duty.SITE, lambda db, now: news.edit(db, by, id, title, text, now))


def delete_news(site: Site, by: int, id: int) -> None:
    write_as_staff(site, by, Duty.SITE, lambda db, now: news.remove(db, by, id, now))
