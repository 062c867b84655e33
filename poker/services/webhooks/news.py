"""What a webhook can be told. Call these in the transaction of what they tell.

Home games and their tournaments are private, and are never told of.
"""

import secrets
from collections.abc import Callable, Collection
from datetime import datetime, timedelta
from enum import StrEnum
from typing import Annotated

import msgspec
from msgspec import Meta, Struct
from sqlalchemy import Connection, bindparam, func, insert, select

from poker.services.api import cash_requests, tables, tournaments
from poker.services.api.cash_requests import CashRequest
from poker.services.api.shapes import Person
from poker.services.api.tables import Table
from poker.services.api.tournaments import Entry, Tournament
from poker.store.models import HandRow
from poker.store.models.club.webhooks import DeliveryRow, WebhookRow
from poker.store.prepared import Prepared
from poker.table.seat import Seat
from poker.table.settings import Settings

QUIET_BEFORE_A_GAME = timedelta(minutes=15)


class Topic(StrEnum):
    SIGNED_UP = "player.signed_up"
    APPLIED = "application.created"
    CASH_ASKED = "cash_request.created"
    CASH_SETTLED = "cash_request.settled"
    TABLE_STARTED = "table.started"
    TOURNAMENT_STARTED = "tournament.started"
    TOURNAMENT_FINISHED = "tournament.finished"
    TOURNAMENT_CANCELLED = "tournament.cancelled"
    REPORTED = "report.created"
    TEST = "webhook.test"


SUBSCRIBABLE = [topic for topic in Topic if topic is not Topic.TEST]


class Results(Struct):
    tournament: Tournament
    entries: Annotated[list[Entry], Meta(description="The winner first.")]


class Report(Struct):
    id: int
    topic: Annotated[str, Meta(description="Such as `collusion`. Its text stays in the console.")]


class Applicant(Struct):
    """It has nothing that they gave, which must be erased if they are declined."""

    id: Annotated[int, Meta(description="Of the application.")]


class Nothing(Struct):
    pass


SHAPES: dict[Topic, type] = {
    Topic.SIGNED_UP: Person,
    Topic.APPLIED: Applicant,
    Topic.CASH_ASKED: CashRequest,
    Topic.CASH_SETTLED: CashRequest,
    Topic.TABLE_STARTED: Table,
    Topic.TOURNAMENT_STARTED: Tournament,
    Topic.TOURNAMENT_FINISHED: Results,
    Topic.TOURNAMENT_CANCELLED: Results,
    Topic.REPORTED: Report,
    Topic.TEST: Nothing,
}

# Prepared, since every deal asks.
_LISTENING = Prepared(
    select(WebhookRow.id).where(WebhookRow.is_on, func.instr(WebhookRow.topics, bindparam("topic")))
)


def signed_up(connection: Connection, user_id: int, name: str, now: datetime) -> None:
    _tell(connection, Topic.SIGNED_UP, lambda: Person(user_id, name), now)


def applied(connection: Connection, id: int, now: datetime) -> None:
    _tell(connection, Topic.APPLIED, lambda: Applicant(id), now)


def cash_request(connection: Connection, topic: Topic, id: int, now: datetime) -> None:
    _tell(connection, topic, lambda: cash_requests.one(connection, id), now)


def dealing(
    connection: Connection, table: Settings, seats: Collection[Seat], now: datetime
) -> None:
    """Before the hand is stored. Only the first after a quiet spell is news."""

    def if_first() -> Table | None:
        last = select(HandRow.ended_at).filter_by(table_id=table.id).order_by(HandRow.number.desc())
        ended_at = connection.scalar(last.limit(1))
        is_first = ended_at is None or now - ended_at >= QUIET_BEFORE_A_GAME
        return tables.table_of(connection, table, seats) if is_first else None

    _tell(connection, Topic.TABLE_STARTED, if_first, now)


def tournament_started(connection: Connection, id: int, now: datetime) -> None:
    _tell(connection, Topic.TOURNAMENT_STARTED, lambda: tournaments.one(connection, id), now)


def tournament_ended(connection: Connection, id: int, was_cancelled: bool, now: datetime) -> None:
    def results() -> Results | None:
        found = tournaments.one(connection, id)
        return Results(found, tournaments.results(connection, id)) if found else None

    topic = Topic.TOURNAMENT_CANCELLED if was_cancelled else Topic.TOURNAMENT_FINISHED
    _tell(connection, topic, results, now)


def reported(connection: Connection, id: int, topic: str, now: datetime) -> None:
    _tell(connection, Topic.REPORTED, lambda: Report(id, topic), now)


def test(connection: Connection, webhook_id: int, now: datetime) -> None:
    _store(connection, [webhook_id], Topic.TEST, Nothing(), now)


def _tell(connection: Connection, topic: Topic, data: Callable[[], object], now: datetime) -> None:
    """`data` is asked only if somebody listens, and gives None if there is nothing to tell."""
    listening = [id for (id,) in _LISTENING.run(connection, topic=topic.value).fetchall()]
    if listening and (found := data()) is not None:
        _store(connection, listening, topic, found, now)


def _store(
    connection: Connection, webhook_ids: list[int], topic: Topic, data: object, now: datetime
) -> None:
    body = msgspec.json.encode({"type": topic, "timestamp": now, "data": data})
    row: dict[str, object] = {
        "message_id": f"msg_{secrets.token_hex(16)}",
        "topic": topic,
        "body": body,
    }
    row |= {"created_at": now, "due_at": now, "tries": 0}
    connection.execute(insert(DeliveryRow), [row | {"webhook_id": id} for id in webhook_ids])
