"""Structures to start from."""

from functools import partial

from poker.rules.values import replace
from poker.tournament.structure import Level, Structure

_BIG_BLINDS = (
    *(20, 30, 50, 80, 100, 150, 200, 300, 400, 600, 800, 1200, 1600),
    *(2000, 3000, 4000, 6000, 8000, 12_000, 16_000, 20_000, 30_000, 40_000, 60_000, 80_000),
)
_LEVELS_WITHOUT_ANTE = 3


def _ladder(minutes: int, skipping: int = 0) -> tuple[Level, ...]:
    return tuple(
        Level(big // 2, big, big if index >= _LEVELS_WITHOUT_ANTE else 0, minutes)
        for index, big in enumerate(_BIG_BLINDS[skipping:])
    )


_preset = partial(Structure, big_blind_ante=True)

PRESETS = {
    "turbo": _preset("Turbo", 1500, _ladder(3), late_levels=4),
    "regular": _preset("Regular", 3000, _ladder(8), break_every=7, late_levels=5),
    "deep": _preset("Deep", 10_000, _ladder(15, skipping=2), break_every=4, late_levels=6),
}

HOUSE_SIT_AND_GO = replace(
    PRESETS["turbo"],
    name="Six-Player Turbo",
    buy_in=5_00,
    fee=50,
    seats=6,
    least_entrants=6,
    most_entrants=6,
    late_levels=0,
)
