import re
from types import SimpleNamespace

import gevent
import pytest

from poker.live.channels.odds import Odds
from poker.rules.actions import Verb
from poker.rules.games import GAMES
from tests.rules.hands import play, start
from tests.web.client import words
from tests.web.hands.past import signed_in
from tests.worked import SEAT_1_HAS_TRIPS, SEAT_2_WINS


def odds_when_ready(site):
    with gevent.Timeout(20):
        while site.runner.channel.public["odds-1"].share is None:
            gevent.sleep(0.002)
    return [site.runner.channel.public[f"odds-{seat}"][1:3] for seat in (1, 2)]


def test_an_all_in_shows_each_hands_chance_and_other_tables_play_meanwhile(site):
    site.seal_with(SEAT_2_WINS)
    ada, _ = site.deal_heads_up()
    cy, screen = site.sign_up("Cy"), site.watch(ada)
    site.act(Verb.RAISE, 1000)
    site.act(Verb.CALL)
    site.sit(cy, 1, 50_00, table="nl50")
    assert site.runner.channel.public["odds-1"].share is None

    # Queen-seven has about 35% against ace-nine.
    (share, is_estimate), _ = odds_when_ready(site)
    assert (share, is_estimate) == (pytest.approx(0.35, abs=0.03), True)
    assert re.search(r"≈3\d%", screen.messages[-1])
    site.wait(1.8)
    (first, is_estimate), (second, _) = odds_when_ready(site)
    assert (first + second, is_estimate) == (pytest.approx(1), False)
    site.wait(3.6)
    assert site.runner.channel.public["odds-1"].share is None


def test_someone_drawing_dead_for_the_main_pot_is_shown_their_chance_in_the_side_pot(site):
    site.seal_with(SEAT_1_HAS_TRIPS)
    for seat, stack in ((1, 400), (2, 1000), (3, 1000)):
        person = site.sit(site.sign_up(f"Player{seat}"), seat, stack)
    for action in (Verb.RAISE, 400), (Verb.RAISE, 1000), (Verb.CALL,):
        site.act(*action)
    site.wait(3.7)
    odds_when_ready(site)
    page = words(signed_in(site, person.name).get("/tables/nl10"))
    # Seat 2 needs one of the three fours or three threes, among 42 cards.
    assert re.findall(r"\d+% (?:win|main)", page) == [
        *("100% win", "14% win", "0% main", "86% win", "0% main")
    ]


def worked_out(hand):
    shown = {}
    odds = Odds(shown.update)
    odds.follow(SimpleNamespace(running=SimpleNamespace(hand=hand)))
    with gevent.Timeout(20):
        while shown["odds-1"].share is None:
            gevent.sleep(0.002)
    return [shown[f"odds-{player.seat}"] for player in hand.players]


def test_with_two_boards_the_figure_is_the_share_of_both():
    hand = start(100, 100, holes=["As Ah", "Ks Kh"], ante=100, is_bomb_pot=True, boards=2)
    hand = play(hand, "Ac Ad 2c", "Kc Kd 7h", "3d", "8d")  # each has four of a kind on one
    assert [(x.share, x.run, x.is_split) for x in worked_out(hand)] == [(0.5, 0, True)] * 2


def test_nine_five_card_hands_leave_so_few_boards_that_all_are_counted():
    hand = start(*[10] * 9, game=GAMES["PO5/8"])
    while hand.turn:
        hand = play(hand, Verb.CALL)
    odds = worked_out(hand)
    assert sum(each.share for each in odds) == pytest.approx(1)
    assert {(each.is_estimate, each.is_split) for each in odds} == {(False, True)}
