import pytest

from poker.history.formats.phh import read_hand
from poker.history.formats.phh_file import split_hands
from poker.history.formats.replay_phh import RefusedAction, replay
from tests.server import ROOT
from tests.worked import CASES, read_lines

# Hands that were really played are other people's data, and are read where they are present.
REAL = ROOT.parent / "shared" / "cases" / "real"
FILES = [*sorted(CASES.rglob("*.phhs")), *sorted(REAL.glob("*.phhs"))]


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_worked_hands(path):
    hands = split_hands(path.read_bytes())
    expected = read_lines(path.with_suffix(".expected.jsonl"))
    assert list(hands) == [result["hand"] for result in expected]
    for wanted in expected:
        written = read_hand(hands[wanted["hand"]])
        if "error" in wanted:
            with pytest.raises(RefusedAction) as refusal:
                replay(written)
            assert refusal.value.number == wanted["action"], wanted["hand"]
        else:
            got = {"hand": wanted["hand"], **replay(written).summary()}
            assert {key: got[key] for key in wanted} == wanted
