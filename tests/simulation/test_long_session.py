"""Thousands of hands of No-Limit Hold'em at the house's tables."""

import pytest

from poker.table import commands, facts
from poker.table.views.reach import ClientSeeds, InHand
from tests.simulation.session import Session
from tests.sizes import sized
from tests.table.felt import with_options

SEATS_BY_SEED = {1: 2, 2: 3, 3: 6, 4: 6, 5: 10}
WITH_AN_OPEN_SEED = (2, 4)
RARE = (
    *(facts.TimedOut, facts.Showed, facts.CashedOut, commands.TopUp, commands.ActInAdvance),
    *(commands.HuntRabbit, commands.PlanForBigBlind),
    *("cards", InHand, ClientSeeds),
)


@pytest.mark.parametrize(("seed", "seats"), SEATS_BY_SEED.items())
def test_a_thousand_random_hands_lose_no_chip_leak_no_card_and_never_stick(seed, seats):
    is_open = seed in WITH_AN_OPEN_SEED
    session = Session(seed, seats, settings=with_options(open_seed=is_open, rabbit_hunt=True))
    session.play_hands(sized(1000, quick=10), until_seen=(*RARE, *[facts.SeedRetired] * is_open))
    assert min(session.seen[kind] for kind in RARE) >= sized(5, quick=1)
    retired = session.seen[facts.SeedRetired]
    assert retired >= sized(10, quick=1) if is_open else retired == 0

    # Left alone, the table plays itself out and pays everyone.
    session.send(commands.Presence(frozenset())).wait(7200)
    assert (session.table.seats, session.table.wakes_at) == ({}, None)
