from fractions import Fraction
from random import Random

import pytest

from poker.home_game.currency import in_money
from poker.rules.units import DOLLARS, PLAIN_CHIPS, Rate, Unit
from poker.store.stored_currency import StoredCurrency
from poker.table.seat import Person


def test_chips_come_to_money_that_sums_to_zero_and_is_within_a_cent_for_everyone():
    random = Random(1)
    for _ in range(500):
        chips = [0, *(random.randint(-5000, 5000) for _ in range(random.randint(1, 14)))]
        nets = {Person(id, f"P{id}"): net for id, net in enumerate([*chips, -sum(chips)])}
        rate = Rate(random.randint(1, 5000), random.randint(1, 5000))
        money = in_money(nets, Unit("$", True, rate))
        assert sum(money.values()) == 0
        assert all(abs(money[x] - Fraction(nets[x] * rate.cents, rate.chips)) < 1 for x in nets)


def test_what_a_limit_leaves_buys_as_many_chips_as_fit_and_no_more():
    unit = Unit("$", True, Rate(3000, 7_00))
    for cents in range(200):
        assert unit.worth(unit.bought_by(cents)) <= cents < unit.worth(unit.bought_by(cents) + 1)


@pytest.mark.parametrize(
    "unit", [DOLLARS, Unit("kr"), DOLLARS.chips, PLAIN_CHIPS, Unit("€", True, Rate(1000, 5_00))]
)
def test_any_unit_is_read_back_as_it_was_stored(unit):
    column = StoredCurrency()
    assert column.process_result_value(column.process_bind_param(unit, None), None) == unit
