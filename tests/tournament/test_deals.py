"""Final-table deals: the figures, and how one is agreed."""

import json
import random
from fractions import Fraction
from itertools import permutations
from pathlib import Path

import pytest

from poker.text.refusal import Refusal
from poker.tournament.commands import AnswerDeal, AskForDeal, Cancel, ProposeDeal
from poker.tournament.deals import shares
from poker.tournament.deals.talks import MOST_PROPOSALS, Method
from poker.tournament.state import Stage
from tests.tournament.hall import Hall

CASES = (Path(__file__).parents[1] / "cases" / "deals.jsonl").read_text().splitlines()
THREE_PAID = {"payouts": (50_00, 30_00, 20_00), "least_entrants": 3}


def test_the_worked_deals():
    assert len(CASES) == 40
    for case in map(json.loads, CASES):
        assert list(shares.by_icm(case["stacks"], case["prizes"])) == case["icm"]
        assert list(shares.by_chips(case["stacks"], case["prizes"])) == case["chips"]


def test_icm_is_that_of_exact_fractions_where_shares_tie_or_come_out_whole():
    chance = random.Random(1)
    for _ in range(200):
        stacks = [chance.choice([1, 2, 3, 6]) * 100 for _ in range(chance.randint(2, 5))]
        prizes = sorted((chance.choice([0, 1, 7, 60, 420]) for _ in stacks), reverse=True)
        exact = [Fraction()] * len(stacks)
        for order in permutations(range(len(stacks))):
            odds = Fraction(1)
            for place, player in enumerate(order):
                odds *= Fraction(stacks[player], sum(stacks[each] for each in order[place:]))
            for player, prize in zip(order, prizes, strict=True):
                exact[player] += odds * prize
        due = [int(each) for each in exact]
        first = sorted(range(len(stacks)), key=lambda n: (-(exact[n] % 1), -stacks[n], n))
        for player in first[: sum(prizes) - sum(due)]:
            due[player] += 1
        assert list(shares.by_icm(stacks, prizes)) == due


def in_talks(**structure):
    """Four entered at $10, and three are left. The first of `ids` has 3,000 of 6,000 chips."""
    hall = Hall(4, seed=1, **THREE_PAID | structure).start()
    hall.knock_out(1500)
    seats = sorted((seat for _, seat in hall.tournament.seats), key=lambda seat: -seat.stack)
    ids = [seat.person.id for seat in seats]
    hall.send(AskForDeal(ids[2])).until(lambda: hall.tournament.talks.proposal)
    return hall, ids


def agree(hall, ids):
    for id in ids:
        hall.send(AnswerDeal(id, hall.tournament.talks.proposal.id))


def test_everyones_yes_pays_the_figures_shown_and_places_follow_chips():
    hall, ids = in_talks(bounty=2_00)
    shown = hall.tournament.talks.proposal.shares
    agree(hall, ids[:2])
    assert hall.tournament.stage is Stage.RUNNING
    agree(hall, ids[2:])
    entries = [hall.tournament.entries_of(id)[0] for id in ids]
    assert hall.tournament.stage is Stage.FINISHED
    assert [each.prize for each in entries] == [shown[each.key] for each in entries]
    assert sum(shown.values()) == 32_00
    assert entries[0].place == 1
    assert [each.bounties for each in entries] == [4_00, 2_00, 2_00]


def test_nothing_is_dealt_and_the_level_stands_still_until_two_minutes_are_up():
    hall, ids = in_talks()
    played, hands = hall.tournament.played, next(hall.hand_numbers)
    agree(hall, ids[:2])
    hall.wait(119)
    assert (hall.tournament.played, next(hall.hand_numbers)) == (played, hands + 1)
    hall.wait(1)
    assert hall.tournament.talks is None
    hall.until(lambda: hall.table().turn)
    assert not any(each.deal for each in hall.tournament.entries.values())


def test_one_no_ends_it_and_the_asker_cannot_hold_up_play_again():
    hall, ids = in_talks()
    hall.send(AnswerDeal(ids[0], None))
    with pytest.raises(Refusal, match="ask again in the next level"):
        hall.send(AskForDeal(ids[2]))
    assert hall.send(AskForDeal(ids[1])).tournament.talks


def test_new_terms_undo_every_yes_and_a_late_yes_does_not_count_for_them():
    hall, ids = in_talks()
    old = hall.tournament.talks.proposal.id
    agree(hall, ids[:2])
    hall.send(ProposeDeal(ids[0], Method.ICM))  # the same terms
    assert len(hall.tournament.talks.proposal.agreed) == 2
    hall.send(ProposeDeal(ids[0], Method.CHIPS))
    with pytest.raises(Refusal, match="has changed"):
        hall.send(AnswerDeal(ids[2], old))
    assert hall.tournament.talks.proposal.agreed == frozenset()
    for cents in range(MOST_PROPOSALS - 2):
        hall.send(ProposeDeal(ids[0], Method.ICM, 1 + cents))
    with pytest.raises(Refusal, match="enough proposals"):
        hall.send(ProposeDeal(ids[0], Method.ICM))


def test_play_goes_on_for_a_sum_that_was_set_aside():
    hall, ids = in_talks()
    typed = dict(zip(ids, (15_00, 10_00, 10_00), strict=True))
    with pytest.raises(Refusal, match=r"comes to \$39.00, but there is \$40.00"):
        hall.send(ProposeDeal(ids[0], Method.TYPED, 4_00, typed))
    with pytest.raises(Refusal, match=r"At most \$8.00"):
        hall.send(ProposeDeal(ids[0], Method.ICM, 8_01))
    hall.send(ProposeDeal(ids[0], Method.TYPED, 5_00, typed))
    agree(hall, ids)
    assert [hall.result_of(id) for id in ids] == [(None, 15_00), (None, 10_00), (None, 10_00)]
    [third], [second] = hall.knock_out(500), hall.knock_out(500)
    [winner] = set(ids) - {third, second}
    assert [hall.result_of(id) for id in (winner, second, third)] == [
        (1, typed[winner] + 5_00),
        (2, typed[second]),
        (3, typed[third]),
    ]


def test_a_cancellation_after_a_deal_shares_only_what_was_set_aside():
    hall, ids = in_talks()
    hall.send(ProposeDeal(ids[0], Method.CHIPS, 6_00))
    agree(hall, ids)
    hall.send(Cancel("late"))
    entries = [hall.tournament.entries_of(id)[0] for id in ids]
    assert sum(each.prize - each.deal for each in entries) == 6_00


@pytest.mark.parametrize(
    "structure",
    [
        {"seats": 2},
        {"late_levels": 1},
        {"rebuys": 1, "rebuy_levels": 1},
        {"allows_deals": False},
        {"buy_in": 0, "fee": 0},
    ],
)
def test_there_is_none_before_the_last_table_and_a_known_pool(structure):
    with pytest.raises(Refusal, match="deal"):
        Hall(4, **structure).start().send(AskForDeal(1))
