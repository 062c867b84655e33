"""Who takes a bounty, and how much of it."""

from types import SimpleNamespace

import pytest

from poker.rules.pots import Award, Half, Payout, Pot, Share, halved, split
from poker.rules.showdown import Outcome
from poker.tournament import bounties
from poker.tournament.commands import DeclineRebuy
from tests.tournament.hall import Hall


def heads_and_winnings(hall):
    return sorted((each.head, each.bounties) for each in hall.tournament.entries.values())


@pytest.mark.parametrize(
    ("is_progressive", "winner"), [(False, (5_01, 5_01)), (True, (7_51, 2_51))]
)
def test_a_knock_out_pays_and_the_last_player_takes_their_own(is_progressive, winner):
    hall = Hall(3, bounty=5_01, is_progressive=is_progressive).start()
    hall.knock_out(100)
    assert heads_and_winnings(hall) == [(0, 0), (5_01, 0), winner]
    assert sorted(seat.bounty for _, seat in hall.tournament.seats) == [5_01, winner[0]]
    hall.knock_out(100)
    entries = hall.tournament.entries.values()
    assert (sum(x.bounties for x in entries), sum(x.prize for x in entries)) == (15_03, 14_97)


def test_it_goes_to_the_high_winners_of_the_last_pot_that_the_loser_was_in():
    hall = Hall(5, bounty=5_01, is_progressive=True).start()
    play = hall.until(lambda: hall.table().turn).table().play
    short, loser, first, second, third = play.deal.placement.dealt_in
    pots = [(short, loser, first, second, third), (loser, first, second, third), (first, second)]
    awards = (
        Award(0, 0, Half.WHOLE, 400, 0, (Share(short, 400),)),
        Award(1, 0, Half.HIGH, 150, 0, (Share(second, 150),)),
        Award(1, 0, Half.LOW, 150, 0, (Share(third, 150),)),
        Award(1, 1, Half.WHOLE, 300, 0, (Share(first, 300),)),
        Award(2, 0, Half.WHOLE, 200, 0, (Share(second, 200),)),
    )
    payout = Payout(tuple(Pot(0, 0, seats) for seats in pots), awards)
    stacks = {short: 400, loser: 0, first: 300, second: 350, third: 150}
    hand = SimpleNamespace(deal=play.deal, outcome=Outcome(payout, (), stacks))
    keys = {number: seat.sitting for number, seat in hall.table().seats.items()}
    takers = bounties.takers(hall.tournament, hand, loser)
    after = bounties.collect(hall.tournament, hall.table().settings.id, keys[loser], takers)
    found = {n: (after.entries[key].bounties, after.entries[key].head) for n, key in keys.items()}
    assert (found.pop(short), found.pop(third)) == ((0, 5_01), (0, 5_01))
    assert found == {loser: (0, 0), first: (1_26, 6_26), second: (1_25, 6_26)}


def test_it_waits_until_the_loser_has_turned_down_a_rebuy():
    hall = Hall(3, bounty=5_00, rebuys=1, rebuy_levels=1).start()
    [loser] = hall.knock_out(100)
    assert heads_and_winnings(hall) == [(5_00, 0)] * 3
    hall.send(DeclineRebuy(loser, 1))
    assert heads_and_winnings(hall) == [(0, 0), (5_00, 0), (5_00, 5_00)]


def test_a_tie_for_high_shares_the_bounty_even_if_the_half_had_no_chip_for_each():
    hall = Hall(4, bounty=6_00).start()
    deal = hall.until(lambda: hall.table().turn).table().play.deal
    first, second, loser, third = seats = deal.placement.dealt_in
    pot = Pot(4, 0, seats)
    high, low = halved(pot)
    awards = (
        Award(0, 0, Half.HIGH, high.amount, 0, split(high.amount, seats)),
        Award(0, 0, Half.LOW, low.amount, 0, split(low.amount, [first])),
    )
    stacks = {first: 103, second: 101, loser: 0, third: 100}
    hand = SimpleNamespace(deal=deal, outcome=Outcome(Payout((pot,), awards), seats, stacks))
    due = tuple(hall.table().seats[seat].sitting for seat in (first, second, third))
    assert bounties.takers(hall.tournament, hand, loser) == due
