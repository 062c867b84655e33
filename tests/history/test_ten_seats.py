"""The tenth seat is the first whose number has two digits."""

import json

import pytest

from poker.history.formats.download import hand_download
from poker.history.formats.read_download import read_download
from poker.history.seen import seen_by_player
from poker.history.statistics import facts_by_seat
from poker.history.verification.verify import Verdict, verify
from poker.rules.actions import Verb
from poker.rules.games import POT_LIMIT_OMAHA
from tests.history.records import DEALT_AT, STAKES, proof_of, scripted, user_id


@pytest.mark.parametrize("is_sealed", [True, False])
def test_ten_omaha_hands_run_twice_and_verify(is_sealed):
    stakes = STAKES._replace(game=POT_LIMIT_OMAHA)
    record = scripted(
        [30] * 10, 30, *[Verb.CALL] * 9, stakes=stakes, runs_twice=True, is_sealed=is_sealed
    )
    hand = seen_by_player(record, user_id(10))
    assert len(set(hand.cards)) == 50
    assert facts_by_seat(record)[6].position == "UTG+3"
    download = json.dumps(hand_download(hand, DEALT_AT, proof_of(hand))).encode()
    assert verify(*read_download(download)).verdict is Verdict.VERIFIED
