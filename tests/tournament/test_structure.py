from dataclasses import replace
from itertools import islice

import pytest

from poker.tournament import schedule
from poker.tournament.presets import HOUSE_SIT_AND_GO, PRESETS
from poker.tournament.prizes import prizes
from poker.tournament.structure import Fault, Level
from tests.tournament.hall import TURBO

FIRST = Level(10, 20, 0, 5)


@pytest.mark.parametrize("preset", [*PRESETS.values(), HOUSE_SIT_AND_GO])
def test_a_preset_adds_up_and_has_antes_after_its_early_levels(preset):
    preset.check()
    assert [bool(level.ante) for level in preset.levels[:5]] == [False] * 3 + [True] * 2


@pytest.mark.parametrize(
    ("change", "field", "words"),
    [
        ({"levels": (FIRST, Level(5, 10, 0, 5))}, "levels", "Level 2: the blinds are lower"),
        ({"levels": (FIRST, FIRST, Level(30, 25, 0, 5))}, "levels", "Level 3: the small blind"),
        ({"levels": (Level(10, 20, 21, 5),), "big_blind_ante": False}, "levels", "1: the ante"),
        ({"levels": (Level(10, 20, 41, 5),)}, "levels", "1: a big-blind ante can be no more"),
        ({"levels": (Level(10, 20, 0, 0),)}, "levels", "Level 1: a level lasts"),
        ({"levels": ()}, "levels", "from 1 to 60"),
        ({"payouts": (60_00, 39_50)}, "payouts", "add up to 99.5%"),
        ({"payouts": (40_00, 60_00)}, "payouts", "Place 2 pays more than place 1"),
        ({"payouts": (50_00, 30_00, 20_00)}, "payouts", "it can start with 2"),
        ({"most_entrants": 201}, "most_entrants", "from 2 to 200"),
        ({"least_entrants": 7, "most_entrants": 6}, "least_entrants", "from 2 to 6"),
        ({"reentries": 1}, "reentries", "late registration"),
        ({"late_levels": 14}, "late_levels", "By level 13"),
        ({"fee": 10_01}, "fee", "no more than the buy-in"),
    ],
)
def test_a_structure_that_does_not_add_up_is_refused_saying_where(change, field, words):
    with pytest.raises(Fault, match=words) as refused:
        replace(TURBO, **change).check()
    assert refused.value.field == field


def test_prizes_add_up_to_the_cent_and_never_rise_for_any_field():
    structure = replace(TURBO, buy_in=3_33)
    for entries in range(2, 700):
        ladder = prizes(structure, entries)
        assert sum(ladder) == 3_33 * entries
        assert list(ladder) == sorted(ladder, reverse=True)
        assert len(ladder) < entries
        assert ladder[-1] > structure.buy_in * 1.1


def test_six_players_are_paid_65_and_35_unless_payouts_are_typed():
    assert prizes(HOUSE_SIT_AND_GO, 6) == (19_50, 10_50)
    assert prizes(replace(TURBO, buy_in=1, payouts=(50_00, 50_00)), 5) == (3, 2)


def test_breaks_come_between_levels():
    periods = islice(schedule.periods(replace(TURBO, break_every=2)), 1, 5)
    assert list(periods) == [(1, False, 180), (2, False, 360), (3, True, 660), (3, False, 840)]


def test_after_the_last_level_the_blinds_double_but_not_without_bound():
    structure = replace(TURBO, levels=(Level(10, 20, 2, 5),))
    assert schedule.level(structure, 3) == Level(40, 80, 8, 5)
    assert 1500 * 200 < schedule.level(structure, 5000).big_blind < 2**31


def test_a_slower_structure_or_a_larger_field_is_estimated_to_take_longer():
    minutes = [schedule.estimate(PRESETS[name], n) / 60 for n in (6, 200) for name in PRESETS]
    assert minutes == [24, 85, 190, 57, 178, 370]
