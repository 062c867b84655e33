"""Which posts are due, and what comes of each try."""

from datetime import datetime, timedelta
from http import HTTPStatus
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, delete, select, update

from poker.services.messages import inbox
from poker.services.staff.roles import Duty, holders_of
from poker.services.webhooks import hooks
from poker.services.webhooks.hooks import Style, Webhook
from poker.services.webhooks.news import Topic
from poker.store.models import NoticeRow
from poker.store.models.club.webhooks import DeliveryRow, WebhookRow
from poker.text.message import Message, Text
from poker.text.refusal import Refusal

# After each failure in turn: about three days in all.
WAITS = (
    *(timedelta(seconds=seconds) for seconds in (5, 30, 300, 1800)),
    *(timedelta(hours=hours) for hours in (2, 5, 10, 14, 20, 24)),
)
KEPT_FOR = timedelta(days=30)
# A chat's line has no date, so a late one would call people to a game that is over.
START_IS_NEWS_FOR = timedelta(minutes=15)


class Delivery(NamedTuple):
    id: int
    webhook_id: int
    message_id: str
    topic: str
    body: bytes
    created_at: datetime
    due_at: datetime | None
    tries: int
    fault: Text | None

    def is_stale(self, webhook: Webhook, now: datetime) -> bool:
        is_a_start = self.topic in (Topic.TABLE_STARTED, Topic.TOURNAMENT_STARTED)
        is_late = now - self.created_at > START_IS_NEWS_FOR
        return webhook.style is not Style.SIGNED and is_a_start and is_late


class Outcome(NamedTuple):
    fault: Message | None = None
    status: int = 0
    retry_after: timedelta = timedelta()  # as the receiver asked


_ALL = select(*(getattr(DeliveryRow, name) for name in Delivery._fields))


def webhooks_with_due(connection: Connection, now: datetime) -> list[int]:
    has_due = select(DeliveryRow.id).where(DeliveryRow.webhook_id == WebhookRow.id, _is_due(now))
    return list(connection.scalars(select(WebhookRow.id).where(WebhookRow.is_on, has_due.exists())))


def next_due(connection: Connection, webhook_id: int, now: datetime) -> Delivery | None:
    query = _ALL.filter_by(webhook_id=webhook_id).where(_is_due(now))
    row = connection.execute(query.order_by(DeliveryRow.due_at, DeliveryRow.id).limit(1)).first()
    return Delivery._make(row) if row else None


def note_try(connection: Connection, tried: Delivery, outcome: Outcome, now: datetime) -> None:
    is_gone = outcome.status == HTTPStatus.GONE
    due_at = None
    if outcome.fault and tried.tries < len(WAITS) and not is_gone and tried.topic != Topic.TEST:
        due_at = now + max(WAITS[tried.tries], min(outcome.retry_after, max(WAITS)))
    row = {"tries": tried.tries + 1, "fault": outcome.fault, "due_at": due_at}
    connection.execute(update(DeliveryRow).filter_by(id=tried.id), row)
    if is_gone:  # which is how a receiver says that it wants no more
        connection.execute(update(WebhookRow).filter_by(id=tried.webhook_id).values(is_on=False))
    if outcome.fault and due_at is None and tried.topic != Topic.TEST:
        _tell_operators(connection, tried.webhook_id, now)


def drop_stale(connection: Connection, id: int) -> None:
    row = {"fault": Message("delivery_too_late"), "due_at": None}
    connection.execute(update(DeliveryRow).filter_by(id=id), row)


def send_again(connection: Connection, webhook_id: int, id: int, now: datetime) -> None:
    check_is_on(connection, webhook_id)
    found = update(DeliveryRow).filter_by(id=id, webhook_id=webhook_id)
    if not connection.execute(found.values(due_at=now)).rowcount:
        raise Refusal("delivery_gone")


def check_is_on(connection: Connection, webhook_id: int) -> None:
    if not hooks.one(connection, webhook_id).is_on:
        raise Refusal("webhook_is_off")


def latest(
    connection: Connection, webhook_id: int, before: int | None, most: int
) -> list[Delivery]:
    query = _ALL.filter_by(webhook_id=webhook_id).order_by(DeliveryRow.id.desc()).limit(most)
    older = query if before is None else query.where(DeliveryRow.id < before)
    return list(map(Delivery._make, connection.execute(older)))


def forget_old(connection: Connection, steady_now: datetime) -> None:
    connection.execute(delete(DeliveryRow).where(DeliveryRow.created_at < steady_now - KEPT_FOR))


def _is_due(now: datetime) -> ColumnElement[bool]:
    """Also if it is further off than any wait, as it is once a clock has been put back."""
    due_at = DeliveryRow.due_at
    return due_at.is_not(None) & ~due_at.between(now + timedelta(microseconds=1), now + max(WAITS))


def _tell_operators(connection: Connection, webhook_id: int, now: datetime) -> None:
    """Once, until they have read it."""
    if webhook := hooks.find(connection, webhook_id):
        news, link = Message("webhook_gave_up", host=webhook.host), webhook.page
        told = connection.scalars(select(NoticeRow.user_id).filter_by(link=link))
        for id in {*holders_of(connection, Duty.SETTINGS)} - {*told}:
            inbox.tell(connection, id, news, now, link=link)
