"""Rebuys, the add-on, and the house's money."""

import pytest

from poker.text.refusal import Refusal
from poker.tournament import facts
from poker.tournament.commands import AddOn, Cancel, DeclineRebuy, Pause, Rebuy, Resume
from poker.tournament.state import Stage
from tests.tournament.hall import Hall

REBUYS = {"rebuys": 2, "rebuy_levels": 1, "rebuy_price": 7_00}
ADD_ON = {"add_on_chips": 2000, "add_on_price": 5_00, "rebuy_levels": 1}


def stack_of(hall, id):
    return hall.tournament.seat_of(id)[1].stack


def test_a_player_with_no_chips_has_thirty_seconds_and_the_table_waits():
    hall = Hall(3, **REBUYS).start()
    [loser] = hall.knock_out(100)
    hall.wait(20).send(Pause()).wait(300).send(Resume()).wait(9.9)
    assert (stack_of(hall, loser), hall.table().play) == (0, None)
    hall.wait(0.2)
    assert hall.tournament.entries_of(loser)[0].exit
    assert hall.tournament.pool == 30_00
    hall.until(lambda: hall.table().turn)


def test_a_rebuy_keeps_the_seat_grows_the_pool_and_is_paid_once():
    hall = Hall(2, bounty=4_00, **REBUYS).start()
    [loser] = hall.knock_out(100)
    hall.send(Rebuy(loser, 1))
    for late in (Rebuy(loser, 1), DeclineRebuy(loser, 1)):
        with pytest.raises(Refusal):
            hall.send(late)
    assert (stack_of(hall, loser), hall.tournament.pool) == (1500, 19_00)
    assert not any(isinstance(fact, facts.BountyPaid) for fact in hall.facts)


def test_declining_heads_up_ends_it_at_once():
    hall = Hall(2, **REBUYS).start()
    [loser] = hall.knock_out(100)
    assert hall.send(DeclineRebuy(loser, 1)).tournament.stage is Stage.FINISHED


def test_chips_bought_in_a_hand_play_from_the_next_and_only_up_to_the_starting_chips():
    hall = Hall(3, **REBUYS).start()
    hall.until(lambda: hall.table().turn).send(Rebuy(1, 1))
    assert stack_of(hall, 1) == 1500
    with pytest.raises(Refusal, match="1,500 chips or fewer"):
        hall.send(Rebuy(1, 2))
    hall.fold_round()
    assert abs(stack_of(hall, 1) - 3000) <= 10


def test_with_no_rebuy_left_they_are_out_at_once():
    hall = Hall(3, **REBUYS | {"rebuys": 1}).start()
    for id in (1, 2, 3):
        hall.send(Rebuy(id, 1))
    [loser] = hall.knock_out(100)
    assert hall.tournament.seat_of(loser) is None


def test_a_hand_dealt_in_the_period_can_be_rebought_after_it_and_the_next_cannot():
    hall = Hall(4, **REBUYS).start()
    hall.until(lambda: hall.table().turn)
    hall.now += 200
    [loser] = hall.knock_out(100)
    assert hall.tournament.period.number == 2
    with pytest.raises(Refusal, match="closed"):
        hall.send(Rebuy(next(id for id in (1, 2) if id != loser), 1))
    hall.send(Rebuy(loser, 1))
    [loser] = hall.knock_out(100)
    assert hall.result_of(loser) == (4, 0)


def test_the_add_on_is_sold_once_in_a_break_of_its_own_and_counts_toward_the_guarantee():
    hall = Hall(3, late_levels=1, guarantee=100_00, **ADD_ON).start()
    with pytest.raises(Refusal, match="only in the break"):
        hall.send(AddOn(1))
    hall.until(lambda: hall.tournament.is_add_on_break).send(AddOn(1)).register(4)
    with pytest.raises(Refusal, match="had your add-on"):
        hall.send(AddOn(1))
    assert (hall.tournament.house_money, hall.tournament.pool) == (None, 100_00)
    hall.until(lambda: not hall.tournament.period.is_break)
    assert (hall.tournament.house_money, hall.tournament.chips) == (55_00, 8000)
    with pytest.raises(Refusal, match="only in the break"):
        hall.send(AddOn(2))


@pytest.mark.parametrize(
    ("structure", "from_house", "pool"),
    [
        ({"guarantee": 50_00}, 20_00, 50_00),
        ({"guarantee": 25_00}, 0, 30_00),
        ({"guarantee": 50_00, "bounty": 5_00}, 35_00, 50_00),
        ({"added": 25_00, "buy_in": 0, "fee": 0}, 25_00, 25_00),
    ],
)
def test_the_house_adds_what_it_promised_and_a_cancellation_returns_it(structure, from_house, pool):
    hall = Hall(3, **structure).start()
    assert (hall.tournament.house_money, sum(hall.tournament.prizes)) == (from_house, pool)
    hall.send(Cancel("rain"))
    assert sum(x.amount for x in hall.facts if isinstance(x, facts.HouseRepaid)) == from_house
    assert sum(x.prize for x in hall.tournament.entries.values()) == pool - from_house


def test_a_win_before_registration_closes_is_still_guaranteed():
    hall = Hall(2, late_levels=3, guarantee=50_00).start()
    [loser] = hall.knock_out(100)
    assert hall.result_of(3 - loser) == (1, 50_00)


def test_a_cancellation_as_registration_closes_pays_no_prize_from_money_not_yet_added():
    three_paid = {"payouts": (50_00, 30_00, 20_00), "least_entrants": 3}
    hall = Hall(3, late_levels=1, guarantee=1000_00, **three_paid).start()
    [loser] = hall.knock_out(1500)
    hall.now = 191
    entries = hall.send(Cancel("rain")).tournament.entries.values()
    assert (hall.result_of(loser), sum(x.prize for x in entries)) == ((3, 6_00), 30_00)
