import pytest

from poker.rules.best_hand import best_hand
from poker.rules.cards import parse_cards
from poker.rules.games import NO_LIMIT_HOLDEM, POT_LIMIT_OMAHA
from poker.text.words import words

# The best and the worst of each category, from the top.
LADDER = [
    ("As Ks Qs Js Ts", "Royal flush"),
    ("Ks Qs Js Ts 9s", "Straight flush, king high"),
    ("As 2s 3s 4s 5s", "Straight flush, five high"),
    ("As Ah Ad Ac Ks", "Four of a kind, aces"),
    ("2s 2h 2d 2c 3s", "Four of a kind, twos"),
    ("As Ah Ad Kc Ks", "Full house, aces full of kings"),
    ("2s 2h 2d 3c 3s", "Full house, twos full of threes"),
    ("As Ks Qs Js 9s", "Flush, ace high"),
    ("7s 5s 4s 3s 2s", "Flush, seven high"),
    ("As Kh Qs Js Ts", "Straight, ace high"),
    ("As 2h 3s 4s 5s", "Straight, five high"),
    ("As Ah Ad Kc Qs", "Three of a kind, aces"),
    ("2s 2h 2d 3c 4s", "Three of a kind, twos"),
    ("As Ah Kd Kc Qs", "Two pair, aces and kings"),
    ("3s 3h 2d 2c 4s", "Two pair, threes and twos"),
    ("As Ah Kd Qc Js", "Pair of aces"),
    ("6s 6h Kd Qc Js", "Pair of sixes"),
    ("2s 2h 3d 4c 5s", "Pair of twos"),
    ("As Kh Qd Jc 9s", "High card, ace"),
    ("Qs Kh Ad 2c 3s", "High card, ace"),
    ("7s 5h 4d 3c 2s", "High card, seven"),
]


def best(text, game=NO_LIMIT_HOLDEM):
    cards = parse_cards(text)
    return best_hand(game, cards[: game.hole_cards], cards[game.hole_cards :])


@pytest.mark.parametrize(("cards", "name"), LADDER)
def test_hands_are_named(cards, name):
    assert words(best(cards).name) == name


def test_each_hand_beats_the_next():
    places = [best(cards).place for cards, _ in LADDER]
    assert places == sorted(set(places))


def test_the_best_five_of_seven_play():
    assert set(best("3s 3d 6c Qc Ad 6s Ac").cards) == set(parse_cards("Ad Ac 6c 6s Qc"))


def test_omaha_plays_exactly_two_hole_cards():
    assert words(best("As Kd Qd Jd 2s 5s 7s 9s 9c", POT_LIMIT_OMAHA).name) == "Pair of nines"
