"""Hi-Lo, five-card Omaha, short deck and two boards. tests/cases/more-games has whole hands."""

import random
from itertools import combinations

import pytest

from poker.rules.best_hand import best_hand, holding_name, place
from poker.rules.cards import parse_cards
from poker.rules.equity import Equity
from poker.rules.games import GAMES
from poker.rules.hand import Hand
from poker.rules.player import Player
from poker.rules.pots import Half, Rake
from poker.rules.ranking import NO_HAND
from poker.rules.showdown import settle
from poker.text.refusal import Refusal
from poker.text.words import words
from tests.rules.hands import CALL, CHECK, FOLD, play, start
from tests.simulation.reckoning import HALVES, ranked
from tests.sizes import sized

HI_LO, SHORT = GAMES["PO/8"], GAMES["NS"]
SHORT_LADDER = [
    ("As Ks Qs Js Ts", "Royal flush"),
    ("Ts 9s 8s 7s 6s", "Straight flush, ten high"),
    ("As 9s 8s 7s 6s", "Straight flush, nine high"),
    ("6s 6h 6d 6c 7s", "Four of a kind, sixes"),
    ("As Ks Qs Js 9s", "Flush, ace high"),
    ("Js 9s 8s 7s 6s", "Flush, jack high"),
    ("As Ah Ad Kc Ks", "Full house, aces full of kings"),
    ("6s 6h 6d 7c 7s", "Full house, sixes full of sevens"),
    ("As Kh Qs Js Ts", "Straight, ace high"),
    ("Ts 9h 8s 7s 6s", "Straight, ten high"),
    ("As 9h 8s 7s 6s", "Straight, nine high"),
    ("As Ah Ad Kc Qs", "Three of a kind, aces"),
    ("As Kh Qd 7c 6s", "High card, ace"),
]


def bomb_pot(game, *holes, ante=11, **stakes):
    stakes = {"game": game, "ante": ante, "is_bomb_pot": True, "boards": 2} | stakes
    stakes = start(9, 9).stakes._replace(**stakes)
    return Hand.start(stakes, [Player(n, 500, parse_cards(x)) for n, x in enumerate(holes, 1)], ())


def awards(hand):
    return [(x.board, x.half, x.rake, dict(x.paid)) for x in settle(hand).payout.awards]


def test_short_deck_has_an_order_of_its_own():
    hands = [best_hand(SHORT, (), parse_cards(cards)) for cards, _ in SHORT_LADDER]
    assert [words(hand.name) for hand in hands] == [name for _, name in SHORT_LADDER]
    assert [hand.place for hand in hands] == sorted({hand.place for hand in hands})


def test_short_deck_has_no_card_under_a_six():
    with pytest.raises(Refusal, match="Short deck has no 5h"):
        start(50, 50, holes=["As Ks", "6h 5h"], game=SHORT)
    with pytest.raises(Refusal, match="Short deck has no 2c"):
        play(start(50, 50, holes=["As Ks", "6h 7h"], game=SHORT), CALL, CHECK, "9c Tc 2c")


@pytest.mark.parametrize(
    ("hole", "board", "name"),
    [
        ("As 2s Kd Kc", "3h 4h 5d Kh 9c", "Straight, five high · Low 5-4-3-2-A"),
        ("As 2s Kd Kc", "2h 7h 8d Kh 9c", "Three of a kind, kings · No low"),  # counterfeited
        ("As 2s 3d Kc", "2h 7h 8d Kh 9c", "Two pair, kings and twos · Low 8-7-3-2-A"),
        ("As Ts Jd Qc", "2h 3h 4d 5c 9c", "High card, ace · No low"),  # one low card is too few
        ("As 2s 3d 4c", "5h 6h 9d", "High card, ace · No low"),
    ],
)
def test_a_low_is_two_hole_cards_and_three_of_the_board(hole, board, name):
    assert words(holding_name(HI_LO, parse_cards(hole), parse_cards(board))) == name


@pytest.mark.parametrize("game", GAMES.values(), ids=list(GAMES))
def test_hands_rank_as_in_pokerkit_and_the_quick_way_finds_the_best_five(game):
    chance = random.Random(game.code)
    for half, kind in zip((Half.HIGH, Half.LOW), HALVES[game.code], strict=False):
        found = []
        for _ in range(sized(150, quick=20)):
            cards = tuple(chance.sample(game.deck, game.hole_cards + chance.choice([3, 4, 5, 5])))
            hole, board = cards[: game.hole_cards], cards[game.hole_cards :]
            ours, theirs = place(game, hole, board, half), ranked(kind, hole, board)
            assert (ours == NO_HAND) == (theirs is None)
            if theirs is not None:
                assert best_hand(game, hole, board, half).place == ours
                found.append((ours, theirs))
        for (ours, theirs), (other, others) in combinations(found, 2):
            assert (ours < other, ours == other) == (theirs > others, theirs == others)


@pytest.mark.parametrize("hole", ["Ah Kh", "Ah Kh 2c", "2c 3c 4d 5d Ah Kh"])
def test_exactly_two_can_play_from_any_number_of_hole_cards(hole):
    best = best_hand(GAMES["PO"], parse_cards(hole), parse_cards("Qh Jh Th 9s 9d"))
    assert best.category == "royal_flush"


def test_a_quartered_pot_gives_its_spare_chips_to_the_high_and_then_from_the_left():
    holes = ["As 2s Qd Jc", "Ah 2h Kd Kc", "9s 9h Td Tc"]
    hand = play(start(90, 90, 90, holes=holes, game=HI_LO, ante=3), CALL, CALL, CHECK)
    for cards in ("3c 4d 8h", "Ks", "Js"):
        hand = play(hand, cards, CHECK, CHECK, CHECK)
    assert awards(hand) == [(0, "high", 0, {2: 20}), (0, "low", 0, {1: 10, 2: 9})]
    assert settle(hand).shown == (1, 2)


def test_whoever_wins_only_the_low_shows_and_whoever_wins_neither_half_does_not():
    holes = ["Ks Kh Qd Jc", "9s 9h Td Tc", "Ah 2h Js Jd"]
    hand = play(bomb_pot(HI_LO, *holes, boards=1), "3c 4d 8h", CHECK, CHECK, CHECK)
    hand = play(hand, "Kc", CHECK, CHECK, CHECK, "Qh", CHECK, CHECK, CHECK)
    assert awards(hand) == [(0, "high", 0, {1: 17}), (0, "low", 0, {3: 16})]
    assert settle(hand).shown == (1, 3)


def test_two_boards_are_dealt_side_by_side_and_halved_before_high_and_low():
    hand = bomb_pot(HI_LO, "As 2s Qd Jc", "Ah 5h Kd Kc", "9s 9h Td Tc", rake=Rake(1000))
    for first, second in (("3c 4d 8h", "9c 9d Qs"), ("Ks", "Qh"), ("Js", "2c")):
        hand = play(hand, first)
        assert (hand.turn, hand.board_due, hand.may_run_twice) == (None, 1, False)
        hand = play(hand, second, CHECK, CHECK, CHECK)
    assert awards(hand) == [(0, "high", 1, {2: 8}), (0, "low", 1, {1: 7}), (1, "whole", 1, {3: 15})]
    payout = settle(hand).payout
    assert words(payout.name_of(payout.awards[1])) == "first board, pot, low half"


def test_a_double_board_that_all_fold_on_is_one_award():
    hand = play(bomb_pot(GAMES["NT"], "As 2s", "Ah 5h"), "3c 4d 8h", "9c 9d Qs", 10, FOLD)
    assert awards(hand) == [(0, "whole", 0, {1: 22})]


def test_the_deck_limits_the_players_and_a_second_run():
    five = GAMES["PO5"]
    with pytest.raises(Refusal, match="2 to 9"):
        start(*[10] * 10, game=five)
    all_in = play(start(*[10] * 9, game=five), *[CALL] * 8)
    assert (all_in.could_run_twice, all_in.may_run_twice) == (True, False)
    on_the_flop = play(start(*[20] * 9, game=five), *[CALL] * 8, CHECK, "Kd Kh Ks", 10, *[CALL] * 8)
    assert play(on_the_flop.run_twice(), "Ac", "Ad", "Ah", "As").is_over


def test_odds_count_each_half_for_its_part_and_only_the_cards_of_the_deck():
    holes = {1: parse_cards("As 2s Qd Jc"), 2: parse_cards("Ah 2h Kd Kc")}
    equity = Equity(HI_LO, holes, parse_cards("3c 4d Ks 9h"))
    equity.count([parse_cards("8h"), parse_cards("9s"), parse_cards("5c")])
    assert equity.shares == pytest.approx({1: (1 / 4 + 0 + 1 / 2) / 3, 2: (3 / 4 + 1 + 1 / 2) / 3})
    assert len(Equity(SHORT, {1: parse_cards("As Ks"), 2: parse_cards("6h 7h")}, ()).unseen) == 32
