"""Where seats lie on the felt, and who is shown as a winner."""

from poker.rules.actions import Verb
from poker.table.state import Phase
from poker.table.views.spots import spots_on_felt
from tests.table.felt import Felt
from tests.worked import SEATS_RANK_IN_ORDER

WATCHER = 99


def test_a_player_sees_only_the_taken_seats_spread_from_their_own():
    felt = Felt(1000, 1000, 1000, 1000, seats=10)
    assert spots_on_felt(felt.seen_by(3), 10) == {3: "bottom", 4: "left-1", 1: "top", 2: "right-1"}


def test_a_watcher_sees_the_free_seats_too():
    spots = spots_on_felt(Felt(1000, 1000, seats=5).seen_by(WATCHER), 5)
    assert list(spots.values()) == ["bottom", "left-1", "left-2", "right-2", "right-1"]


def test_chips_that_only_come_back_are_no_gain():
    """Seat 2 loses the main pot, and takes a side pot that is less than it put in."""
    felt = Felt(800, 1000, 1000, 1000, seed=SEATS_RANK_IN_ORDER)
    felt.act(Verb.RAISE, 1000).act(Verb.CALL).act(Verb.CALL).act(Verb.CALL).until(Phase.RESULTS)
    seats = [felt.seen_by(WATCHER)[f"seat-{number}"] for number in (1, 2, 3)]
    assert [(seat.won, seat.gain) for seat in seats] == [
        (3180, 2380),
        (600, 0),
        (0, 0),
    ]
