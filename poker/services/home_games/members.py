"""Who has come into a home game by its link, and under what name."""

from datetime import datetime
from itertools import count
from typing import Any

from sqlalchemy import (
    ColumnElement,
    CompoundSelect,
    Connection,
    Select,
    bindparam,
    delete,
    exists,
    func,
    insert,
    select,
    union_all,
    update,
)
from sqlalchemy.orm import aliased

from poker.home_game.people import Member
from poker.home_game.state import Stage
from poker.services import events
from poker.services.groups import membership
from poker.services.home_games import game_names
from poker.services.staff.roles import Role
from poker.store.models import TableRow, UserRow
from poker.store.models.games import ClaimRow, GameRow, MemberRow
from poker.store.models.tournaments import EntryRow, TournamentRow, TournamentTableRow
from poker.table.seat import Person
from poker.table.settings import Kind
from poker.text.refusal import Refusal

MOST_IN_A_GAME = 250  # room for the largest tournament, and some who only watch

_GAME_OF: CompoundSelect[str | None] = union_all(
    select(TournamentRow.game_id)
    .join(TournamentTableRow)
    .filter_by(table_id=bindparam("table_id")),
    select(TableRow.game_id).filter_by(id=bindparam("table_id"), kind=Kind.HOME),
)


def person_in(connection: Connection, game_id: str, user_id: int) -> Person | None:
    """A current member, under their name in that game."""
    query = select(MemberRow.name).filter_by(game_id=game_id, user_id=user_id, removed_at=None)
    name = connection.scalar(query)
    return None if name is None else Person(user_id, name)


def current(connection: Connection, game_id: str, user_id: int) -> Person:
    if (person := person_in(connection, game_id, user_id)) is None:
        raise Refusal("person_not_in_game")
    return person


def to_readmit(connection: Connection, game_id: str, user_id: int) -> Person:
    if (member := find(connection, game_id, user_id)) is None or member.is_closed:
        raise Refusal("cannot_come_back")
    return member.person


def name_in(connection: Connection, game_id: str | None, user_id: int) -> str | None:
    """Also of someone who has been removed."""
    return connection.scalar(select(MemberRow.name).filter_by(game_id=game_id, user_id=user_id))


def of_game(connection: Connection, game_id: str) -> list[Member]:
    """In the order that they came."""
    return _members(connection, MemberRow.game_id == game_id)


def find(connection: Connection, game_id: str, user_id: int) -> Member | None:
    """Whether or not they have been removed."""
    is_them = (MemberRow.game_id == game_id) & (MemberRow.user_id == user_id)
    return next(iter(_members(connection, is_them)), None)


def named(connection: Connection, game_id: str, name: str) -> Member | None:
    has_name = MemberRow.folded_name == game_names.fold(name)
    return next(iter(_members(connection, (MemberRow.game_id == game_id) & has_name)), None)


def was_removed(connection: Connection, game_id: str, user_id: int) -> bool:
    query = select(MemberRow.removed_at).filter_by(game_id=game_id, user_id=user_id)
    return connection.scalar(query) is not None


def add(connection: Connection, game_id: str, user: Person, at: datetime) -> Person:
    """Under their own name, or with a number after it if that is taken here."""
    if person := person_in(connection, game_id, user.id):
        return person
    if was_removed(connection, game_id, user.id):
        raise Refusal("invite_after_removal")
    present = select(func.count()).select_from(MemberRow)
    present = present.filter_by(game_id=game_id, removed_at=None)
    if connection.execute(present).scalar_one() >= MOST_IN_A_GAME:
        raise Refusal("game_full", most=MOST_IN_A_GAME)
    names = (game_names.numbered(user.name, number) for number in count(1))
    name = next(each for each in names if not named(connection, game_id, each))
    row = {"game_id": game_id, "user_id": user.id, "joined_at": at}
    connection.execute(
        insert(MemberRow), row | {"name": name, "folded_name": game_names.fold(name)}
    )
    return Person(user.id, name)


def remove(connection: Connection, game_id: str, user_id: int, at: datetime) -> None:
    who = {"game_id": game_id, "user_id": user_id}
    connection.execute(
        update(MemberRow).filter_by(**who).values(removed_at=at, is_unconfirmed=False)
    )
    connection.execute(delete(ClaimRow).filter_by(**who))
    events.add(connection, events.GameChanged(game_id))


def readmit(connection: Connection, game_id: str, user_id: int) -> None:
    member = update(MemberRow).filter_by(game_id=game_id, user_id=user_id)
    connection.execute(member.values(removed_at=None, is_unconfirmed=False))
    events.add(connection, events.GameChanged(game_id))


def set_co_host(connection: Connection, game_id: str, user_id: int, is_co_host: bool) -> None:
    member = update(MemberRow).filter_by(game_id=game_id, user_id=user_id)
    connection.execute(member.values(is_co_host=is_co_host))
    events.add(connection, events.GameChanged(game_id))


def co_hosts(connection: Connection, game_id: str) -> tuple[Person, ...]:
    is_one = (MemberRow.game_id == game_id) & MemberRow.is_co_host
    return tuple(each.person for each in _members(connection, is_one))


def game_of(connection: Connection, table_id: str) -> str | None:
    """The home game whose members alone may see this table. None if there is no such game."""
    return connection.scalar(_GAME_OF, {"table_id": table_id})


def may_see_table(user_id: int | None) -> ColumnElement[bool]:
    """`game_of` and `person_in` as a condition on `tables`, for lists."""
    in_tournament = select(TournamentTableRow.table_id).join(TournamentRow)
    in_tournament = in_tournament.where(
        TournamentTableRow.table_id == TableRow.id, may_see_tournament(user_id)
    )
    is_own = TableRow.game_id.in_(_own_games(user_id))
    at_house = (TableRow.kind == Kind.HOUSE) & membership.may_see(TableRow.group_id, user_id)
    return at_house | is_own | in_tournament.exists()


def may_see_tournament(user_id: int | None) -> ColumnElement[bool]:
    entry = aliased(EntryRow)
    has_played = exists().where(
        entry.tournament_id == TournamentRow.id, entry.user_id == user_id, ~entry.is_refunded
    )
    is_open_to_them = membership.may_see(TournamentRow.group_id, user_id) | has_played
    return (TournamentRow.game_id.is_(None) & is_open_to_them) | TournamentRow.game_id.in_(
        _own_games(user_id)
    )


def game_ids(connection: Connection, user_id: int) -> frozenset[str]:
    return frozenset(connection.scalars(_own_games(user_id)))


def can_see(connection: Connection, table_id: str, user_id: int) -> bool:
    query = select(TableRow.id).filter_by(id=table_id).where(may_see_table(user_id))
    return connection.scalar(query) is not None


def hosts_an_open_game(connection: Connection, user_id: int) -> bool:
    query = select(GameRow.id).filter_by(host_id=user_id)
    return connection.scalar(query.where(GameRow.stage != Stage.ENDED).limit(1)) is not None


def games_of(connection: Connection, user_id: int, most: int) -> list[tuple[str, str]]:
    """Each game's name and theirs in it, the latest joined first."""
    query = select(GameRow.name, MemberRow.name).where(GameRow.id == MemberRow.game_id)
    query = query.where(MemberRow.user_id == user_id).order_by(MemberRow.joined_at.desc())
    return list(connection.execute(query.limit(most)))


def fellows_named(connection: Connection, user_id: int, name: str) -> set[int]:
    """Whoever has that name in any of this user's games."""
    games = select(MemberRow.game_id).filter_by(user_id=user_id).correlate(None)
    query = select(MemberRow.user_id).filter_by(folded_name=game_names.fold(name))
    return set(connection.scalars(query.where(MemberRow.game_id.in_(games))))


def name_at(game_id: Any, *otherwise: Any) -> ColumnElement[str]:
    """For a query on `users`: each one's name in that game, or `otherwise`, or else their own."""
    in_game = select(MemberRow.name).where(
        MemberRow.user_id == UserRow.id, MemberRow.game_id == game_id
    )
    there = in_game.correlate_except(MemberRow).scalar_subquery()
    return func.coalesce(there, *otherwise, UserRow.name)


def name_at_table(table_id: Any) -> ColumnElement[str]:
    """The same, in the game of a cash table."""
    return name_at(select(TableRow.game_id).filter_by(id=table_id).scalar_subquery())


def _own_games(user_id: int | None) -> Select[str]:
    return select(MemberRow.game_id).filter_by(user_id=user_id, removed_at=None)


def _members(connection: Connection, condition: ColumnElement[bool]) -> list[Member]:
    query = select(MemberRow, UserRow.role, UserRow.closed_at).join(UserRow).where(condition)
    return [
        Member(
            Person(row.user_id, row.name),
            row.role == Role.GUEST,
            row.removed_at is not None,
            row.closed_at is not None,
            row.is_unconfirmed,
        )
        for row in connection.execute(query.order_by(MemberRow.joined_at, MemberRow.user_id))
    ]
