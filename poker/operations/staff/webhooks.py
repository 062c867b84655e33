"""The operator's webhooks."""

import secrets
from collections.abc import Collection
from datetime import datetime

from sqlalchemy import Connection

from poker.live.site import Site
from poker.operations.writing import check_staff, write_as_staff
from poker.services.staff.roles import Duty
from poker.services.webhooks import deliveries, hooks, news, posting
from poker.services.webhooks.hooks import Style
from poker.services.webhooks.news import Topic


def add(site: Site, by: int, url: str, style: Style, topics: Collection[Topic], secret: str) -> int:
    """Returns its id. `secret` is the same for a repeat."""
    check_staff(site, by, Duty.SETTINGS)
    posting.addresses_of(url, site.config.webhook_networks)
    return write_as_staff(
        site, by, Duty.SETTINGS, lambda db, now: hooks.add(db, by, url, style, topics, secret, now)
    )


def subscribe(site: Site, by: int, url: str, topics: Collection[Topic]) -> hooks.Webhook:
    """For a program, which may ask at every start. The same address keeps its secret."""

    def job(db: Connection, now: datetime) -> hooks.Webhook:
        own = next((each for each in hooks.made_by(db, by) if each.url == url), None)
        if own is None:
            secret = hooks.secret_of(secrets.token_bytes(32))
            return hooks.one(db, hooks.add(db, by, url, Style.SIGNED, topics, secret, now))
        if set(own.topics) != set(topics):
            hooks.set_topics(db, by, own.id, topics, now)
        hooks.switch(db, by, own.id, True, now)
        return hooks.one(db, own.id)

    check_staff(site, by, Duty.SETTINGS)
    posting.addresses_of(url, site.config.webhook_networks)
    return write_as_staff(site, by, Duty.SETTINGS, job)


def set_topics(site: Site, by: int, id: int, topics: Collection[Topic]) -> None:
    write_as_staff(
        site, by, Duty.SETTINGS, lambda db, now: hooks.set_topics(db, by, id, topics, now)
    )


def switch(site: Site, by: int, id: int, is_on: bool) -> None:
    write_as_staff(site, by, Duty.SETTINGS, lambda db, now: hooks.switch(db, by, id, is_on, now))


def remove(site: Site, by: int, id: int) -> None:
    write_as_staff(site, by, Duty.SETTINGS, lambda db, now: hooks.remove(db, by, id, now))


def send_test(site: Site, by: int, id: int) -> None:
    def job(db: Connection, now: datetime) -> None:
        deliveries.check_is_on(db, id)
        news.test(db, id, now)

    write_as_staff(site, by, Duty.SETTINGS, job)
    site.webhooks.send_due()


def send_again(site: Site, by: int, id: int, delivery_id: int) -> None:
    write_as_staff(
        site, by, Duty.SETTINGS, lambda db, now: deliveries.send_again(db, id, delivery_id, now)
    )
    site.webhooks.send_due()
