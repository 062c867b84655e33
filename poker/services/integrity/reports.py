"""A player reports a hand or another player."""

from datetime import datetime, timedelta
from typing import NamedTuple

from sqlalchemy import Connection, func, insert, select

from poker.services import notes
from poker.services.accounts import usernames
from poker.services.hands import masks
from poker.services.home_games import members
from poker.services.staff.roles import Role, role_of
from poker.services.webhooks import news
from poker.store.models import HandRow, UserRow
from poker.store.models.review import ReportRow
from poker.text.message import Message
from poker.text.refusal import Refusal

MOST_A_DAY = 10
LONGEST_REPORT = 1000
TOPICS = {
    topic: Message(f"topic.{topic}")
    for topic in ("collusion", "accounts", "software", "abuse", "fault", "other")
}


class NameRefusal(Refusal):
    pass


class Draft(NamedTuple):
    reporter_id: int
    topic: str
    name: str  # may be empty if there is a hand
    hand: int | None
    text: str
    form_key: str
    table_id: str = ""  # where the reporter saw that name, which others may have elsewhere


def players_in(connection: Connection, number: int) -> dict[int, str]:
    """Names by id. From the record, since a hand that was voided in play has no results."""
    players = connection.scalar(select(HandRow.record["players"]).filter_by(number=number))
    return {player["id"]: player["name"] for player in players or ()}


def players_with(connection: Connection, number: int, user_id: int) -> dict[int, str]:
    """Empty unless the hand is one of this player's own."""
    players = players_in(connection, number)
    return players if user_id in players else {}


def send(connection: Connection, draft: Draft, now: datetime) -> None:
    key = f"{draft.reporter_id}:{draft.form_key}"
    text = notes.tidy(draft.text, Message("report_needs_text"), LONGEST_REPORT)
    if earlier := connection.scalar(select(ReportRow.text).filter_by(key=key)):
        if earlier != text:
            raise Refusal("report_repeated")
        return
    today = select(func.count()).where(
        ReportRow.reporter_id == draft.reporter_id, ReportRow.created_at > now - timedelta(hours=24)
    )
    if connection.execute(today).scalar_one() >= MOST_A_DAY:
        raise Refusal("too_many_reports", most=MOST_A_DAY)
    accused = _accused(connection, draft)
    own_name = connection.scalar(select(UserRow.name).filter_by(id=accused)) or ""
    row = {
        "key": key,
        "kind": draft.topic,
        "reporter_id": draft.reporter_id,
        "user_id": accused,
        "known_as": None if usernames.fold(draft.name) == usernames.fold(own_name) else draft.name,
        "hands": [] if draft.hand is None else [draft.hand],
        "text": text,
        "created_at": now,
    }
    id = connection.execute(insert(ReportRow).returning(ReportRow.id), row).scalar_one()
    news.reported(connection, id, draft.topic, now)


def _accused(connection: Connection, draft: Draft) -> int | None:
    players = (
        None if draft.hand is None else players_with(connection, draft.hand, draft.reporter_id)
    )
    if players is not None and draft.reporter_id not in players:
        raise Refusal("report_not_your_hand")
    # Or staff with a token could come in as a player, and report a home game's hand to read it.
    mask = masks.of(connection, draft.reporter_id)
    if draft.hand is not None and mask.is_by_a_link and mask.covers(draft.hand):
        raise Refusal("report_needs_password")
    if not draft.name:
        if players is None:
            raise NameRefusal("report_needs_name")
        return None
    in_hand = {
        id
        for id, name in (players or {}).items()
        if usernames.fold(name) == usernames.fold(draft.name)
    }
    if not (named := in_hand or _named(connection, draft)):
        raise NameRefusal("no_such_player")
    if len(others := named - {draft.reporter_id}) > 1:
        raise NameRefusal("several_players")
    user_id = min(others or named)
    if user_id == draft.reporter_id:
        raise NameRefusal("own_name")
    if players is not None and user_id not in players:
        raise NameRefusal("player_not_in_hand")
    return user_id


def _named(connection: Connection, draft: Draft) -> set[int]:
    """In the reporter's home games, and unless they are a guest, on the site."""
    if found := _named_at_table(connection, draft):
        return found
    found = members.fellows_named(connection, draft.reporter_id, draft.name)
    if role_of(connection, draft.reporter_id) is not Role.GUEST:
        found |= set(
            connection.scalars(select(UserRow.id).filter_by(folded_name=usernames.fold(draft.name)))
        )
    return found


def _named_at_table(connection: Connection, draft: Draft) -> set[int]:
    if not members.can_see(connection, draft.table_id, draft.reporter_id):
        return set()
    if game_id := members.game_of(connection, draft.table_id):
        member = members.named(connection, game_id, draft.name)
        return {member.person.id} if member else set()
    if role_of(connection, draft.reporter_id) is Role.GUEST:
        return set()
    return set(
        connection.scalars(select(UserRow.id).filter_by(folded_name=usernames.fold(draft.name)))
    )
