"""Points for places in tournaments."""

from collections.abc import Iterable, Mapping
from enum import StrEnum, auto
from math import sqrt
from typing import NamedTuple, assert_never

from poker.league.players import Player
from poker.league.standings import ranks

Places = Mapping[int, int]  # by tournament

_TOP_SIX = {1: 10, 2: 7, 3: 5, 4: 3, 5: 2, 6: 1}


class Formula(StrEnum):
    OUTLASTED = auto()
    TOP_SIX = auto()
    SQUARE_ROOT = auto()

    def points(self, place: int, entries: int) -> int:
        match self:
            case Formula.OUTLASTED:
                return entries - place + 1
            case Formula.TOP_SIX:
                return _TOP_SIX.get(place, 0)
            case Formula.SQUARE_ROOT:
                return int(10 * sqrt(entries / place) + 0.5)
            case _:
                assert_never(self)


class Score(NamedTuple):
    rank: int
    player: Player
    points: int
    played: int
    wins: int
    best_place: int


def places_of(player: Player, by_name: Mapping[int, Places]) -> Places:
    """Two of their names in the same tournament are like a re-entry: the better place counts."""
    return player.gather(by_name, min)


def table(
    places: Iterable[tuple[Player, Places]], entries: Mapping[int, int], formula: Formula
) -> list[Score]:
    """Over the tournaments in `entries`, which gives the size of each. The most points first."""
    ladders = {
        size: {place: formula.points(place, size) for place in range(1, size + 1)}
        for size in set(entries.values())
    }
    ladder_of = {tournament: ladders[size] for tournament, size in entries.items()}
    rows = []
    for player, own in places:
        if counted := [place for each, place in own.items() if each in entries]:
            total = sum(ladder_of[each][place] for each, place in own.items() if each in entries)
            rows.append(Score(0, player, total, len(counted), counted.count(1), min(counted)))
    rows.sort(key=lambda row: (-row.points, -row.wins, row.player.name.casefold()))
    in_order = ranks([row.points for row in rows])
    return [row._replace(rank=rank) for row, rank in zip(rows, in_order, strict=True)]
