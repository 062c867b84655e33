"""A home game's `Hosting` in the database, and what the host's orders change there."""

from datetime import datetime
from typing import Any

from sqlalchemy import Connection, delete, func, select, update

from poker.rules.refusal import Refusal
from poker.services import return_codes
from poker.services.roles import Role, role_of
from poker.store.models import HandRow, NoticeRow, SeatRow, ShareRow, UserRow
from poker.store.models.games import ClaimRow, GameRow, MemberRow, NightRow
from poker.store.models.tournaments import EntryRow, TournamentRow
from poker.table.facts import Reclaimed
from poker.table.hosting import Hosting, Request, Stage
from poker.table.reasons import Reason
from poker.table.seat import Person


def load(connection: Connection, table_id: str) -> Hosting:
    game = connection.execute(select(GameRow).filter_by(table_id=table_id)).one()
    host = select(MemberRow.name).filter_by(table_id=table_id, user_id=game.host_id)
    return Hosting(
        Person(game.host_id, connection.execute(host).scalar_one()),
        Stage(game.stage),
        game.needs_approval,
        tuple(Request(**each | {"person": Person(*each["person"])}) for each in game.requests),
        game.bomb_pot_is_called,
        game.stands_in_for,
    )


def columns(hosting: Hosting) -> dict[str, Any]:
    return {
        "host_id": hosting.host.id,
        "stands_in_for": hosting.stands_in_for,
        "stage": hosting.stage.value,
        "needs_approval": hosting.needs_approval,
        "bomb_pot_is_called": hosting.bomb_pot_is_called,
        "requests": [each._asdict() for each in hosting.requests],
    }


def change(connection: Connection, table_id: str, values: dict[str, Any]) -> None:
    connection.execute(update(GameRow).filter_by(table_id=table_id), values)


def night_of(connection: Connection, table_id: str) -> int | None:
    return connection.scalar(select(GameRow.night).filter_by(table_id=table_id))


def is_member(connection: Connection, table_id: str, user_id: int) -> bool:
    query = select(MemberRow.user_id).filter_by(table_id=table_id, user_id=user_id, removed_at=None)
    return connection.scalar(query) is not None


def remove(connection: Connection, table_id: str, user_id: int, at: datetime) -> None:
    who = {"table_id": table_id, "user_id": user_id}
    connection.execute(update(MemberRow).filter_by(**who).values(removed_at=at))
    connection.execute(delete(ClaimRow).filter_by(**who))


def end_night(connection: Connection, table_id: str, at: datetime) -> None:
    tonight = update(NightRow).filter_by(table_id=table_id, ended_at=None)
    connection.execute(tonight.values(ended_at=at))


def reclaim(connection: Connection, table_id: str, fact: Reclaimed, at: datetime) -> None:
    """The new browser gets the seat and the ledger's line, and nothing that the old one saw."""
    user_id, name = fact.person
    who = {"table_id": table_id, "user_id": user_id}
    claim = update(ClaimRow).filter_by(id=fact.claim, state="pending", **who)
    if not connection.execute(claim.values(state="approved")).rowcount:
        raise Refusal("That request has been answered or has lapsed.")
    if role_of(connection, user_id) is not Role.GUEST:
        raise Refusal(f"{name} has an account now, and can sign in with its password.")
    if connection.scalar(select(SeatRow.table_id).filter_by(user_id=user_id)) not in (
        None,
        table_id,
    ):
        raise Refusal(f"{name} has a seat in another game, so their old browser is still in use.")
    entered = select(TournamentRow.id).join(EntryRow).where(TournamentRow.game_id != table_id)
    if connection.scalar(entered.where(EntryRow.user_id == user_id, EntryRow.ended_at.is_(None))):
        raise Refusal(f"{name} is in another game's tournament, so only its host can do this.")
    connection.execute(delete(ClaimRow).filter_by(user_id=user_id).where(ClaimRow.id != fact.claim))
    # One game's host cannot vouch for anyone in another.
    elsewhere = update(MemberRow).filter_by(user_id=user_id, removed_at=None)
    connection.execute(elsewhere.where(MemberRow.table_id != table_id).values(removed_at=at))
    last_hand = select(func.coalesce(func.max(HandRow.number), 0)).scalar_subquery()
    guest = update(UserRow).filter_by(id=user_id)
    connection.execute(guest.values(cards_after=last_hand, reclaimed_at=at))
    for rows in (ShareRow, NoticeRow):
        connection.execute(delete(rows).filter_by(user_id=user_id))
    return_codes.replace(connection, user_id, Reason.RECLAIMED)
