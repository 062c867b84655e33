"""Pots, built from each player's stake."""

from collections.abc import Sequence
from operator import attrgetter
from typing import NamedTuple

from poker.rules.games import Rake
from poker.rules.money import Chips
from poker.rules.player import Players

_stake_of = attrgetter("stake")


class Share(NamedTuple):
    seat: int
    amount: Chips


class Pot(NamedTuple):
    amount: Chips  # before rake
    rake: Chips
    seats: tuple[int, ...]  # who can win it, clockwise from the left of the button


def uncalled_bet(players: Players) -> Share | None:
    """What the largest contributor put in beyond the second largest."""
    second, first = sorted(players, key=_stake_of)[-2:]
    return Share(first.seat, first.stake - second.stake) if first.stake > second.stake else None


def build_pots(players: Players, rake: Rake) -> tuple[Pot, ...]:
    """The main pot and then the side pots. Any uncalled bet has already gone back."""
    still_in = [player for player in players if not player.folded]
    levels = sorted({player.stake for player in still_in})
    dead = sum([player.dead for player in players])  # all of it is in the main pot
    pots = []
    potted = 0
    for level in levels:
        # The last pot also takes folded chips above its level.
        is_last = level == levels[-1]
        so_far = dead + sum(each.stake if is_last else min(each.stake, level) for each in players)
        seats = tuple(player.seat for player in still_in if player.stake >= level)
        pots.append(Pot(so_far - potted, rake.on(so_far) - rake.on(potted), seats))
        potted = so_far
    return tuple(pots)


def split(amount: Chips, seats: Sequence[int]) -> tuple[Share, ...]:
    """Equal shares, with the spare chips going one each to the first seats."""
    each, spare = divmod(amount, len(seats))
    return tuple(Share(seat, each + (place < spare)) for place, seat in enumerate(seats))
