"""Sitting out or leaving at the next big blind."""

import pytest

from poker.home_game import orders
from poker.rules.actions import Verb
from poker.table.commands import LeaveAfterHand, PlanForBigBlind, Presence, SitOut, Stay
from poker.table.facts import CashedOut
from poker.table.seat import Plan
from poker.table.state import Phase
from poker.text.refusal import Refusal
from tests.home_game.felt import GameFelt
from tests.table.dealing.test_blinds import under_way
from tests.table.felt import Felt, with_options


def has_gone(felt, number, plan):
    if plan is Plan.LEAVE:
        return [each.seat.number for each in felt.facts_of(CashedOut)].count(number) == 1
    return (felt.table.seats[number].sitting_out, felt.table.seats[number].plan) == (True, None)


@pytest.mark.parametrize("plan", list(Plan))
@pytest.mark.parametrize("is_home", [False, True])
def test_they_play_every_hand_before_their_big_blind_and_nobody_skips_one(plan, is_home):
    felt = GameFelt(*[1000] * 5).order(orders.Play()) if is_home else Felt(*[1000] * 5)
    felt.until(Phase.DECISION).send(PlanForBigBlind(1, plan))
    hands = [felt.fold_round() for _ in range(5)]
    assert [each.big_blind for each in hands] == [3, 4, 5, 2, 3]
    assert [1 in each.dealt_in for each in hands] == [True, True, True, False, False]
    assert has_gone(felt, 1, plan)


@pytest.mark.parametrize("plan", list(Plan))
def test_heads_up_the_big_blind_plays_their_button_and_the_table_then_waits(plan):
    felt = Felt(1000, 1000).until(Phase.DECISION).send(PlanForBigBlind(2, plan))
    assert [felt.fold_round().big_blind for _ in range(2)] == [2, 1]
    assert (felt.wait(10).table.phase, has_gone(felt, 2, plan)) == (Phase.WAITING, True)


def test_the_big_blind_passes_over_all_who_have_a_plan():
    felt = under_way(1, 2, 3, 4, 5, 6)
    felt.send(PlanForBigBlind(4, Plan.LEAVE)).send(PlanForBigBlind(5, Plan.SIT_OUT))
    assert felt.fold_round().dealt_in == (3, 6, 1, 2)


def test_a_plan_that_is_made_just_before_the_deal_counts():
    felt = under_way(1, 2, 3, 4).until(Phase.BEFORE_HAND).wait(1.4)
    assert 4 not in felt.send(PlanForBigBlind(4, Plan.LEAVE)).fold_round().dealt_in


def test_a_newcomer_who_takes_the_big_blind_first_gives_them_another_hand():
    felt = under_way(1, 2, 3, 5).send(PlanForBigBlind(5, Plan.LEAVE)).sit(4)
    assert [5 in felt.fold_round().dealt_in for _ in range(2)] == [True, False]


def test_a_newcomer_has_no_big_blind_to_wait_for_until_they_are_dealt_in():
    felt = under_way(1, 2, 3, 4).sit(5)
    assert not felt.seen_by(5)["options"].can_plan
    with pytest.raises(Refusal, match="only while you are being dealt in"):
        felt.send(PlanForBigBlind(5, Plan.LEAVE))
    assert felt.until(Phase.DECISION).seen_by(5)["options"].can_plan


def test_a_bomb_pot_does_not_keep_them_for_another_round():
    felt = Felt(*[1000] * 4, settings=with_options(bomb_ante=50, bomb_every=2))
    felt.until(Phase.DECISION).send(PlanForBigBlind(4, Plan.LEAVE)).fold_round()
    deal = felt.until(Phase.DECISION).table.play.deal
    assert (deal.stakes.is_bomb_pot, 4 in deal.entrants) == (True, False)


def test_someone_who_goes_offline_meanwhile_leaves_when_a_hand_is_dealt_without_them():
    felt = under_way(1, 2, 3, 4, 5, 6).until(Phase.DECISION).send(PlanForBigBlind(3, Plan.LEAVE))
    felt.send(Presence(frozenset({1, 2, 4, 5, 6}))).wait(21)
    felt.fold_round()
    assert (3 in felt.fold_round().dealt_in, has_gone(felt, 3, Plan.LEAVE)) == (False, True)


def test_stay_takes_it_back():
    felt = under_way(1, 2, 3, 4).send(PlanForBigBlind(4, Plan.LEAVE))
    assert felt.seen_by(4)["tools"].can_stay
    assert felt.send(Stay(4)).fold_round().big_blind == 4


@pytest.mark.parametrize(("sooner", "plan"), [(SitOut, Plan.SIT_OUT), (LeaveAfterHand, Plan.LEAVE)])
def test_it_is_offered_in_place_of_going_after_this_hand_and_the_last_choice_stands(sooner, plan):
    felt = Felt(*[1000] * 5).until(Phase.DECISION).send(sooner(1))
    assert felt.seen_by(1)["tools"].plan_instead is plan
    felt.send(PlanForBigBlind(1, plan)).fold_round()
    assert 1 in felt.act(Verb.FOLD).table.play.deal.entrants
    felt.send(sooner(1)).fold_round()
    assert 1 not in felt.fold_round().dealt_in
