"""Check/Fold, Check, Call and Call any. Seat 1 acts first, and seat 3 has the big blind."""

import pytest

from poker.rules.actions import Verb
from poker.table.commands import Leave
from poker.table.seat import Advance
from poker.table.state import Phase
from poker.text.refusal import Refusal
from tests.table.felt import Felt


@pytest.fixture
def felt():
    return Felt(1000, 1000, 1000).until(Phase.DECISION)


@pytest.mark.parametrize("advance", [Advance.CHECK_FOLD, Advance.CHECK, Advance.CALL_ANY])
def test_every_choice_checks_when_that_is_free(felt, advance):
    felt.choose(3, advance).act(Verb.CALL).act(Verb.CALL)
    assert felt.actions[-1] == (3, "check")


def test_check_fold_folds_to_a_bet(felt):
    felt.choose(3, Advance.CHECK_FOLD).act(Verb.RAISE, 30).act(Verb.CALL)
    assert felt.actions[-1] == (3, "fold")


def test_check_lapses_if_there_is_a_bet_to_call(felt):
    felt.choose(3, Advance.CHECK).act(Verb.RAISE, 30)
    boxes = felt.seen_by(3)["advance"]
    assert (boxes.chosen, boxes.offer.choices) == (None, ("check-fold", "call", "call-any"))
    assert felt.act(Verb.CALL).table.turn.seat == 3


def test_check_cannot_be_chosen_against_a_bet(felt):
    with pytest.raises(Refusal, match="no longer check"):
        felt.choose(2, Advance.CHECK)


def test_call_any_calls_a_later_raise_with_the_whole_stack():
    felt = Felt(1000, 1000, 400).until(Phase.DECISION).choose(3, Advance.CALL_ANY)
    felt.act(Verb.RAISE, 30).act(Verb.RAISE, 900)
    assert felt.table.play.hand.actions[-1][2:] == (Verb.CALL, 390, True)


def test_call_pays_the_amount_that_it_names(felt):
    assert felt.act(Verb.RAISE, 30).seen_by(3)["advance"].offer.call == 20
    felt.choose(3, Advance.CALL).act(Verb.CALL)
    assert felt.table.play.hand.actions[-1][2:4] == (Verb.CALL, 20)


@pytest.mark.parametrize("to", [400, 1000])
def test_call_lapses_at_any_raise_even_a_short_all_in(to):
    felt = Felt(1000, to, 1000).until(Phase.DECISION).act(Verb.RAISE, 390)
    felt.choose(3, Advance.CALL).act(Verb.RAISE, to)
    assert (felt.table.turn.seat, felt.table.seats[3].advance) == (3, None)


def test_call_that_crosses_a_raise_chooses_nothing():
    felt = Felt(1000, 1000, 1000, 1000).until(Phase.DECISION)
    late = felt.choice(2, Advance.CALL)
    with pytest.raises(Refusal, match="price has just changed"):
        felt.act(Verb.RAISE, 500).send(late)
    assert felt.act(Verb.FOLD).table.turn.seat == 2


def test_call_that_crosses_a_raise_does_not_leave_call_any_ticked():
    felt = Felt(1000, 1000, 1000, 1000).until(Phase.DECISION).choose(2, Advance.CALL_ANY)
    late = felt.choice(2, Advance.CALL)
    assert felt.act(Verb.RAISE, 500).send(late).act(Verb.FOLD).table.turn.seat == 2


def test_a_choice_is_used_once(felt):
    felt.choose(2, Advance.CALL_ANY).act(Verb.CALL).act(Verb.RAISE, 50).act(Verb.CALL)
    assert (felt.actions[1], felt.table.turn.seat) == ((2, "call"), 2)


def test_a_choice_lapses_when_the_round_ends(felt):
    felt.act(Verb.CALL).act(Verb.CALL).choose(2, Advance.CHECK_FOLD).act(Verb.CHECK)
    assert felt.until(Phase.DECISION).table.turn.seat == 2


def test_a_choice_lapses_when_the_hand_ends(felt):
    felt.choose(3, Advance.CALL_ANY).fold_round()
    assert felt.table.seats[3].advance is None


def test_a_choice_can_be_changed_or_taken_back(felt):
    felt.choose(2, Advance.CALL_ANY).choose(2, Advance.CHECK_FOLD).choose(2, None)
    assert felt.act(Verb.CALL).table.turn.seat == 2


def test_a_choice_can_be_made_in_the_pause_before_the_turn_and_costs_no_bank():
    felt = Felt(1000, 1000).until(Phase.PAUSE).choose(1, Advance.CALL_ANY)
    assert felt.actions == []
    felt.tick()
    assert (felt.actions, felt.table.seats[1].time_bank) == ([(1, "call")], 30)


def test_a_choice_is_invisible_to_others(felt):
    before = [felt.seen_by(person) for person in (1, 2, 9)]
    felt.choose(3, Advance.CALL_ANY)
    assert [felt.seen_by(person) for person in (1, 2, 9)] == before
    assert felt.seen_by(3)["advance"].chosen is Advance.CALL_ANY


def test_a_repeated_message_does_not_choose_again(felt):
    tap = felt.choice(2, Advance.CALL_ANY)
    felt.send(tap).act(Verb.CALL)
    with pytest.raises(Refusal, match="moved on"):
        felt.send(tap)


def test_a_choice_that_arrives_in_the_next_round_does_nothing(felt):
    tap = felt.act(Verb.CALL).choice(1, Advance.CALL_ANY)
    with pytest.raises(Refusal, match="moved on"):
        felt.act(Verb.CALL).act(Verb.CHECK).send(tap)


def test_a_choice_that_arrives_after_the_turn_does_nothing(felt):
    tap = felt.choice(2, Advance.CALL_ANY)
    with pytest.raises(Refusal, match="Your turn came first"):
        felt.act(Verb.RAISE, 1000).send(tap)


def test_leaving_overrides_call_any(felt):
    felt.choose(2, Advance.CALL_ANY).send(Leave(2)).act(Verb.RAISE, 500)
    assert felt.actions[1] == (2, "fold")


def test_nothing_is_offered_to_those_with_no_decision_to_come(felt):
    felt.sit(4).act(Verb.FOLD).act(Verb.RAISE, 1000)
    assert [felt.seen_by(person)["advance"].offer for person in (1, 2, 3, 4, 9)] == [None] * 5
