"""Who else may host: co-hosts, and whoever stands in."""

import pytest

from poker.home_game import orders
from poker.home_game.commands import NoteTournaments, TakeHostingBack
from poker.home_game.state import Commitment, Stage
from poker.table.commands import Presence
from poker.text.refusal import Refusal
from tests.home_game.room import Room, person


def with_co_hosts():
    room = Room(4)
    for id in (2, 3):
        room.order(orders.SetCoHost(person(id), True))
    return room


def test_a_co_host_runs_the_game_in_their_own_name():
    room = with_co_hosts().order(orders.RequireApproval(True)).order(orders.Play(), by=2)
    assert (room.game.stage, room.announced[-1]) == (Stage.PLAYING, "Player2 starts the game")
    assert (room.game.must_ask(2), room.game.must_ask(4)) == (False, True)
    assert room.order(orders.Remove(person(4)), by=2).players(1) == [1, 2, 3]


@pytest.mark.parametrize(
    "order",
    [
        orders.HandOver(person(2)),
        orders.SetCoHost(person(4), True),
        orders.SetCoHost(person(3), False),
        orders.Remove(person(1)),
        orders.Remove(person(3)),
        orders.ApproveClaim(person(1), 1),
    ],
)
def test_a_co_host_cannot_change_who_hosts(order):
    with pytest.raises(Refusal, match="Only the host"):
        with_co_hosts().order(order, by=2)


@pytest.mark.parametrize("order", [orders.SetCoHost(person(2), False), orders.Remove(person(2))])
def test_a_co_host_who_is_dropped_or_removed_gives_no_more_orders(order):
    room = with_co_hosts().deal().order(order)
    with pytest.raises(Refusal, match="Only the host"):
        room.order(orders.Readmit(person(2)), by=2)


def test_hosting_does_not_pass_on_while_a_co_host_is_there():
    room = with_co_hosts().at(1, Presence(frozenset({2, 4})))
    assert room.game.passes_on_at is None
    room.at(1, Presence(frozenset({4}))).until(lambda: room.game.host.id != 1)
    assert (room.game.host.id, room.now) == (4, 300)


def test_with_only_a_tournament_hosting_passes_to_an_entrant_until_it_is_taken_back():
    room = Room().send(NoteTournaments(Commitment.UNDER_WAY, frozenset({5}), person(5))).tick()
    assert (room.game.host.id, room.now) == (5, 300)
    assert room.send(TakeHostingBack(person(1))).game.host.id == 1


def test_a_stand_in_can_arrange_nothing_that_outlasts_them():
    room = with_co_hosts().sit(5, 1).at(1, Presence(frozenset({4, 5})))
    room.until(lambda: room.game.host.id == 4)
    for order in orders.SetCoHost(person(4), True), orders.Remove(person(2)):
        with pytest.raises(Refusal, match="Only the host"):
            room.order(order)
    assert room.order(orders.HandOver(person(5))).send(TakeHostingBack(person(1))).game.host.id == 1
