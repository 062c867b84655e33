"""Whole tournaments, of every size, in seeded random play."""

import pytest

from poker.rules.games import GAMES
from poker.services.tournaments import loading
from poker.table import commands as at_table
from poker.tournament.commands import Cancel
from poker.tournament.state import Stage
from tests.simulation.event import Event
from tests.sizes import sized

EVERYTHING = ("crash in a move", "hand for hand", "out together", "late entry", "absence")


@pytest.mark.parametrize(
    ("seed", "people", "structure", "met"),
    [
        (1, 2, {}, ()),
        (2, sized(9, quick=5), {"seats": 2, "game": GAMES["PO"]}, ("crash in a move",)),
        (3, 9, {"payouts": (50_00, 50_00), "break_every": 1}, ("out together",)),
        (7, 8, {"seats": 4, "other_games": tuple(GAMES.values())[:0:-1]}, ()),
        *sized([(4, 50, {"seats": 6}, EVERYTHING), (5, 200, {}, EVERYTHING)], quick=[]),
    ],
)
def test_a_tournament_keeps_its_chips_seats_places_and_pool(tmp_path, seed, people, structure, met):
    event = Event(tmp_path, seed, people, late_levels=1, reentries=1, **structure)
    event.run(until=lambda tournament: tournament.is_over)
    assert event.tournament.stage is Stage.FINISHED
    event.check_the_end()
    assert not [each for each in (*met, "crash in a payout") if not event.seen[each]]

    # Left alone, it has nothing more to do.
    event.send(at_table.Tick()).wait(60)
    with event.connection.begin():
        assert event.tournament.id not in loading.in_use(event.connection)


@pytest.mark.parametrize("players_left", [15, 3])
def test_so_does_one_that_is_cancelled_in_mid_hand(tmp_path, players_left):
    event = Event(tmp_path, 6, 24, seats=6, late_levels=1)
    event.run(
        until=lambda it: it.players_left <= players_left and any(t.turn for t in it.open_tables)
    )
    while not event.tournament.is_over:
        event.send(Cancel("the hall is closing"))
    event.check_the_end()
