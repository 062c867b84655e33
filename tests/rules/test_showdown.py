from poker.rules.pots import Rake
from poker.rules.showdown import settle
from tests.rules.hands import CALL, CHECK, FOLD, play, start

HOUSE_RAKE = Rake(basis_points=300, cap=20)
TO_THE_RIVER = (CALL, CALL, CHECK, "2s 7h 9s", *[CHECK] * 3, "3h", *[CHECK] * 3, "Jd")


def test_no_flop_no_rake():
    outcome = settle(play(start(900, 900, rake=HOUSE_RAKE), 300, 900, FOLD))
    assert (outcome.rake, outcome.stacks, outcome.shown) == (0, {1: 1200, 2: 600}, ())


def test_rake_comes_from_the_main_pot_first_up_to_the_cap():
    hand = start(900, 900, 200, holes=["Kc Kd", "Qc Qd", "Ac Ad"], rake=HOUSE_RAKE)
    outcome = settle(play(hand, 200, 900, CALL, "2s 7h 9s", "3h", "Jd"))
    assert outcome.payout.pots == ((600, 18, (1, 2, 3)), (1400, 2, (1, 2)))
    assert [award.paid for award in outcome.payout.awards] == [((3, 582),), ((1, 1398),)]
    assert [outcome.payout.rake_from(seat) for seat in (1, 2, 3)] == [2, 0, 18]


def test_the_last_river_raiser_shows_first_and_a_beaten_caller_mucks():
    hand = start(900, 900, 900, holes=["Ac Ad", "Kc Kd", "Qc Qd"])
    assert settle(play(hand, *TO_THE_RIVER, CHECK, CHECK, 50, CALL, CALL)).shown == (3, 1)


def test_after_a_checked_river_the_hand_left_of_the_button_shows_first():
    hand = start(900, 900, 900, holes=["Qc Qd", "Kc Kd", "Ac Ad"])
    assert settle(play(hand, *TO_THE_RIVER, CHECK, CHECK, CHECK)).shown == (1, 3)


def test_an_all_in_called_on_the_river_turns_every_hand_up():
    hand = start(900, 900, 900, holes=["Ac Ad", "Kc Kd", "Qc Qd"])
    assert settle(play(hand, *TO_THE_RIVER, 890, CALL, CALL)).shown == (1, 2, 3)
