from itertools import combinations

from poker.history.examples import hands, other_games, rankings
from poker.history.examples.script import STAKES
from poker.history.examples.seating import seatings
from poker.rules.best_hand import place
from poker.rules.cards import DECK
from poker.rules.pots import Half
from poker.text.words import words


def paid(scene):
    return [
        (award.amount, award.rake, {scene.names[seat]: amount for seat, amount in award.paid})
        for award in scene.outcome.payout.awards
    ]


def test_one_short_all_in_does_not_let_the_bettor_raise_but_two_do():
    one, two = hands.short_all_in(), hands.two_short_all_ins()
    assert one.names[one.hand.turn.seat] == two.names[two.hand.turn.seat] == "Ada"
    assert (one.hand.turn.call, one.hand.turn.raise_to) == (40, None)
    assert (two.hand.turn.call, two.hand.turn.raise_to) == (1_00, (3_00, 9_90))


def test_the_side_pot_goes_to_the_second_best_hand_and_reaches_the_cap():
    scene = hands.side_pots()
    assert paid(scene) == [(6_10, 18, {"Ada": 5_92}), (5_00, 2, {"Ben": 4_98})]
    assert (scene.names[scene.hand.returned.seat], scene.hand.returned.amount) == ("Cleo", 3_50)


def test_the_spare_cent_goes_to_the_big_blind():
    scene = hands.spare_cent()
    assert paid(scene) == [(85, 2, {"Ben": 42, "Cleo": 41})]
    assert scene.positions == {1: "SB", 2: "BB", 3: "BTN"}


def test_each_kind_of_hand_is_what_the_engine_calls_it():
    ladder = rankings.ladder()
    assert (len(ladder), words(ladder[0].title), words(ladder[-1].title)) == (
        10,
        "Royal flush",
        "High card",
    )
    assert [
        kind for kind in ladder if not words(kind.hand.name).startswith(words(kind.title))
    ] == []


def test_the_close_calls_end_as_their_words_say():
    winners = {name: list(paid(scene)[0][2]) for name, scene in rankings.close_calls().items()}
    assert winners == {"kicker": ["Ada"], "low_ace": ["Ben"], "board": ["Ada", "Ben"]}


def test_the_beginner_wins_with_a_hand_that_nothing_beats():
    end = hands.first_hand()["river_bets"]
    assert paid(end) == [(7_05, 20, {"You": 6_85})]
    assert [end.names[seat] for seat in end.outcome.shown] == ["You"]
    board, yours = end.hand.board, end.best(4)
    unseen = set(DECK) - {*board, *end.hand.player(4).hole}
    assert all(place(STAKES.game, hole, board) > yours.place for hole in combinations(unseen, 2))


def test_positions_act_in_order():
    assert list(seatings()) == [2, 3, 4, 5, 6, 7, 8, 9, 10]
    assert seatings()[2] == (("BTN", "BB"), ("BB", "BTN"))
    assert " ".join(seatings()[6].before_flop) == "UTG HJ CO BTN SB BB"
    assert " ".join(seatings()[9].after_flop) == "SB BB UTG UTG+1 UTG+2 LJ HJ CO BTN"


def test_the_ring_runs_clockwise_from_a_button_at_the_bottom():
    ring = {name: (round(x), round(y)) for name, x, y in seatings()[4].ring}
    assert ring == {"BTN": (0, 1), "SB": (-1, 0), "BB": (0, -1), "UTG": (1, 0)}


def test_the_other_games_examples_end_as_their_words_say():
    def parts(scene):
        awards = scene.outcome.payout.awards
        return [(x.board, x.half, each[2]) for x, each in zip(awards, paid(scene), strict=True)]

    assert {name: parts(scene) for name, scene in other_games.showdowns().items()} == {
        "one_heart": [(0, "whole", {"Ben": 4_00})],
        "three_aces": [(0, "whole", {"Ben": 4_00})],
        "scoop": [(0, "high", {"Ada": 2_00}), (0, "low", {"Ada": 2_00})],
        "quartered": [(0, "high", {"Cleo": 3_00}), (0, "low", {"Ada": 1_50, "Ben": 1_50})],
        "no_low": [(0, "whole", {"Ben": 4_00})],
        "counterfeited": [(0, "high", {"Ada": 2_00}), (0, "low", {"Ben": 2_00})],
        "flush_over_full_house": [(0, "whole", {"Ada": 4_00})],
        "ace_to_nine": [(0, "whole", {"Ada": 4_00})],
        "two_boards": [(0, "whole", {"Ada": 3_00}), (1, "whole", {"Ben": 3_00})],
    }


def test_the_counterfeited_low_was_the_best_on_the_turn():
    hand = other_games.showdowns()["counterfeited"].hand
    ada, ben = (place(hand.stakes.game, x.hole, hand.board[:4], Half.LOW) for x in hand.players)
    assert ada < ben


def test_a_short_stack_pays_what_it_has_for_seven_deuce():
    scene, winner, dues = other_games.seven_deuce()
    assert scene.names[winner] == "Ada"
    assert {scene.names[seat]: amount for seat, amount in dues} == {"Ben": 2_00, "Cleo": 1_50}
