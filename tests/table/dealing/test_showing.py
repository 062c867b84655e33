"""Showing one card, hunting the rabbit, and how long the table waits for either."""

import pytest

from poker.history.dealer_log import DealerLog
from poker.rules.actions import Verb
from poker.rules.cards import format_cards
from poker.table.commands import HuntRabbit, Leave, PickCard, ShowCards
from poker.table.facts import Showed
from poker.table.state import Phase
from poker.text.refusal import Refusal
from tests.home_game.felt import HOME
from tests.table.felt import Felt, with_options
from tests.table.views.test_views import cards_in

WATCHER = 9
USUAL_WAIT = 3.7  # from a fold to the next deal


def folded(game="NT", rabbit_hunt=True):
    return Felt(1000, 1000, settings=with_options(game=game, rabbit_hunt=rabbit_hunt)).act(
        Verb.FOLD
    )


def on_show(felt):
    return set().union(*map(cards_in, felt.seen_by(WATCHER).values()))


def wait_for_deal(felt, since):
    return round(felt.until(Phase.PAUSE).now - since, 3)


def test_cards_are_shown_one_by_one_and_stay_until_the_next_deal():
    felt = folded("PO")
    hole = felt.table.play.hand.player(1).hole
    felt.send(ShowCards(1, 1, 2)).send(ShowCards(1, 1, 2))
    assert (on_show(felt), len(felt.facts_of(Showed))) == ({hole[2]}, 1)
    felt.until(Phase.BEFORE_HAND).send(ShowCards(1, 1, 0))
    seat = felt.seen_by(WATCHER)["seat-1"]
    assert (seat.face_up, seat.face_down) == ((hole[0], hole[2]), 2)
    assert on_show(felt.until(Phase.PAUSE)) == set()


def test_the_last_card_shows_the_hand():
    felt = folded().send(ShowCards(1, 1, 1)).send(ShowCards(1, 1, 0))
    hole = felt.table.play.hand.player(1).hole
    assert [str(line).strip() for line in DealerLog().follow(felt.table).lines[-2:]] == [
        f"Player1 shows one card {hole[1]}",
        f"Player1 chooses to show {format_cards(hole)}",
    ]
    assert (felt.table.play.shown_by_choice, felt.seen_by(1)["show"].cards) == ((1,), ())


@pytest.mark.parametrize("card", [-1, 2])
def test_a_card_that_was_not_dealt_is_refused(card):
    with pytest.raises(Refusal, match="dealt 2 cards"):
        folded().send(ShowCards(1, 1, card))


def test_the_rabbit_is_the_board_that_would_have_come_and_changes_nothing():
    settings = with_options(rabbit_hunt=True)
    played_out = Felt(1000, 1000, settings=settings).act(Verb.CALL).check_down()
    felt = Felt(1000, 1000, settings=settings).act(Verb.CALL).act(Verb.CHECK).act(Verb.FOLD)
    before, stacks = felt.seen_by(1), felt.stacks
    after = felt.send(HuntRabbit(2, 1)).send(HuntRabbit(1, 1)).seen_by(1)
    assert after["board"].cards + after["board"].rabbit == played_out.table.play.hand.board
    assert {id for id in after if after[id] != before[id]} == {"board", "show"}
    assert (felt.stacks, len(felt.facts_of(Showed))) == (stacks, 1)
    assert felt.until(Phase.BEFORE_HAND).seen_by(WATCHER)["board"] == after["board"]
    assert on_show(felt.until(Phase.PAUSE)) == set()


def test_the_rabbit_is_only_for_those_dealt_in_between_hands_where_it_is_allowed():
    assert (HOME.extras.rabbit_hunt, with_options().extras.rabbit_hunt) == (True, False)
    assert not folded(rabbit_hunt=False).seen_by(1)["show"].has_rabbit
    for felt, command, why in (
        (folded(rabbit_hunt=False), HuntRabbit(1, 1), "no rabbit hunt"),
        (folded().sit(3), HuntRabbit(3, 1), "not dealt"),
        (folded().until(Phase.DECISION), HuntRabbit(1, 1), "until the next deal"),
        (folded().until(Phase.DECISION), HuntRabbit(1, 2), "until the next deal"),
        (folded().act(Verb.CALL).check_down(), HuntRabbit(1, 2), "whole board"),
    ):
        with pytest.raises(Refusal, match=why):
            felt.send(command)


@pytest.mark.parametrize("command", [ShowCards(1, 1, 0), ShowCards(1, 1), HuntRabbit(1, 1)])
@pytest.mark.parametrize("after", [1, 2.1, 3.6])
def test_the_others_have_three_seconds_to_see_it(command, after):
    felt = folded().wait(after).send(command)
    assert wait_for_deal(felt, since=felt.now) == 3


def test_picking_a_card_gets_a_moment_but_cannot_hold_the_table():
    felt = folded()
    ended = felt.now
    assert felt.wait(3).send(PickCard(1, 1)).wait(3.9).table.finished
    while felt.table.finished:
        felt.send(PickCard(1, 1)).send(PickCard(2, 1)).wait(0.1)
    assert round(felt.table.dealt_at - ended, 3) == USUAL_WAIT + 4


def test_all_the_showing_after_one_hand_puts_the_next_off_by_nine_seconds_at_most():
    felt = folded("PO")
    ended = felt.now
    for seat, card in ((1, 0), (1, 1), (1, 2), (2, 0)):
        felt.wait(2.9).send(ShowCards(seat, 1, card))
    assert wait_for_deal(felt, ended) == USUAL_WAIT + 9
    ended = felt.act(Verb.FOLD).now
    assert wait_for_deal(felt.wait(3).send(ShowCards(1, 2, 0)), ended) == 6


def test_someone_left_alone_can_still_hunt():
    felt = folded().send(Leave(2)).wait(30).send(HuntRabbit(1, 1))
    assert (len(felt.seen_by(1)["board"].rabbit), felt.table.phase) == (5, Phase.WAITING)
