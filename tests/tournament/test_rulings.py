"""Changing the clock, and disqualifying."""

import pytest

from poker.rules.actions import Verb
from poker.rules.best_hand import place
from poker.table.commands import ComeBack
from poker.text.refusal import Refusal
from poker.tournament.commands import Cancel, ChangeTime, Disqualify, Pause, Rebuy, Resume
from poker.tournament.state import Stage
from tests.tournament.hall import Hall


def test_time_moves_this_level_and_all_that_follows_and_a_second_tap_does_nothing():
    hall = Hall(3, late_levels=2).start().wait(11)
    hall.send(more := ChangeTime(300, hall.tournament.period.ends))
    with pytest.raises(Refusal, match="has changed"):
        hall.send(more)
    hall.until(lambda: hall.tournament.period.number == 2)
    assert (hall.tournament.played, hall.tournament.period.ends) == (480, 660)
    assert hall.tournament.takes_entries


def test_taking_more_than_is_left_leaves_ten_seconds():
    hall = Hall(3).start().wait(70).send(Pause())
    hall.send(ChangeTime(-300, 180))
    assert hall.tournament.period.ends - hall.tournament.played == 10
    assert hall.send(Resume()).wait(10).tournament.period.number == 2


def test_a_disqualified_player_leaves_after_the_hand_with_the_next_place_and_their_bounty():
    hall = Hall(4, bounty=2_00, late_levels=1, reentries=1).start()
    table = hall.until(lambda: hall.table().turn).table()
    id = table.seats[table.play.deal.placement.big_blind].person.id
    hall.send(Disqualify(id, "abuse", has_started=True))
    with pytest.raises(Refusal, match="disqualified"):
        hall.tell(table, ComeBack(id))
    assert hall.tournament.players_left == 4
    hall.fold_round()
    [entry] = hall.tournament.entries_of(id)
    assert (entry.bounties, entry.forfeited, hall.tournament.chips) == (2_00, 1510, 4490)
    with pytest.raises(Refusal, match="disqualified"):
        hall.register(id)


def test_one_who_is_deciding_on_a_rebuy_is_out_at_once():
    hall = Hall(3, rebuys=1, rebuy_levels=1).start()
    [loser] = hall.knock_out(100)
    hall.send(Disqualify(loser, "abuse", has_started=True))
    with pytest.raises(Refusal, match="not playing"):
        hall.send(Rebuy(loser, 1))


def test_they_cannot_win_it_with_their_last_hand():
    hall = Hall(2).start()
    table = hall.until(lambda: hall.table().turn).table()
    game, board = table.settings.stakes.game, table.play.stub[:5]
    best = min(table.play.hand.players, key=lambda each: place(game, each.hole, board))
    id = table.seats[best.seat].person.id
    hall.act(table, Verb.RAISE, 1500).act(hall.table(), Verb.CALL)
    hall.send(Disqualify(id, "abuse", has_started=True))
    with pytest.raises(Refusal, match="left to win"):
        hall.send(Disqualify(3 - id, "abuse", has_started=True))
    hall.until(lambda: hall.tournament.stage is Stage.FINISHED)
    assert (hall.result_of(id), hall.result_of(3 - id)) == ((2, 0), (1, 20_00))


def test_someone_is_left_to_win_when_all_others_are_disqualified_at_two_tables():
    hall = Hall(4, seats=2).start()
    table = hall.until(lambda: hall.table(1).turn and hall.table(2).turn).table()
    game, board = table.settings.stakes.game, table.play.stub[:5]
    worst = max(table.play.hand.players, key=lambda each: place(game, each.hole, board))
    honest = table.seats[worst.seat].person.id
    for number in (1, 2):
        hall.act(hall.table(number), Verb.RAISE, 1500).act(hall.table(number), Verb.CALL)
    for id in {1, 2, 3, 4} - {honest}:
        hall.send(Disqualify(id, "collusion", has_started=True))
    hall.until(lambda: hall.tournament.stage is Stage.FINISHED)
    assert hall.result_of(honest) == (1, 26_00)


def test_a_cancellation_before_their_hand_ends_gives_them_no_share_by_chips():
    hall = Hall(3).start()
    hall.until(lambda: hall.table().turn).send(Disqualify(1, "abuse", has_started=True))
    hall.send(Cancel("rain"))
    assert [hall.result_of(id) for id in (1, 2, 3)] == [(3, 0), (1, 15_00), (1, 15_00)]


def test_changes_to_one_level_are_kept_as_their_sum():
    hall = Hall(3).start().wait(11)
    for seconds in (300, -60, 60, -60):
        hall.send(ChangeTime(seconds, hall.tournament.period.ends))
    assert hall.tournament.structure.extra_time == ((1, False, 240),)
