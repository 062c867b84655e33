import pytest

from poker.rules.button import place_button, positions
from tests.worked import CASES, read_lines


@pytest.mark.parametrize("case", read_lines(CASES / "seatings.jsonl"))
def test_worked_seatings(case):
    placed = place_button(case["last_button"], case["rotation"], case["posting"], case["waiting"])
    assert {
        **placed._asdict(),
        "entry_posts": sorted(placed.entry_posts),
        "dealt_in": sorted(placed.dealt_in),
    } == case["expected"] | {"straddle": None}


def test_a_first_hand_has_the_button_on_the_lowest_seat_and_no_entry_posts():
    assert place_button(None, [5, 6], posting=[4], waiting=[2]) == (2, 4, 5, (), (4, 5, 6, 2), None)


@pytest.mark.parametrize(
    "names",
    [
        "BTN BB",
        "BTN SB BB",
        "BTN SB BB UTG",
        "BTN SB BB UTG CO",
        "BTN SB BB UTG HJ CO",
        "BTN SB BB UTG LJ HJ CO",
        "BTN SB BB UTG UTG+1 LJ HJ CO",
        "BTN SB BB UTG UTG+1 UTG+2 LJ HJ CO",
        "BTN SB BB UTG UTG+1 UTG+2 UTG+3 LJ HJ CO",
    ],
)
def test_positions(names):
    expected = dict(enumerate(names.split(), 1))
    assert positions(place_button(None, list(expected))) == expected
