"""Who takes a bounty, and how much of it."""

from types import SimpleNamespace

import pytest

from poker.rules.pots import Pot, Share
from poker.rules.showdown import Award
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


def test_it_goes_to_the_winners_of_the_last_pot_that_the_loser_was_in():
    hall = Hall(4, bounty=5_01, is_progressive=True).start()
    play = hall.until(lambda: hall.table().turn).table().play
    short, loser, first, second = play.deal.placement.dealt_in
    awards = (
        Award(Pot(400, 0, (short, loser, first, second)), (Share(short, 400),)),
        Award(Pot(300, 0, (loser, first, second)), (Share(first, 150), Share(second, 150))),
        Award(Pot(200, 0, (first, second)), (Share(second, 200),)),
    )
    hand = SimpleNamespace(deal=play.deal, outcome=SimpleNamespace(awards=awards))
    keys = {number: seat.sitting for number, seat in hall.table().seats.items()}
    takers = bounties.takers(hall.tournament, hand, loser)
    after = bounties.collect(hall.tournament, hall.table().settings.id, keys[loser], takers)
    found = {n: (after.entries[key].bounties, after.entries[key].head) for n, key in keys.items()}
    assert found == {short: (0, 5_01), loser: (0, 0), first: (1_26, 6_26), second: (1_25, 6_26)}


def test_it_waits_until_the_loser_has_turned_down_a_rebuy():
    hall = Hall(3, bounty=5_00, rebuys=1, rebuy_levels=1).start()
    [loser] = hall.knock_out(100)
    assert heads_and_winnings(hall) == [(5_00, 0)] * 3
    hall.send(DeclineRebuy(loser, 1))
    assert heads_and_winnings(hall) == [(0, 0), (5_00, 0), (5_00, 5_00)]
