from dataclasses import replace

import pytest

from poker.rules.actions import Verb
from poker.rules.cards import Card, format_cards
from poker.table.commands import Leave, Presence, SitDown
from poker.table.seat import Person
from poker.table.settings import HOUSE_TABLES, Kind
from poker.table.state import Phase
from poker.table.views.listing import listing
from poker.table.views.result import Win
from poker.text.message import Message
from poker.text.words import words
from tests.table.felt import Felt
from tests.worked import SEAT_2_WINS

WATCHER = 9


def cards_in(value):
    """Every card anywhere in a view."""
    if isinstance(value, Card):
        return {value}
    if isinstance(value, Message):
        value = value.values
    if isinstance(value, dict):
        value = tuple(value.values())
    if isinstance(value, tuple):
        return set().union(*map(cards_in, value))
    assert value is None or isinstance(value, str | int | float), f"a view holds {value!r}"
    return set()


def holes(felt, *seats):
    return {card for seat in seats for card in felt.table.play.hand.player(seat).hole}


def board(felt):
    return set(felt.table.play.hand.board)


def test_a_player_sees_only_their_own_cards_and_a_watcher_none():
    felt = Felt(1000, 1000).until(Phase.DECISION)
    assert cards_in(felt.seen_by(1)) == holes(felt, 1)
    assert cards_in(felt.seen_by(WATCHER)) == set()


def test_a_winner_whom_all_folded_to_shows_nothing():
    felt = Felt(1000, 1000).act(Verb.CALL).act(Verb.CHECK).act(Verb.FOLD)
    seen = felt.seen_by(WATCHER)
    assert cards_in(seen) == board(felt)
    assert seen["result"].wins == (Win(Message("pot"), (("Player1", 20),), None, 0),)


def test_an_all_in_is_turned_up_only_once_it_is_called():
    felt = Felt(1000, 1000, 1000).act(Verb.RAISE, 1000).act(Verb.FOLD)
    assert cards_in(felt.seen_by(WATCHER)) == set()
    assert cards_in(felt.act(Verb.CALL).seen_by(WATCHER)) == holes(felt, 1, 3)


def test_a_mucked_hand_is_not_shown_even_to_the_next_person_in_that_seat():
    felt = Felt(*[1000] * 6).check_down()
    shown = felt.table.play.outcome.shown
    mucker = min({1, 2, 3, 4, 5, 6} - set(shown))
    assert felt.seen_by(WATCHER)[f"seat-{mucker}"].label == "muck"
    felt.send(Leave(mucker)).sit(mucker, person=WATCHER)
    assert cards_in(felt.seen_by(WATCHER)) == board(felt) | holes(felt, *shown)


def test_only_the_player_to_act_is_given_options():
    felt = Felt(1000, 1000).until(Phase.DECISION)
    assert felt.seen_by(1)["turn"].options == felt.table.turn
    assert felt.seen_by(2)["turn"].options is None


def test_side_pots_are_listed_once_their_round_is_over():
    felt = Felt(1000, 400, 1000).act(Verb.RAISE, 500).act(Verb.CALL)
    assert felt.seen_by(WATCHER)["pot"][:2] == (910, ())
    assert felt.act(Verb.CALL).seen_by(WATCHER)["pot"][:2] == (1400, (1200, 200))


def test_the_lobby_counts_who_sees_the_flop_and_the_hands_an_hour():
    felt = Felt(1000, 1000, 1000).until(Phase.DECISION).wait(4.5)
    felt.fold_round()  # 1.8 + 4.5 + 2.2 + 1.5 = 10 seconds
    felt.act(Verb.FOLD).act(Verb.CALL).act(Verb.CHECK).until(Phase.DECISION).wait(7.3)
    felt.act(Verb.FOLD)  # 1.8 + 1.2 + 7.3 + 2.2 + 1.5 = 14 seconds
    assert listing(felt.table).averages[1:] == (33, 300)


def test_watchers_are_the_people_present_without_a_seat():
    felt = Felt(1000, 1000).send(Presence(frozenset({1, 5, 7})))
    assert felt.seen_by(1)["rail"].watchers == 2


def test_the_winning_five_light_up():
    felt = Felt(1000, 1000, seed=SEAT_2_WINS).check_down()
    seen = felt.seen_by(2)
    assert (format_cards(seen["board"].lit), format_cards(seen["hole"].lit)) == (
        "2h 4d 2d 4c",
        "As",
    )
    assert seen["seat-2"].lit == seen["hole"].lit


def test_pots_that_go_to_the_same_player_are_told_together():
    felt = Felt(400, 700, 1000, 1000).act(Verb.RAISE, 1000)
    wins = felt.check_down().seen_by(WATCHER)["result"].wins
    outcome = felt.table.play.outcome
    assert ([words(win.pots) for win in wins], len(outcome.payout.pots)) == (["all pots"], 3)
    assert sum(cents for win in wins for _, cents in win.winners) == outcome.pot - outcome.rake


def test_the_lobby_averages_recent_pots():
    felt = Felt(1000, 1000)
    assert listing(felt.table).averages is None
    felt.act(Verb.FOLD).act(Verb.RAISE, 30).act(Verb.FOLD)
    assert (listing(felt.table).averages.pot, listing(felt.table).players) == (15, 2)


@pytest.mark.parametrize(("kind", "is_marked"), [(Kind.HOUSE, True), (Kind.HOME, False)])
def test_staff_are_marked_except_among_friends(kind, is_marked):
    felt = Felt(10_00, settings=replace(HOUSE_TABLES[0], kind=kind))
    felt.send(SitDown(Person(2, "Sam"), 2, 10_00, "request", is_staff=True))
    assert felt.seen_by(1)["seat-2"].is_staff is is_marked
    assert felt.until(Phase.DECISION).seen_by(1)["seat-2"].is_staff is is_marked
