"""One name for each person in a player's PHH and text downloads, since trackers go by names.

A username is one person's. A name in a home game is theirs only within that game.
"""

from collections.abc import Mapping
from itertools import count
from typing import NamedTuple

from sqlalchemy import Connection, func, select
from sqlalchemy.orm import aliased

from poker.history.seen import SeenHand
from poker.services.accounts import usernames
from poker.services.home_games import game_names
from poker.services.staff.roles import Role
from poker.store.models import TableRow, UserRow
from poker.store.models.games import MemberRow
from poker.store.models.tournaments import TournamentRow


class ExportNames(NamedTuple):
    names: Mapping[tuple[str, str], str]  # by game, and name in that game
    games: Mapping[int | str, str | None]  # by tournament, and by cash table
    accounts: Mapping[str, str]  # by username, for those that came after a guest of that name

    def over(self, hand: SeenHand) -> SeenHand:
        game = self.games.get(hand.event.id if hand.event else hand.table.id) or ""
        players = (
            each._replace(
                name=self.names.get((game, each.name)) or self.accounts.get(each.name, each.name)
            )
            for each in hand.players
        )
        return hand._replace(players=tuple(players))


def of(connection: Connection, viewer_id: int) -> ExportNames:
    """In the order that the viewer met them, so that nobody who comes later changes a name."""
    own = aliased(MemberRow)
    met_at = func.max(own.joined_at, MemberRow.joined_at, type_=MemberRow.joined_at.type)
    fellows = (
        select(MemberRow.game_id, MemberRow.user_id, MemberRow.name, UserRow.role)
        .add_columns(UserRow.name.label("username"), met_at.label("met_at"))
        .join_from(MemberRow, UserRow)
        .join(own, (own.game_id == MemberRow.game_id) & (own.user_id == viewer_id))
        .order_by(met_at, own.joined_at, MemberRow.user_id)
    )
    met = connection.execute(fellows).all()
    same = UserRow.folded_name.in_({usernames.fold(row.name) for row in met})
    namesakes = {row.folded_name: row for row in connection.execute(select(UserRow).where(same))}

    by_person: dict[int, str] = {}
    names, accounts, taken = {}, dict[str, str](), set[str]()
    for row in met:
        # Someone who came as a guest has not told the game what their account is called.
        is_known = row.user_id == viewer_id or _is_numbered(row.name, row.username)
        if row.user_id not in by_person and row.role != Role.GUEST and is_known:
            by_person[row.user_id] = accounts.get(row.username, row.username)
        elif row.user_id not in by_person:
            account = namesakes.pop(usernames.fold(row.name), None)
            is_later = account and account.created_at > row.met_at and account.id != viewer_id
            if account and not is_later and account.id != row.user_id:
                taken.add(account.folded_name)
            by_person[row.user_id] = _take(row.name, taken)
            if account and is_later:
                accounts[account.name] = _take(account.name, taken)
        names[row.game_id, row.name] = by_person[row.user_id]
    games: dict[int | str, str | None] = {}
    for rows in (TournamentRow, TableRow):
        is_own = (own.game_id == rows.game_id) & (own.user_id == viewer_id)
        found = connection.execute(select(rows.id, rows.game_id).join(own, is_own))
        games |= {row.id: row.game_id for row in found}
    return ExportNames(names, games, accounts)


def _is_numbered(name: str, username: str) -> bool:
    number = name.partition(" ")[2]
    return name == game_names.numbered(username, int(number) if number.isdecimal() else 1)


def _take(wanted: str, taken: set[str]) -> str:
    """A numbered name has a space, so it is nobody's username."""
    names = (game_names.numbered(wanted, number) for number in count(1))
    name = next(each for each in names if usernames.fold(each) not in taken)
    taken.add(usernames.fold(name))
    return name
