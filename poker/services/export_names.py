"""One name for each person in a player's PHH and text downloads, since trackers go by names.

A username is one person's. A name in a home game is theirs only within that game.
"""

from collections.abc import Mapping
from itertools import count
from typing import NamedTuple

from sqlalchemy import Connection, func, select
from sqlalchemy.orm import aliased

from poker.history.seen import SeenHand
from poker.services import game_names
from poker.services.roles import Role
from poker.store.models import UserRow
from poker.store.models.games import MemberRow
from poker.store.models.tournaments import TournamentRow


class ExportNames(NamedTuple):
    names: Mapping[tuple[str, str], str]  # by game, and name in that game
    games: Mapping[int, str | None]  # by tournament

    def over(self, hand: SeenHand) -> SeenHand:
        game = (self.games.get(hand.event.id) if hand.event else hand.table.id) or ""
        players = (
            each._replace(name=self.names.get((game, each.name), each.name))
            for each in hand.players
        )
        return hand._replace(players=tuple(players))


def of(connection: Connection, viewer_id: int) -> ExportNames:
    """In the order that the viewer met them, so that nobody who comes later changes a name."""
    own = aliased(MemberRow)
    fellows = (
        select(MemberRow.table_id, MemberRow.user_id, MemberRow.name, UserRow.role)
        .add_columns(UserRow.name.label("username"))
        .join(UserRow)
        .join(own, (own.table_id == MemberRow.table_id) & (own.user_id == viewer_id))
        .order_by(func.max(own.joined_at, MemberRow.joined_at), own.joined_at, MemberRow.user_id)
    )
    by_person: dict[int, str] = {}
    names, taken = {}, set[str]()
    for row in connection.execute(fellows).all():
        if row.user_id not in by_person:
            # Someone who came as a guest has not told the game what their account is called.
            is_known = row.user_id == viewer_id or _is_numbered(row.name, row.username)
            if row.role != Role.GUEST and is_known:
                by_person[row.user_id] = row.username
            else:
                by_person[row.user_id] = _free_name(connection, row.name, taken)
                taken.add(by_person[row.user_id].casefold())
        names[row.table_id, row.name] = by_person[row.user_id]
    tournaments = select(TournamentRow.id, TournamentRow.game_id).join(
        own, (own.table_id == TournamentRow.game_id) & (own.user_id == viewer_id)
    )
    return ExportNames(names, dict(connection.execute(tournaments).all()))


def _is_numbered(name: str, username: str) -> bool:
    number = name.partition(" ")[2]
    return name == game_names.numbered(username, int(number) if number.isdecimal() else 1)


def _free_name(connection: Connection, name: str, taken: set[str]) -> str:
    def is_free(folded: str) -> bool:
        account = select(UserRow.id).filter_by(folded_name=folded)
        return folded not in taken and connection.scalar(account) is None

    names = (game_names.numbered(name, number) for number in count(1))
    return next(each for each in names if is_free(each.casefold()))
