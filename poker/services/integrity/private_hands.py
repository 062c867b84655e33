"""When staff may see the unshown cards of a home game's hand, and telling the game of it."""

from datetime import datetime
from enum import StrEnum, auto
from typing import NamedTuple

from sqlalchemy import Connection, func, select, true
from sqlalchemy.dialects.sqlite import insert

from poker.services.home_games import members
from poker.services.integrity import reports
from poker.services.messages import inbox
from poker.services.staff.roles import STAFF_ROLES
from poker.store.models import HandRow, UserRow
from poker.store.models.games import GameRow
from poker.store.models.review import PrivateReadingRow, ReportRow
from poker.text.message import Message


class Sight(StrEnum):
    """How much of a finished hand a member of staff is shown, and why."""

    HOUSE = auto()  # every card
    REPORTED = auto()  # every card, and its game is told
    OWN = auto()  # what they saw as one of its players
    IN_THE_GAME = auto()  # what the table saw, since they would learn how their friends play
    NOT_REPORTED = auto()  # what the table saw

    @property
    def is_every_card(self) -> bool:
        return self in (Sight.HOUSE, Sight.REPORTED)


class Reading(NamedTuple):
    staff: str
    at: datetime


def game_of(connection: Connection, number: int) -> str | None:
    """Whose cash table or tournament dealt it. None for the house's."""
    table_id = connection.scalar(select(HandRow.table_id).filter_by(number=number))
    return members.game_of(connection, table_id) if table_id else None


def sight_of(connection: Connection, number: int, staff_id: int) -> Sight:
    if staff_id in reports.players_in(connection, number):
        return Sight.OWN
    if (game_id := game_of(connection, number)) is None:
        return Sight.HOUSE
    if members.find(connection, game_id, staff_id):  # even if removed, since that can be undone
        return Sight.IN_THE_GAME
    return Sight.REPORTED if _is_reported(connection, number) else Sight.NOT_REPORTED


def tell_of_reading(connection: Connection, number: int, staff_id: int, at: datetime) -> None:
    """Once for each reader: every member, and any of the hand's players who has since left."""
    row = {"hand_number": number, "staff_id": staff_id, "read_at": at}
    if not connection.execute(insert(PrivateReadingRow).on_conflict_do_nothing(), row).rowcount:
        return
    game = connection.execute(select(GameRow).filter_by(id=game_of(connection, number))).one()
    staff = connection.execute(select(UserRow.name).filter_by(id=staff_id)).scalar_one()
    news = Message("staff_read_hand", staff=staff, number=number, game=game.name)
    players = reports.players_in(connection, number)
    for member in members.of_game(connection, game.id):
        if not member.is_closed and (not member.is_removed or member.person.id in players):
            inbox.tell(connection, member.person.id, news, at)


def readings(connection: Connection, number: int) -> list[Reading]:
    """For the hand's page, where they outlast the notices."""
    query = select(UserRow.name, PrivateReadingRow.read_at).join_from(PrivateReadingRow, UserRow)
    query = query.where(PrivateReadingRow.hand_number == number)
    return list(map(Reading._make, connection.execute(query.order_by(PrivateReadingRow.read_at))))


def _is_reported(connection: Connection, number: int) -> bool:
    """In a report that is still open, and that staff cannot have made for themselves.

    Only a hand's players can report it. But staff could ask a colleague who played, or take a
    player's account by a reset link, which masks that player's hands until then.
    """
    hands = func.json_each(ReportRow.hands).table_valued("value")
    query = (
        select(ReportRow.id)
        .join(UserRow, UserRow.id == ReportRow.reporter_id)
        .join(hands, true())
        .where(ReportRow.closed_at.is_(None), hands.c.value == number)
        .where(UserRow.role.not_in(STAFF_ROLES))
        .where(UserRow.masked_through < number)
    )
    return connection.scalar(query.limit(1)) is not None
