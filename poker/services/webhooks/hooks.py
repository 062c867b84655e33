"""Adding, changing and removing webhooks."""

from base64 import b64encode
from collections.abc import Collection
from datetime import datetime
from enum import StrEnum, auto
from typing import Any, NamedTuple

from sqlalchemy import Connection, delete, insert, select, update
from urllib3.util import parse_url

from poker.services.messages import inbox
from poker.services.staff import staff_log
from poker.services.staff.roles import Duty, holders_of
from poker.services.webhooks.news import Topic
from poker.store.models.club.webhooks import DeliveryRow, WebhookRow
from poker.text.message import Message
from poker.text.refusal import Refusal

MOST_WEBHOOKS = 10


class Style(StrEnum):
    DISCORD = auto()
    SLACK = auto()
    SIGNED = auto()  # JSON, for a program


def secret_of(random: bytes) -> str:
    return "whsec_" + b64encode(random).decode()


class Webhook(NamedTuple):
    id: int
    url: str
    style: Style
    topics: tuple[Topic, ...]
    secret: str
    is_on: bool

    @property
    def host(self) -> str:
        """All that a page or the log shows, since a chat's address is its password."""
        return parse_url(self.url).host or ""

    @property
    def page(self) -> str:
        return f"/staff/webhooks/{self.id}"


def add(
    connection: Connection,
    by: int,
    url: str,
    style: Style,
    topics: Collection[Topic],
    secret: str,
    now: datetime,
) -> int:
    """A second time with the same `secret` gives the first."""
    if earlier := connection.scalar(select(WebhookRow.id).filter_by(secret=secret)):
        return earlier
    if len(every(connection)) >= MOST_WEBHOOKS:
        raise Refusal("too_many_webhooks", most=MOST_WEBHOOKS)
    row: dict[str, object] = {
        "url": url,
        "style": style,
        "topics": _stored(topics),
        "secret": secret,
        "is_on": True,
        "made_by": by,
    }
    id = connection.execute(insert(WebhookRow).returning(WebhookRow.id), row).scalar_one()
    _log(connection, by, Message("log_added_webhook", number=id), one(connection, id), now)
    return id


def made_by(connection: Connection, by: int) -> list[Webhook]:
    return list(map(_webhook, connection.execute(select(WebhookRow).filter_by(made_by=by))))


def set_topics(
    connection: Connection, by: int, id: int, topics: Collection[Topic], now: datetime
) -> None:
    connection.execute(update(WebhookRow).filter_by(id=id).values(topics=_stored(topics)))
    _log(connection, by, Message("log_changed_webhook", number=id), one(connection, id), now)


def switch(connection: Connection, by: int, id: int, is_on: bool, now: datetime) -> None:
    if (webhook := one(connection, id)).is_on != is_on:
        connection.execute(update(WebhookRow).filter_by(id=id).values(is_on=is_on))
        if is_on:
            action = Message("log_turned_on_webhook", number=id)
        else:
            action = Message("log_turned_off_webhook", number=id)
        _log(connection, by, action, webhook, now)


def turn_off_made_by(connection: Connection, maker_id: int, now: datetime) -> None:
    """An operator or a token that is losing its rights, and may still read at those addresses."""
    for webhook in made_by(connection, maker_id):
        if webhook.is_on:
            connection.execute(update(WebhookRow).filter_by(id=webhook.id).values(is_on=False))
            news = Message("webhook_lost_its_maker", host=webhook.host)
            for id in {*holders_of(connection, Duty.SETTINGS)} - {maker_id}:
                inbox.tell(connection, id, news, now, link=webhook.page)


def remove(connection: Connection, by: int, id: int, now: datetime) -> None:
    _log(connection, by, Message("log_removed_webhook", number=id), one(connection, id), now)
    connection.execute(delete(DeliveryRow).filter_by(webhook_id=id))
    connection.execute(delete(WebhookRow).filter_by(id=id))


def turn_all_off(connection: Connection) -> None:
    """In a restored copy, whose posts may have gone out, and whose webhooks been removed."""
    connection.execute(delete(DeliveryRow).where(DeliveryRow.due_at.is_not(None)))
    connection.execute(update(WebhookRow).values(is_on=False))


def every(connection: Connection) -> list[Webhook]:
    return list(map(_webhook, connection.execute(select(WebhookRow).order_by(WebhookRow.id))))


def find(connection: Connection, id: int) -> Webhook | None:
    row = connection.execute(select(WebhookRow).filter_by(id=id)).first()
    return _webhook(row) if row else None


def one(connection: Connection, id: int) -> Webhook:
    if (found := find(connection, id)) is None:
        raise Refusal("webhook_gone")
    return found


def _stored(topics: Collection[Topic]) -> str:
    if not topics:
        raise Refusal("webhook_needs_topic")
    return " ".join(topic for topic in Topic if topic in topics)


def _log(connection: Connection, by: int, action: Message, webhook: Webhook, now: datetime) -> None:
    detail = Message("webhook_terms", host=webhook.host, topics=tuple(map(str, webhook.topics)))
    staff_log.record(connection, by, action, now, detail=detail)


def _webhook(row: Any) -> Webhook:
    topics = tuple(map(Topic, row.topics.split()))
    return Webhook(row.id, row.url, Style(row.style), topics, row.secret, row.is_on)
