"""Adding nights up. The caller chooses nights that are in one unit."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import accumulate
from operator import add
from typing import NamedTuple

from poker.league.players import Player
from poker.rules.money import Cents

Nets = Mapping[int, Cents]  # by night


class Standing(NamedTuple):
    rank: int
    player: Player
    net: Cents
    nights: int
    best: Cents
    worst: Cents


def nets_of(player: Player, by_name: Mapping[int, Nets]) -> Nets:
    """Two of their names in the same night make one night."""
    return player.gather(by_name, add)


def table(nets: Iterable[tuple[Player, Nets]], nights: Sequence[int]) -> list[Standing]:
    """Of those who played any of these nights, the largest winner first."""
    rows = []
    for player, own in nets:
        if counted := [own[night] for night in nights if night in own]:
            rows.append(Standing(0, player, sum(counted), len(counted), max(counted), min(counted)))
    rows.sort(key=lambda row: (-row.net, row.player.name.casefold()))
    in_order = ranks([row.net for row in rows])
    return [row._replace(rank=rank) for row, rank in zip(rows, in_order, strict=True)]


def ranks(scores: Sequence[int]) -> list[int]:
    """For scores in order, the best first. Equal ones share a rank: 1, 2, 2, 4."""
    first_at: dict[int, int] = {}
    return [first_at.setdefault(score, place) for place, score in enumerate(scores, 1)]


def running(nets: Nets, nights: Iterable[int]) -> list[Cents]:
    """From zero, and then the total after each night, whether or not they played it."""
    return list(accumulate((nets.get(night, 0) for night in nights), initial=0))
