import pytest

from poker.rules.cards import DECK, format_cards
from poker.rules.open_seed import OpenSeed
from poker.rules.shuffle import deal_out
from tests.worked import CASES, read_lines


@pytest.mark.parametrize("case", read_lines(CASES / "shuffles.jsonl"))
def test_worked_shuffles(case):
    client_seeds = {int(seat): seed for seat, seed in reversed(case["client_seeds"].items())}
    seed = OpenSeed(case["table"], case["table_seed"], case["nonce"])
    assert seed.commitment.seed_hash == case["seed_hash"]
    assert seed.hand_key(client_seeds) == case["hand_key"]
    assert format_cards(seed.deck(client_seeds)) == case["deck"]


def test_cards_go_round_one_at_a_time_and_none_is_burned():
    holes, rest = deal_out(DECK, players=3, hole_cards=2)
    assert list(map(format_cards, holes)) == ["2c 2s", "2d 3c", "2h 3d"]
    assert format_cards(rest[:5]) == "3h 3s 4c 4d 4h"


@pytest.mark.parametrize("seed", ["", "x" * 65, "mine\n2:yours", "é"])
def test_a_client_seed_is_short_printable_ascii(seed):
    with pytest.raises(ValueError, match="printable ASCII"):
        OpenSeed("nl10", "0" * 64, 0).deck({1: seed})
