"""Sharing a pool out, to the cent."""

from collections.abc import Sequence
from math import ceil, lcm

from poker.rules.money import Cents
from poker.tournament.structure import Structure

# By the largest field that each is for.
_SMALL_FIELDS = {
    3: (100,),
    6: (65, 35),
    12: (50, 30, 20),
    20: (40, 30, 20, 10),
    33: (38, 25, 17, 12, 8),
}
_SHARE_OF_FIELD_PAID = 0.15


def prizes(structure: Structure, entries: int) -> tuple[Cents, ...]:
    """From first place down, if all pay today's price and nobody rebuys."""
    paid = paid_in(structure, entries)
    return ladder(structure, entries, paid + overlay(structure, paid))


def paid_in(structure: Structure, entries: int) -> Cents:
    return (structure.buy_in - structure.bounty) * entries


def overlay(structure: Structure, paid_in: Cents) -> Cents:
    """What the house would put in."""
    return structure.added + max(0, structure.guarantee - paid_in)


def ladder(structure: Structure, entries: int, pool: Cents) -> tuple[Cents, ...]:
    return share(pool, structure.payouts or _weights(entries))


def places_paid(structure: Structure, entries: int) -> int:
    return len(structure.payouts or _weights(entries))


def share(amount: Cents, weights: Sequence[int]) -> tuple[Cents, ...]:
    """In proportion. The cents that rounding leaves go one each to the first."""
    total = sum(weights)
    shares = [amount * weight // total for weight in weights]
    spare = amount - sum(shares)
    return tuple(each + (index < spare) for index, each in enumerate(shares))


def for_places(ladder: Sequence[Cents], best: int, players: int) -> tuple[Cents, ...]:
    """For players who tie, and so share that many places' prizes."""
    return share(sum(ladder[best - 1 : best - 1 + players]), [1] * players)


def _weights(entries: int) -> Sequence[int]:
    for largest, weights in _SMALL_FIELDS.items():
        if entries <= largest:
            return weights
    # Second gets half of what first gets, third a third, and so on.
    places = range(1, ceil(entries * _SHARE_OF_FIELD_PAID) + 1)
    first = lcm(*places)
    return [first // place for place in places]
