"""One ante for the table. tests/cases has many more hands."""

from poker.rules.actions import Forced
from poker.rules.games import POT_LIMIT_HOLDEM
from poker.rules.pots import Rake
from poker.rules.showdown import settle
from tests.rules.hands import CALL, CHECK, FOLD, play, start

BOARD = "2c7d9h", "Js", "3c"
ANTE = {"ante": 10, "big_blind_ante": True}


def test_the_big_blind_pays_it_after_the_blind_and_it_is_no_bet():
    hand = start(100, 100, 100, **ANTE)
    assert hand.posts[1:] == ((2, Forced.BIG_BLIND, 10), (2, Forced.BIG_BLIND_ANTE, 10))
    assert [(each.stack, each.bet) for each in hand.players] == [(95, 5), (80, 10), (100, 0)]
    assert (hand.pot, hand.turn.call, hand.turn.raise_to.least) == (25, 10, 20)


def test_a_short_big_blind_pays_the_blind_first():
    assert [post.amount for post in start(100, 14, 100, **ANTE).posts] == [5, 10, 4]
    assert [post.amount for post in start(100, 8, 100, **ANTE).posts] == [5, 8]


def test_it_is_never_returned_as_an_uncalled_bet():
    hand = play(start(100, 100, **ANTE), FOLD)
    assert (hand.returned, settle(hand).pot) == ((1, 5), 20)


def test_it_counts_toward_a_pot_limit_raise():
    assert start(100, 100, 100, game=POT_LIMIT_HOLDEM, **ANTE).turn.raise_to.most == 45


def test_the_shortest_stack_can_win_all_of_it_and_it_is_raked_with_the_main_pot():
    hand = start(100, 100, 1, holes=["KcKd", "QcQd", "AcAd"], rake=Rake(1000), **ANTE)
    hand = play(
        hand, CALL, CALL, CHECK, *(move for cards in BOARD for move in (cards, CHECK, CHECK))
    )
    assert [(x.amount, x.rake, x.paid) for x in settle(hand).payout.awards] == [
        (13, 1, ((3, 12),)),
        (18, 2, ((1, 16),)),
    ]
