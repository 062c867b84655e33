import pytest

from poker.rules.betting import IllegalAction
from poker.rules.games import FIXED_LIMIT_HOLDEM, POT_LIMIT_OMAHA
from poker.text.refusal import Refusal
from poker.text.words import words
from tests.rules.hands import BET, CALL, CHECK, FOLD, RAISE, play, start


def test_heads_up_the_button_is_first_before_the_flop_and_last_after_it():
    hand = start(100, 100)
    assert hand.turn.seat == 2
    assert play(hand, CALL, CHECK, "As Kd 7h").turn.seat == 1


def test_the_big_blind_may_raise_after_limps():
    turn = play(start(100, 100, 100), CALL, CALL).turn
    assert (turn.seat, turn.call, turn.raise_to, turn.raise_verb) == (2, 0, (20, 100), RAISE)


def test_a_player_may_fold_with_nothing_to_call():
    assert play(start(100, 100), CALL, FOLD).is_over


def test_a_raise_adds_at_least_the_largest_raise_so_far():
    assert play(start(500, 500, 500), 40, 100).turn.raise_to == (160, 500)


def test_all_in_for_less_than_the_least_is_a_legal_size():
    assert play(start(500, 500, 14)).turn.raise_to == (14, 14)


def test_one_short_all_in_reopens_nothing():
    turn = play(start(14, 500, 500), CALL, 14, CALL).turn
    assert (turn.call, turn.raise_to) == (4, None)
    assert words(turn.why_no_raise) == "the all-in was less than a full raise"


def test_a_check_counts_as_acting_before_a_short_all_in_bet():
    hand = play(start(500, 14, 500), CALL, CALL, CHECK, "As Kd 7h", CHECK, 4)
    assert hand.turn.raise_to == (14, 490)
    assert play(hand, CALL).turn.raise_to is None


def test_a_short_big_blind_does_not_lower_the_price():
    assert start(500, 3, 500).turn.call == 10


def test_the_only_player_with_chips_matches_no_more_than_the_highest_bet():
    turn = play(start(500, 7, 500), FOLD).turn
    assert (turn.seat, turn.call, turn.raise_to) == (1, 2, None)


def test_antes_go_in_before_blinds_and_are_no_part_of_a_bet():
    hand = start(6, 100, 100, ante=2)
    assert [(each.stack, each.bet, each.total) for each in hand.players] == [
        (0, 4, 6),
        (88, 10, 12),
        (98, 0, 2),
    ]
    assert hand.turn.call == 10


def test_hands_are_turned_up_only_when_the_round_ends():
    hand = play(start(100, 500), 500)
    assert not hand.turned_up
    hand = play(hand, CALL)
    assert hand.turned_up
    assert hand.returned == (2, 400)
    assert play(hand, "As Kd 7h", "8h", "9h").is_over


def test_pot_limit_allows_the_bet_plus_the_pot_after_calling():
    assert start(500, 500, 500, game=POT_LIMIT_OMAHA).turn.raise_to == (20, 35)


def test_fixed_limit_allows_four_bets_a_round():
    hand = play(start(500, 500, 500, game=FIXED_LIMIT_HOLDEM), 20, 30, 40)
    assert hand.turn.raise_to is None


@pytest.mark.parametrize(
    ("verb", "to", "reason"),
    [
        (CHECK, 0, "there is a bet to call"),
        (RAISE, 19, "that raise is too small"),
        (BET, -20, "that raise is too small"),
        (RAISE, 101, "that raise is too large"),
    ],
)
def test_an_illegal_action_says_what_is_allowed(verb, to, reason):
    with pytest.raises(IllegalAction) as refusal:
        start(100, 100).act(2, verb, to)
    allowed = "seat 2 may call 5, raise to between 20 and 100, or fold"
    assert str(refusal.value) == f"{allowed}: {reason}"


def test_an_action_out_of_turn_is_refused():
    with pytest.raises(Refusal, match="not seat 1's turn"):
        start(100, 100).act(1, FOLD)


@pytest.mark.parametrize("stacks", [(100,), (100,) * 11, (100, 0)])
def test_a_hand_needs_two_to_ten_players_with_chips(stacks):
    with pytest.raises(Refusal):
        start(*stacks)
