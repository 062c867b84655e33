"""Who is who in a league. A player is a name, with every name that was merged into it."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple


class Name(NamedTuple):
    """Results are stored under it, and stay there, so that any merge can be undone."""

    id: int
    original: str
    renamed: str | None = None
    merged_into: int | None = None
    user_id: int | None = None  # if it is a member's own
    file_id: str | None = None  # what ledger files know them by

    @property
    def text(self) -> str:
        return self.renamed or self.original


class Player(NamedTuple):
    names: tuple[Name, ...]  # first the one that the others were merged into

    @property
    def id(self) -> int:
        return self.names[0].id

    @property
    def name(self) -> str:
        return self.names[0].text

    @property
    def user_ids(self) -> set[int]:
        return {each.user_id for each in self.names if each.user_id}


def join(names: Iterable[Name]) -> list[Player]:
    """In the order of their own names."""
    merged_into: defaultdict[int | None, list[Name]] = defaultdict(list)
    for name in names:
        merged_into[name.merged_into].append(name)
    players = []
    for first in merged_into[None]:
        own = [first]
        for name in own:  # which grows, down any chain of merges
            own += merged_into.get(name.id, ())
        players.append(Player(tuple(own)))
    return players


def by_name_id(players: Iterable[Player]) -> dict[int, Player]:
    return {name.id: player for player in players for name in player.names}
