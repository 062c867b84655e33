"""What a plan for the next night is, reading one, and putting it away."""

from datetime import datetime, timedelta
from enum import StrEnum, auto
from typing import NamedTuple

from sqlalchemy import Connection, delete, select, update

from poker.services.home_games import members
from poker.services.messages import inbox
from poker.services.recurrence import Recurrence
from poker.store.models.next_nights import AnswerRow, NextNightRow
from poker.text.message import Message

NEAR = timedelta(hours=1)  # before the start: the reminder goes, and the table is for this night
LASTS = timedelta(hours=4)  # in a calendar, and on the page of a game that nobody reopens


class State(StrEnum):
    PLANNED = auto()
    CALLED_OFF = auto()
    OVER = auto()  # it has begun, or its time has passed


class Plan(NamedTuple):
    game_id: str
    uid: str
    starts_at: datetime
    zone: str
    state: State
    is_reminded: bool
    revision: int
    changed_at: datetime

    @property
    def when(self) -> Recurrence:
        return Recurrence.starting(self.starts_at, self.zone, is_weekly=False)

    @property
    def in_words(self) -> Message:
        return self.when.in_words(self.when.first_day)

    @property
    def edition(self) -> str:
        """A form carries it, so that what is meant for one date never counts for another."""
        return f"{self.uid}.{self.revision}"

    def is_near(self, now: datetime) -> bool:
        return now >= self.starts_at - NEAR


_PLANS = select(*(getattr(NextNightRow, name) for name in Plan._fields))


def latest(connection: Connection, game_id: str) -> Plan | None:
    """Whatever became of it."""
    row = connection.execute(_PLANS.filter_by(game_id=game_id)).first()
    return Plan._make(row)._replace(state=State(row.state)) if row else None


def coming(connection: Connection, game_id: str) -> Plan | None:
    plan = latest(connection, game_id)
    return plan if plan and plan.state is State.PLANNED else None


def near(connection: Connection, now: datetime) -> list[Plan]:
    query = _PLANS.filter_by(state=State.PLANNED).where(NextNightRow.starts_at <= now + NEAR)
    return [Plan._make(row)._replace(state=State.PLANNED) for row in connection.execute(query)]


def meet(connection: Connection, game_id: str, now: datetime) -> None:
    """The game has been reopened. Well before its date, that is for something else."""
    if (plan := coming(connection, game_id)) and plan.is_near(now):
        put_away(connection, game_id, State.OVER)


def put_away(connection: Connection, game_id: str, state: State) -> None:
    connection.execute(update(NextNightRow).filter_by(game_id=game_id).values(state=state))
    connection.execute(delete(AnswerRow).filter_by(game_id=game_id))
    take_back_news(connection, game_id)


def take_back_news(connection: Connection, game_id: str, user_id: int | None = None) -> None:
    """From one member or from all, so that no notice gives a date that no longer holds."""
    ids = [user_id] if user_id else [x.person.id for x in members.of_game(connection, game_id)]
    inbox.take_back_about(connection, ids, link(game_id))


def tell(
    connection: Connection,
    plan: Plan,
    user_id: int,
    news: Message,
    now: datetime,
    kind: inbox.Kind = inbox.Kind.LASTING,
) -> None:
    """A page shows the time by its reader's clock, which a notification cannot."""
    text = Message(news.code, **{**news.values, "when": plan.starts_at})
    inbox.tell(connection, user_id, text, now, kind, link(plan.game_id))


def link(game_id: str) -> str:
    return f"/games/{game_id}#next-night-{game_id}"
