"""Other games, straddles, bomb pots, second boards and chips, through every form of history."""

import json
import re
from decimal import Decimal

import pytest
from pokerkit import HandHistory

from poker.history.formats.export_formats import PHH, TEXT
from poker.history.formats.phh import read_hand
from poker.history.formats.phh_file import split_hands
from poker.history.formats.pokerstars import hand_text
from poker.history.formats.read_download import read_download
from poker.history.formats.replay_phh import replay
from poker.history.formats.write_phh import hand_phh
from poker.history.replay.steps import steps
from poker.history.seen import seen_by_public
from poker.history.verification.verify import Verdict, verify
from poker.rules.games import Stakes
from poker.text.words import words
from tests.history.formats.test_pokerkit import is_comparable, seen, stacks_before_rake, stepped
from tests.history.records import DEALT_AT, SUNDAY, option_records, proof_of, scripted
from tests.history.replay.test_frames import felts
from tests.history.verification.test_verify import changed, checked, download
from tests.rules.hands import CALL, CHECK, FOLD

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning:pokerkit")


def run_twice_from_the_flop():
    return scripted([100, 100], CALL, CHECK, 90, CALL, runs_twice=True)


def test_the_simulated_hands_cover_every_option():
    hands = seen(option_records())
    twice = [hand for hand in hands if hand.is_run_twice]
    assert {hand.last_betting for hand in twice} == {0, 3, 4}
    assert sum(len(hand.payout.pots) > 1 for hand in twice) > 5
    assert sum(hand.stakes.is_bomb_pot for hand in twice) > 2
    assert sum(bool(hand.placement.straddle) for hand in hands) > 30


@pytest.mark.parametrize("is_sealed", [True, False])
def test_downloads_read_back_and_check_out(is_sealed):
    records = option_records(is_sealed)
    for record, hand in zip(records, seen(records), strict=True):
        assert read_download(json.dumps(download(record)).encode())[:2] == (hand, proof_of(hand))
        assert verify(hand, proof_of(hand)) == (Verdict.VERIFIED, ())


def test_an_altered_option_is_found():
    twice = download(run_twice_from_the_flop())
    first, second = twice["board"], twice["second_board"]
    straddled = download(next(each for each in option_records() if "straddle" in each))
    bomb_pot = download(next(each for each in option_records() if "bomb_pot" in each))
    for document, path, value, fault in (
        (twice, ("second_board",), [*second[:3], second[4], second[3]], "that the seeds deal"),
        (twice, ("second_board",), [*first[:4], second[4]], "appears twice"),
        (twice, ("second_board",), second[::-1], "do not share"),
        (twice, ("second_board",), second[:4], "has 4 cards"),
        (twice, ("second_board",), [], "pots_by_board"),
        (twice, ("pots_by_board", 1, 0, "paid", 0, "amount"), 1, "pots_by_board[1][0].paid"),
        (twice, ("placement", "straddle"), 1, "cannot straddle"),
        (straddled, ("placement", "straddle"), straddled["placement"]["button"], "cannot"),
        (straddled, ("placement", "straddle"), None, ""),
        (bomb_pot, ("stakes", "bomb_pot"), False, ""),
    ):
        verdict, faults = checked(changed(document, path, value))
        assert (verdict, fault in " ".join(map(words, faults))) == (Verdict.WRONG, True), (
            path,
            faults,
        )


def test_a_replay_keeps_every_chip_and_ends_with_both_boards():
    for hand in seen(option_records()):
        chips = sum(player.stack for player in hand.players)
        for step in steps(hand):
            assert sum(seat.stack - seat.won for seat in step.seats.values()) + step.pot == chips
        *_, (_, last) = felts(hand)
        assert all(last[f"seat-{x.seat}"].stack == x.finishing_stack for x in hand.players)
        second = last["second-board"].board
        assert (last["board"].cards, second.cards if second else ()) == (
            hand.board,
            sum(hand.boards[1:], ()),
        )
        assert not second or (second.won_by and last["board"].won_by and second.lit)


def test_phh_that_is_written_replays_here_and_in_pokerkit():
    compared = []
    for hand in seen(option_records()):
        if PHH.why_not(hand):
            code, posts = hand.stakes.game.code, hand.placement.entry_posts
            is_special = hand.is_run_twice or hand.stakes.is_bomb_pot
            assert is_special or code == "PT" or (code == "PO" and posts)
            continue
        text = hand_phh(hand, DEALT_AT)
        (fields,) = split_hands(text.encode()).values()
        stacks = replay(read_hand(fields)).summary()["finishing_stacks"]
        assert stacks == [player.finishing_stack for player in hand.players]
        if is_comparable(hand):
            assert stepped(HandHistory.loads(text)) == stacks_before_rake(hand), hand.number
            compared.append(hand)
    assert sum(bool(hand.placement.straddle) for hand in compared) > 15
    assert sum(bool(hand.event) for hand in compared) > 10


def test_the_text_pays_each_player_what_they_won_in_the_hands_own_unit():
    for hand in seen(option_records()):
        assert bool(TEXT.why_not(hand)) == hand.stakes.is_bomb_pot
        if not hand.stakes.is_bomb_pot:
            text, scale = hand_text(hand, DEALT_AT), 1 if hand.event else 100
            for player in hand.players:
                paid = re.findall(rf"^{player.name} collected \$?([\d.]+) from", text, re.MULTILINE)
                assert sum(map(Decimal, paid)) * scale == hand.won_by(player.seat)
            assert ("$" in text.partition("\n")[2]) == (hand.event is None)


def test_the_text_of_a_hand_that_was_run_twice():
    text = hand_text(seen_by_public(run_twice_from_the_flop()), DEALT_AT)
    assert text[text.index("*** FLOP") :].strip() == TWICE


def test_a_tournaments_hand_names_it_and_counts_chips():
    hand = seen_by_public(scripted([1500, 1500], FOLD, stakes=Stakes(25, 50), event=SUNDAY))
    assert hand_text(hand, DEALT_AT).splitlines()[:3] == [
        "PokerStars Hand #1: Tournament #7, $10+$1 USD Hold'em No Limit - Level XIV (25/50) - "
        "2030/07/04 02:05:09 UTC [2030/07/03 22:05:09 ET]",
        "Table '7 10' 9-max Seat #2 is the button",
        "Seat 1: Ada (1500 in chips)",
    ]
    assert 'event = "Sunday"\nlevel = 14\n' in hand_phh(hand, DEALT_AT)
    assert words(steps(hand)[-1].lines[-1].text) == "Pot of 50: Ada wins 50"


TWICE = """\
*** FLOP *** [Jd Tc 3s]
Ada: bets $0.90 and is all-in
Bob: calls $0.90 and is all-in
*** FIRST TURN *** [Jd Tc 3s] [8c]
*** FIRST RIVER *** [Jd Tc 3s 8c] [5c]
*** SECOND TURN *** [Jd Tc 3s] [Td]
*** SECOND RIVER *** [Jd Tc 3s Td] [9h]
*** FIRST SHOW DOWN ***
Ada: shows [7d As] (high card Ace)
Bob: shows [5h Qd] (a pair of Fives)
Bob collected $0.97 from pot
*** SECOND SHOW DOWN ***
Ada: shows [7d As] (a pair of Tens)
Bob: shows [5h Qd] (a pair of Tens)
Ada collected $0.97 from pot
*** SUMMARY ***
Total pot $2 | Rake $0.06
Hand was run twice
FIRST Board [Jd Tc 3s 8c 5c]
SECOND Board [Jd Tc 3s Td 9h]
Seat 1: Ada (big blind) showed [7d As] and lost with high card Ace, \
and won ($0.97) with a pair of Tens
Seat 2: Bob (button) (small blind) showed [5h Qd] and won ($0.97) with a pair of Fives, \
and lost with a pair of Tens"""
