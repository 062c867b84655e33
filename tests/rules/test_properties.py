"""Whatever the stacks and the play, chips are conserved and the hand ends."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from poker.rules.actions import Verb
from poker.rules.button import place_button
from poker.rules.games import GAMES, Stakes
from poker.rules.hand import Hand
from poker.rules.player import Player
from poker.rules.pots import Rake
from poker.rules.showdown import settle
from poker.rules.shuffle import deal_out
from poker.text.refusal import Refusal
from tests.sizes import sized

STACKS = st.integers(1, 25) | st.integers(1, 400)


def deal(data):
    stakes = Stakes(
        5,
        10,
        ante=data.draw(st.sampled_from([0, 0, 1, 10])),
        rake=data.draw(st.sampled_from([Rake(), Rake(300, 20), Rake(1000)])),
        game=data.draw(st.sampled_from([GAMES["NT"], *GAMES.values()])),
    )
    seats = range(1, data.draw(st.integers(2, stakes.game.most_players())) + 1)
    newcomers = data.draw(st.sets(st.sampled_from(seats), max_size=2))
    placement = place_button(1, set(seats) - newcomers, posting=newcomers)
    cards = stakes.game.deck
    deck = tuple(data.draw(st.randoms(use_true_random=True)).sample(cards, len(cards)))
    holes, stub = deal_out(deck, len(placement.dealt_in), stakes.game.hole_cards)
    players = [
        Player(seat, data.draw(STACKS), hole)
        for seat, hole in zip(placement.dealt_in, holes, strict=True)
    ]
    stacks = {player.seat: player.stack for player in players}
    return Hand.start(stakes, players, placement.blinds(stakes)), stub, stacks


def step(data, hand, stub):
    if not hand.turn:
        return hand.deal_board(stub[len(hand.board) :][: hand.cards_due])
    turn = hand.turn
    moves = st.sampled_from([(turn.call_verb, 0), (turn.call_verb, 0), (Verb.FOLD, 0)])
    if turn.raise_to:
        sizes = st.sampled_from(turn.raise_to) | st.integers(*turn.raise_to)
        moves |= st.tuples(st.just(Verb.RAISE), sizes)
    return hand.act(turn.seat, *data.draw(moves))


@settings(max_examples=sized(600, quick=25))
@given(st.data())
def test_chips_are_conserved_and_every_hand_ends(data):
    hand, stub, stacks = deal(data)
    # Each raise is full or all-in, and is followed by at most one turn for each player.
    most_raises = max(stacks.values()) // 10 + len(stacks)
    for _ in range((most_raises + 4) * len(stacks) + 3):
        for player in hand.players:
            assert player.stack >= 0
            assert player.stack + player.total == stacks[player.seat]
        if hand.is_over:
            break
        hand = step(data, hand, stub)
    assert hand.is_over

    outcome = settle(hand)
    assert sum(outcome.stacks.values()) + outcome.rake == sum(stacks.values())
    assert outcome.pot == hand.pot
    assert outcome.rake == (hand.stakes.rake.on(hand.pot) if hand.board else 0)
    assert outcome.rake == sum(map(outcome.payout.rake_from, stacks))
    for player in hand.players:
        if player.folded:
            assert outcome.won_by(player.seat) == 0
            assert player.seat not in outcome.shown


@settings(max_examples=sized(200, quick=15))
@given(st.data())
def test_nothing_outside_the_options_is_accepted(data):
    hand, stub, stacks = deal(data)
    while not hand.is_over:
        turn = hand.turn
        wrong = [(seat, Verb.FOLD, 0) for seat in stacks if not turn or seat != turn.seat]
        if turn:
            least, most = turn.raise_to or (0, -1)
            all_in = hand.player(turn.seat).stack + hand.player(turn.seat).bet
            sizes = (least - 1, most + 1) if turn.raise_to else (all_in,)
            wrong += [(turn.seat, Verb.RAISE, size) for size in sizes]
            wrong.append((turn.seat, Verb.CHECK if turn.call else Verb.CALL, 0))
        for action in wrong:
            with pytest.raises(Refusal):
                hand.act(*action)
        hand = step(data, hand, stub)
