"""Who is who in a league. A player is a name, with every name that was merged into it."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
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
    def spellings(self) -> list[str]:
        """All that they have been called, with what they are called now first."""
        return [text for each in self.names for text in (each.text, each.original)]

    @property
    def user_ids(self) -> set[int]:
        return {each.user_id for each in self.names if each.user_id}

    def parts(self) -> list["Player"]:
        """What undoing each merge would give back: a name, with all that was merged into it."""
        below: defaultdict[int | None, list[Name]] = defaultdict(list)
        found = []
        for name in reversed(self.names[1:]):
            found.append(Player((name, *below[name.id])))
            below[name.merged_into][:0] = found[-1].names
        return found[::-1]

    def gather(
        self, by_name: Mapping[int, Mapping[int, int]], both: Callable[[int, int], int]
    ) -> dict[int, int]:
        """Their names' results by event. `both` makes one of two that are in the same event."""
        first, *others = (by_name.get(name.id, {}) for name in self.names)
        found = dict(first)
        for other in others:
            shared = {each: both(found[each], other[each]) for each in other.keys() & found.keys()}
            found.update(other)
            found.update(shared)
        return found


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
