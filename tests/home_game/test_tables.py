"""Several tables in one game, and the seats that move between them."""

import random
from collections import Counter
from contextlib import suppress
from dataclasses import replace

import pytest

from poker.home_game import orders, table_views
from poker.home_game.commands import CallOffMove, MoveTo
from poker.home_game.table_views import LonePlayer, OtherTable
from poker.home_game.tables import table_for
from poker.rules.actions import Verb
from poker.rules.shuffle import NO_CLIENT_SEED
from poker.table import commands
from poker.table.facts import BoughtIn, CashedOut
from poker.table.reasons import Reason
from poker.table.views.hold import Hold, hold_on
from poker.text.refusal import Refusal
from tests.home_game.felt import HOME
from tests.home_game.room import Room, person


def offered(room, number=1, to=40):
    return table_views.other_table(room.game, room.table(number), to)


def test_only_a_full_game_offers_the_next_friend_another_table():
    room = Room(5)
    assert offered(room) is None
    with pytest.raises(Refusal, match="only the host can open"):
        room.open(2, by=40)
    assert offered(room.sit(6, 1)) == OtherTable(2, None)
    room.open(2, by=40).open(2, by=39)
    assert [x.settings.name for x in room.game.open_tables] == ["Friday", "Friday (2)"]
    assert offered(room) == OtherTable(2, "game-1-2")
    assert table_for(room.game, 40) is room.table(2)
    assert (offered(room, to=1), offered(room, 2)) == (None, None)


def test_there_is_no_fifth_table():
    room = Room(2, 2, 2, 2, seats=2)
    assert offered(room) is None
    with pytest.raises(Refusal, match="at most 4 tables"):
        room.open(5)


def test_a_seat_moves_once_its_hand_has_been_seen_with_what_that_left_it():
    room = Room(3, 5).deal()
    room.at(1, commands.GiveClientSeed(1, "ab" * 16)).send(MoveTo(1, 2))
    with pytest.raises(Refusal, match="held for Player1"):
        room.at(2, commands.SitDown(person(40), 6, 10_00, "late"))
    room.act(1, Verb.RAISE, 50).fold_round(1)
    before = room.table(1).seat_of(1)
    assert room.sizes == [3, 5]
    after = room.finish_hand(1).table(2).seats[6]
    assert (room.sizes, after.stack, after.sitting) == ([2, 6], 10_15, before.sitting)
    assert (after.client_seed, after.in_rotation) == (NO_CLIENT_SEED, False)
    assert not any(isinstance(fact, CashedOut) for fact in room.facts)


def test_a_move_can_be_called_off_and_lapses_with_its_seat():
    room = Room(3, 5).deal().send(MoveTo(1, 2))
    with pytest.raises(Refusal, match="Table 2 has no free seat"):
        room.send(MoveTo(2, 2))
    room.send(CallOffMove(1)).send(MoveTo(2, 2)).at(1, commands.LeaveAfterHand(2))
    room.finish_hand(1)
    assert (room.players(1), room.sizes, room.table(2).reserved) == ([1, 3], [2, 5], ())


def test_someone_on_the_list_at_another_table_moves_to_the_seat_held_there():
    room = Room(6, 2).at(1, commands.JoinWaitingList(person(7))).at(1, commands.Leave(3))
    room.send(MoveTo(7, 1))
    assert (room.table(1).seats[3].person.id, room.table(1).waiting_list) == (7, ())


def test_taking_a_seat_ends_the_wait_for_one_and_nobody_has_two():
    room = Room(6, 0).at(1, commands.JoinWaitingList(person(7))).sit(7, 2)
    assert room.table(1).waiting_list == ()
    with pytest.raises(Refusal, match="Friday"):
        room.sit(1, 2)


def test_balancing_moves_the_fewest_and_leaves_those_who_sit_out():
    room = Room(9, 1, seats=9).at(1, commands.SitOut(9))
    assert table_views.lone_player(room.game) == LonePlayer("Player10", 2, None)
    room.order(orders.Balance()).order(orders.Balance())
    assert (room.players(1), room.players(2)) == ([1, 2, 3, 4, 9], [5, 6, 7, 8, 10])
    assert room.announced.count("Player1 balances the tables") == 2  # once at each


def test_merging_closes_the_last_table_after_its_hand_and_cashes_nobody_out():
    room = Room(3, 3).deal().order(orders.Merge(2)).order(orders.Merge(2))
    with pytest.raises(Refusal, match="This table is closing"):
        room.send(CallOffMove(4))
    room.finish_hand(2)
    assert (room.sizes, room.game.is_ending) == ([6], False)
    assert (room.table(1).chips, hold_on(room.table(2))) == (60_00, Hold.CLOSED)
    assert offered(room, 2) == OtherTable(1, "game-1", is_only_way=True)
    assert room.open(2).sit(7, 2).sizes == [6, 1]
    assert hold_on(room.order(orders.End()).table(2)) is Hold.GAME_ENDED


def test_tables_that_do_not_fit_together_are_not_merged():
    with pytest.raises(Refusal, match="no room for everyone"):
        Room(4, 3).order(orders.Merge(2))


def test_a_draw_waits_for_every_hand_and_deals_nothing_meanwhile():
    room = Room(6, 2).deal().order(orders.DrawSeats("secret")).finish_hand(2)
    assert (hold_on(room.table(2)), room.table(2).wakes_at) == (Hold.DRAW, None)
    with pytest.raises(Refusal, match="about to be drawn"):
        room.send(MoveTo(1, 2))
    stacks = {seat.person: seat.stack for _, seat in room.fold_round(1).game.seats}
    room.finish_hand(1)
    assert (room.sizes, {x.person: x.stack for _, x in room.game.seats}) == ([4, 4], stacks)
    assert all(table.turn for table in room.deal().game.open_tables)


def test_a_draw_can_be_called_off_and_leaves_nobody_alone():
    room = Room(2, 2).deal().order(orders.DrawSeats("secret")).finish_hand(2)
    assert room.order(orders.DrawSeats(None)).table(2).can_deal
    assert Room(2, 1).order(orders.DrawSeats("secret")).sizes == [3, 0]


def test_a_draw_favours_no_seat():
    room, places = Room(2, 2), Counter()
    for secret in range(400):
        table, seat = room.order(orders.DrawSeats(str(secret))).game.seat_of(1)
        places[table.settings.id, seat.number] += 1
    assert len(places) == 4
    assert 70 < min(places.values()) <= max(places.values()) < 130


def test_new_settings_reach_every_table_and_each_keeps_its_number():
    room = Room(2, 2)
    room.order(
        orders.Change(replace(room.table(1).settings, name="A very long name for poker"[:24]))
    )
    assert [x.settings.name[-9:] for x in room.game.open_tables] == ["e for pok", "e for (2)"]


def test_the_least_buy_in_on_returning_cannot_be_dodged_at_another_table():
    room = Room(2, 0, settings=replace(HOME, timing=replace(HOME.timing, least_buy_in_lasts=3600)))
    with pytest.raises(Refusal, match=r"\$10"):
        room.at(1, commands.Leave(2)).sit(2, 2, 1_00)


def test_a_request_follows_its_asker_when_the_tables_change():
    room = Room(2, 1).order(orders.RequireApproval(True))
    room.at(2, commands.TopUp(3, 5_00, "more")).at(2, commands.SitDown(person(4), 2, 7_00, "seat"))
    room.order(orders.Merge(2)).order(orders.Answer("more", True))
    room.order(orders.Answer("seat", True))
    assert [room.table(1).seat_of(id).stack for id in (3, 4)] == [15_00, 7_00]


def test_a_freed_seat_plays_its_hand_out_and_its_player_can_come_back():
    room = Room(3).deal()
    order = orders.FreeSeat(2, room.table(1).seat_of(2).sitting)
    room.order(order).act(1, Verb.FOLD).act(1, Verb.RAISE, 30).finish_hand(1)
    (left,) = [fact for fact in room.facts if isinstance(fact, CashedOut)]
    assert (left.seat.person.id, left.amount, left.reason) == (2, 10_10, Reason.SEAT_FREED)
    assert room.sit(2, 1).order(order).players(1) == [1, 2, 3]


@pytest.mark.parametrize("seed", range(12))
def test_whatever_happens_nobody_is_lost_doubled_or_left_at_a_closed_table(seed):
    dice, room = random.Random(seed), Room(4, 3, seats=4).order(orders.Play())
    for _ in range(400):
        id, number = dice.randint(2, 14), dice.randint(1, len(room.game.tables))
        table, seats = room.table(number), dice.randint(3, 5)
        resized = replace(room.table(1).settings, seat_count=seats)
        with suppress(Refusal):
            if (roll := dice.random()) < 0.3 and table.turn:
                room.act(number, dice.choice([Verb.FOLD, table.turn.call_verb]))
            elif roll < 0.55 and room.game.wakes_at is not None:
                room.tick()
            elif roll < 0.7:
                room.sit(id, number, dice.randint(10, 500))
            elif roll < 0.8:
                room.send(dice.choice([MoveTo(id, number), MoveTo(id, number), CallOffMove(id)]))
            elif roll < 0.83:
                room.open(len(room.game.open_tables) + 1)
            elif roll < 0.9:
                kinds = commands.Leave, commands.LeaveAfterHand, commands.Stay, commands.ComeBack
                waits = commands.JoinWaitingList(person(id))
                room.at(number, dice.choice([*(kind(id) for kind in kinds), waits]))
            else:
                merge, draw = orders.Merge(number), orders.DrawSeats(str(roll))
                room.order(dice.choice([orders.Balance(), merge, draw, orders.Change(resized)]))
        seated = [seat.person for _, seat in room.game.seats]
        assert len(seated) == len(set(seated))
        for table, seat in room.game.seats:
            assert seat.number <= table.settings.seat_count
            assert not table.is_closing or room.game.move_of(seat.person.id)
    left = [fact for fact in room.facts if isinstance(fact, CashedOut)]
    assert {fact.reason for fact in left} <= {Reason.LEFT}
    brought = sum(fact.amount for fact in room.facts if isinstance(fact, BoughtIn))
    chips = sum(table.chips for table in room.game.tables.values())
    assert brought == chips + sum(fact.amount for fact in left)
    room.until(lambda: not room.game.moves and room.game.draw is None)
