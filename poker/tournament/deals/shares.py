"""What each player would get. Stacks and shares are in seat order, and prizes from first down."""

from collections import defaultdict
from collections.abc import Sequence

from poker.rules.money import Cents, Chips

# Exact fractions take seconds for ten players, so ICM counts in binary fractions this fine.
_BITS = 256
# It then rounds to this many, which is far above its error, so that equal shares stay equal.
_KEPT_BITS = 128


def by_icm(stacks: Sequence[Chips], prizes: Sequence[Cents]) -> tuple[Cents, ...]:
    """Each place in turn goes to a player in proportion to their chips among those unplaced."""
    prizes, values = prizes[: len(stacks)], [0] * len(stacks)
    # By who is still unplaced. Their order so far does not matter, so ten players have 1,023.
    chances = {frozenset(range(len(stacks))): 1 << _BITS}
    for prize in prizes:
        following: defaultdict[frozenset[int], int] = defaultdict(int)
        for unplaced, chance in chances.items():
            chips = sum(stacks[each] for each in unplaced)
            for player in unplaced:
                takes_it = chance * stacks[player] // chips
                values[player] += takes_it * prize
                following[unplaced - {player}] += takes_it
        chances = following
    dropped = _BITS - _KEPT_BITS
    rounded = [(value + (1 << dropped - 1)) >> dropped for value in values]
    return _in_cents(rounded, 1 << _KEPT_BITS, stacks, sum(prizes))


def by_chips(stacks: Sequence[Chips], prizes: Sequence[Cents]) -> tuple[Cents, ...]:
    """Everyone gets the prize of the lowest place still open, and the rest goes by chips."""
    total, least = sum(prizes[: len(stacks)]), sum(prizes[len(stacks) - 1 : len(stacks)])
    rest, chips = total - least * len(stacks), sum(stacks)
    return _in_cents([least * chips + rest * stack for stack in stacks], chips, stacks, total)


def _in_cents(
    values: Sequence[int], a_cent: int, stacks: Sequence[Chips], total: Cents
) -> tuple[Cents, ...]:
    """Spare cents go to the largest remainders, then the larger stack, then the lower seat."""
    shares = [value // a_cent for value in values]
    order = sorted(range(len(values)), key=lambda each: (-(values[each] % a_cent), -stacks[each]))
    for player in order[: total - sum(shares)]:
        shares[player] += 1
    return tuple(shares)
