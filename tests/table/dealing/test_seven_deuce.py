from dataclasses import replace

import pytest

from poker.history.dealer_log import hand_lines
from poker.rules.actions import Verb
from poker.rules.cards import parse_cards
from poker.table.commands import Leave, ShowCards, TakeFromStack, TopUp
from poker.table.facts import CashedOut, TookSevenDeuce
from poker.table.state import Phase
from poker.text.words import words
from tests.home_game.felt import HOME
from tests.table.felt import Felt, with_options

LOSERS = {2: "Kh Qd", 3: "Js 9d"}


def arranged(
    hole, stacks=(1000, 1000, 1000), others=LOSERS, board="7c 7d 2c 4h 5s", amount=50, game="NT"
):
    """Player1 has the button and acts first."""
    settings = replace(with_options(HOME, game, seven_deuce=amount), least_buy_in=10)
    felt = Felt(*stacks, settings=settings).until(Phase.DECISION)
    play, holes = felt.table.play, {1: hole} | others
    players = tuple(x._replace(hole=parse_cards(holes[x.seat])) for x in play.hand.players)
    play = replace(play, hand=play.hand._replace(players=players), stub=parse_cards(board))
    felt.table = replace(felt.table, play=play)
    return felt


def bluffed(hole="7h 2s", **options):
    return arranged(hole, **options).act(Verb.RAISE, 30).act(Verb.FOLD).act(Verb.FOLD)


def test_a_showdown_collects_by_itself_and_a_short_stack_pays_what_it_has():
    felt = arranged("7h 2s", stacks=(1000, 1000, 40)).check_down()
    assert felt.stacks == {1: 1100, 2: 940, 3: 0}
    *_, line = hand_lines(felt.table.play, felt.table.settings.unit.amount)
    assert words(line.text) == (
        "Player1 won with seven-deuce, and takes $0.80: Player2 pays $0.50, Player3 pays $0.30"
    )


def test_a_bluff_collects_once_both_cards_are_shown_and_only_once():
    felt = bluffed().send(ShowCards(1, 1, card=0))
    assert felt.stacks == {1: 1015, 2: 995, 3: 990}
    felt.until(Phase.BEFORE_HAND).send(ShowCards(1, 1, card=1))
    assert felt.stacks == {1: 1115, 2: 945, 3: 940}
    assert len(felt.send(ShowCards(2, 1)).send(ShowCards(1, 1)).facts_of(TookSevenDeuce)) == 1


def test_the_time_to_show_gives_no_card_away():
    assert bluffed("7h 2s").tick() == bluffed("Ah As").tick() == 4.7
    assert bluffed(amount=0).tick() == 2.2


@pytest.mark.parametrize(
    "felt",
    [
        lambda: bluffed("7h 3s"),
        lambda: bluffed(amount=0),
        lambda: arranged("7h 2s").act(Verb.FOLD).check_down(),
        lambda: arranged("7h 2s", board="Kc Kd 3c 4h 9s").check_down(),
        lambda: arranged("7h 2s", others={2: "7s 2d", 3: "Js 9d"}).check_down(),
    ],
    ids=["other cards", "not offered", "folded", "beaten", "a split pot"],
)
def test_nobody_else_collects(felt):
    assert felt().send(ShowCards(1, 1)).facts_of(TookSevenDeuce) == []


def test_whoever_leaves_with_a_showdown_pays_first_and_a_top_up_is_not_at_stake():
    felt = arranged("7h 2s", stacks=(1000, 1000, 10)).send(TopUp(3, 500, "more")).send(Leave(2))
    felt.check_down()
    assert [fact.amount for fact in felt.facts_of(CashedOut)] == [945]
    assert felt.stacks == {1: 1065, 3: 500}


def test_nor_does_a_new_player_in_an_old_seat_pay():
    felt = bluffed().send(Leave(2)).sit(2, person=7).send(ShowCards(1, 1))
    assert felt.stacks == {1: 1065, 2: 1000, 3: 940}


def test_chips_brought_before_the_showing_are_not_at_stake_and_chips_taken_cannot_pay():
    felt = bluffed(stacks=(1000, 1000, 40)).send(TopUp(3, 500, "more")).send(TakeFromStack(2, 975))
    assert felt.send(ShowCards(1, 1)).stacks == {1: 1065, 2: 0, 3: 500}


def test_a_winner_who_has_left_collects_nothing_for_whoever_has_the_seat():
    felt = bluffed().send(Leave(1)).sit(1, person=7).send(ShowCards(1, 1))
    assert (felt.table.play.shown_by_choice, felt.stacks) == ((1,), {1: 1000, 2: 995, 3: 990})


def test_in_a_mix_only_the_hands_of_holdem_with_the_full_deck_are_played_for_it():
    settings = with_options(HOME, seven_deuce=50, other_games=("PO", "FT", "NS"), hands_per_game=1)
    felt, amounts = Felt(1000, 1000, settings=settings), []
    for _ in range(4):
        felt.fold_round()
        amounts.append(felt.table.play.deal.stakes.seven_deuce)
    assert amounts == [50, 0, 50, 0]
