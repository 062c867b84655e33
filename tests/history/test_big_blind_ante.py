"""The big-blind ante, through every form of history."""

import json

import pytest
from pokerkit import HandHistory

from poker.history.formats.export_formats import PHH
from poker.history.formats.phh import read_hand
from poker.history.formats.phh_file import split_hands
from poker.history.formats.pokerstars import hand_text
from poker.history.formats.read_download import read_download
from poker.history.formats.replay_phh import replay
from poker.history.formats.write_phh import hand_phh
from poker.history.replay.steps import steps
from poker.history.seen import seen_by_public
from poker.history.story import tell
from poker.history.three_bets import three_bet_chances
from poker.history.verification.verify import Verdict, verify
from poker.rules.games import Stakes
from poker.text.refusal import Refusal
from poker.text.words import words
from tests.history.formats.test_pokerkit import is_comparable, seen, stacks_before_rake, stepped
from tests.history.records import DEALT_AT, big_blind_ante_records, proof_of, scripted
from tests.history.verification.test_verify import checked, download
from tests.rules.hands import CALL, FOLD

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning:pokerkit")
STAKES = Stakes(5, 10, 10, big_blind_ante=True)


def fields_of(hand):
    (fields,) = split_hands(hand_phh(hand, DEALT_AT).encode()).values()
    return fields


def test_downloads_read_back_and_check_out():
    records = big_blind_ante_records()
    for record, hand in zip(records, seen(records), strict=True):
        assert read_download(json.dumps(download(record)).encode())[:2] == (hand, proof_of(hand))
        assert verify(hand, proof_of(hand)) == (Verdict.VERIFIED, ())


def test_only_such_a_hand_has_the_key_and_altering_it_is_found():
    everyones = scripted([100, 100], FOLD, stakes=Stakes(5, 10, 10))
    assert "big_blind_ante" not in everyones["stakes"] | download(everyones)["stakes"]
    bomb_pot = next(each for each in big_blind_ante_records() if "bomb_pot" in each)
    honest = scripted([100, 100], FOLD, stakes=STAKES)
    for record, claim in (everyones, True), (bomb_pot, True), (honest, False):
        altered = download(record)
        altered["stakes"]["big_blind_ante"] = claim
        assert checked(altered).verdict is Verdict.WRONG


def test_phh_replays_here_and_in_pokerkit():
    compared = []
    for hand in seen(big_blind_ante_records()):
        if not PHH.why_not(hand):
            stacks = replay(read_hand(fields_of(hand))).summary()["finishing_stacks"]
            assert stacks == [player.finishing_stack for player in hand.players]
            if is_comparable(hand):
                history = HandHistory.loads(hand_phh(hand, DEALT_AT))
                assert stepped(history) == stacks_before_rake(hand), hand.number
                compared.append(hand)
    assert sum(len(hand.players) == 2 for hand in compared) > 3
    assert sum(bool(hand.placement.straddle) for hand in compared) > 5
    assert sum(bool(hand.placement.entry_posts) for hand in compared) > 5


def test_the_exports_give_what_a_short_big_blind_paid():
    hand = seen_by_public(scripted([100, 14, 100], CALL, FOLD, stakes=STAKES))
    assert fields_of(hand)["antes"] == [0, 4, 0]
    assert stepped(HandHistory.loads(hand_phh(hand, DEALT_AT))) == stacks_before_rake(hand)
    assert hand_text(hand, DEALT_AT).splitlines()[5:8] == [
        "Bob: posts the ante $0.04",
        "Ada: posts small blind $0.05",
        "Bob: posts big blind $0.10 and is all-in",
    ]


@pytest.mark.parametrize("antes", [[10, 0, 0], [0, 0, 10], [1, 10, 1], [0, 10, 10], [0, -10, 0]])
def test_other_unequal_antes_are_refused(antes):
    hand = seen_by_public(scripted([100] * 3, FOLD, FOLD, stakes=STAKES))
    with pytest.raises(Refusal, match="0 for all but the big blind"):
        read_hand({**fields_of(hand), "antes": antes})


def test_a_replay_has_it_in_the_pot_and_not_in_the_bet():
    hand = seen_by_public(scripted([100] * 3, FOLD, FOLD, stakes=STAKES))
    first = steps(hand)[0]
    assert (first.pot, first.seats[2].stack, first.seats[2].bet) == (25, 80, 10)
    assert words(first.lines[-1].text) == "Bob posts the big-blind ante of $0.10"
    played = replay(read_hand(fields_of(hand)))
    told = list(tell(played.hand, played.outcome, played.written.name, str))
    assert told[2].startswith("  Bob has 100 ")


def test_a_big_blind_whom_the_ante_leaves_only_a_call_had_no_chance_to_three_bet():
    for stack, chances in (40, {1: False}), (41, {1: False, 2: False}):
        record = scripted([100, stack, 100], 30, FOLD, FOLD, stakes=STAKES)
        assert three_bet_chances(record) == chances
