"""Every notification that there is. None is made from a hand, so none can hold a card."""

from datetime import datetime
from enum import StrEnum, auto
from typing import NamedTuple

from poker.services.notifications.subscriptions import Kind
from poker.services.reminders.giving import Due
from poker.table.settings import Seconds, Settings
from poker.text.message import Message
from poker.tournament.state import Tournament

ANY_PAGE = "*"
MINUTE = 60


class Choice(StrEnum):
    """What a tournament asks of a player, against the clock."""

    REBUY = auto()
    ADD_ON = auto()
    DEAL = auto()


class Note(NamedTuple):
    kind: Kind
    title: Message
    body: Message
    path: str  # of the page that it opens. A later note for the same page replaces it.
    lasts: Seconds  # after which it is better not delivered
    seen_at: str | None  # the id of a table whose page tells them the same, or `ANY_PAGE`


def turn(table: Settings, lasts: Seconds) -> Note:
    body = Message("push_turn_body", table=table.name)
    return _at(table, Kind.TURN, Message("push_turn"), body, lasts)


def seat(table: Settings, lasts: Seconds) -> Note:
    body = Message("push_seat_body", table=table.name)
    return _at(table, Kind.SEAT, Message("push_seat"), body, lasts)


def company(table: Settings, newcomer: str) -> Note:
    body = Message("push_company_body", name=newcomer, table=table.name)
    return _at(table, Kind.COMPANY, Message("push_company"), body, 5 * MINUTE)


def game_started(table: Settings, name: str, host: str) -> Note:
    title, body = Message("push_starting", name=name), Message("push_game_body", host=host)
    return _at(table, Kind.STARTING, title, body, 30 * MINUTE)


def tournament_starting(tournament: Tournament) -> Note:
    """Every page takes an entrant to their seat by itself."""
    title = Message("push_starting", name=tournament.structure.name)
    path, body = f"/tournaments/{tournament.id}", Message("push_tournament_body")
    return Note(Kind.STARTING, title, body, path, 10 * MINUTE, ANY_PAGE)


def reminder(due: Due, now: datetime) -> Note:
    """It is never delivered after the start."""
    title = Message("push_reminder", name=due.name)
    body = Message("push_reminder_body", start=due.start, standing=due.standing)
    lasts = (due.starts_at - now).total_seconds()
    return Note(Kind.STARTING, title, body, f"/tournaments/{due.tournament_id}", lasts, None)


def choice(table: Settings, about: Choice, lasts: Seconds) -> Note:
    body = Message("push_choice_body", table=table.name)
    return _at(table, Kind.TURN, Message(f"push_choice.{about}"), body, lasts)


def called(sit_and_go: Tournament, lasts: Seconds) -> Note:
    return tournament_starting(sit_and_go)._replace(body=Message("push_called_body"), lasts=lasts)


def cash_night_starting(id: int, title: str, table: Settings | None) -> Note:
    """Without a table, as when its own is closed, it opens the night's page."""
    heading, lasts = Message("push_starting", name=title), 30 * MINUTE
    if table:
        body = Message("push_night_body", table=table.name)
        return _at(table, Kind.STARTING, heading, body, lasts)
    body = Message("push_night_without_table")
    return Note(Kind.STARTING, heading, body, f"/cash-nights/{id}", lasts, None)


def next_night(game_id: str, game: str, news: Message) -> Note:
    title = Message("push_next_night", game=game)
    return Note(Kind.STARTING, title, news, f"/games/{game_id}", 60 * MINUTE, None)


def _at(table: Settings, kind: Kind, title: Message, body: Message, lasts: Seconds) -> Note:
    return Note(kind, title, body, f"/tables/{table.id}", lasts, table.id)
