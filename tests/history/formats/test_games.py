"""What the exports say of each game, and of seven-deuce."""

import re
import tomllib
from dataclasses import replace
from decimal import Decimal

import pytest

from poker.history.formats.export_formats import FORMATS, PHH, TEXT
from poker.history.formats.phh import read_hand
from poker.history.formats.phh_file import split_hands
from poker.history.formats.pokerstars import hand_text
from poker.history.formats.pokerstars_words import strength
from poker.history.formats.replay_phh import replay
from poker.history.formats.write_phh import hand_phh, hand_phhs
from poker.history.seen import seen_by_player, seen_by_public
from poker.rules.cards import parse_cards
from poker.rules.games import GAMES
from poker.rules.pots import Half
from poker.text.words import words
from tests.history.records import (
    DEALT_AT,
    STAKES,
    more_game_records,
    scripted,
    seven_deuce_record,
    viewer_of,
)
from tests.rules.hands import CALL, FOLD


def hands():
    return [seen_by_player(record, viewer_of(record)) for record in more_game_records()]


def walk(game):
    return seen_by_public(scripted([100, 100], FOLD, stakes=STAKES._replace(game=game)))


def test_our_own_reader_replays_every_game_that_has_a_code():
    written = [hand for hand in hands() if not PHH.why_not(hand)]
    assert {hand.stakes.game.code for hand in written} == GAMES.keys() - {"PT"}
    read = split_hands("".join(hand_phhs(hand, DEALT_AT) for hand in written).encode())
    for hand in written:
        stacks = replay(read_hand(read[str(hand.number)])).summary()["finishing_stacks"]
        assert stacks == [player.finishing_stack for player in hand.players], hand.number


def test_a_file_of_many_has_only_the_variants_that_other_readers_know():
    kept = {code for code, game in GAMES.items() if not PHH.why_left_out(walk(game))}
    assert kept == {"NT", "FT", "NS", "PO", "FO/8"}
    assert "only Fairfelt can read" in words(PHH.why_left_out(walk(GAMES["PO5"])))


def test_a_game_that_no_format_has_heard_of_is_left_out_with_a_reason():
    hand = walk(GAMES["NT"])
    hand = hand._replace(stakes=hand.stakes._replace(game=replace(GAMES["NT"], code="new")))
    reasons = {kind: each.why_not(hand) for kind, each in FORMATS.items()}
    assert {kind: reason and reason.code for kind, reason in reasons.items()} == {
        "txt": "pokerstars_no_game",
        "phh": "phh_no_variant",
        "json": None,
    }


@pytest.mark.parametrize("code", ["PO/8", "PO5", "PO5/8"])
def test_a_raise_that_only_a_post_made_legal_is_left_out_in_every_pot_limit_game(code):
    stakes = STAKES._replace(game=GAMES[code])
    record = scripted([100] * 5, 45, CALL, *[FOLD] * 4, stakes=stakes, posting=[4])
    assert PHH.why_not(seen_by_public(record)).code == "phh_post_and_pot_limit"


@pytest.mark.parametrize(
    ("code", "header"),
    [
        ("PO/8", "Omaha Hi/Lo Pot Limit ($0.05/$0.10 USD)"),
        ("FO/8", "Omaha Hi/Lo Limit ($0.10/$0.20 USD)"),
        ("PO5", "5 Card Omaha Pot Limit ($0.05/$0.10 USD)"),
        ("PO5/8", "5 Card Omaha Hi/Lo Pot Limit ($0.05/$0.10 USD)"),
        ("NS", "6+ Hold'em No Limit ($0.05/$0.10 USD)"),
    ],
)
def test_the_text_names_each_game_as_trackers_do(code, header):
    assert hand_text(walk(GAMES[code]), DEALT_AT).startswith(f"PokerStars Hand #1:  {header} - ")


@pytest.mark.parametrize(
    ("code", "hole", "board", "said"),
    [
        ("PO/8", "As2sKdKc", "3s4s8hKsQd", "HI: a flush, Ace high; LO: 8,4,3,2,A"),
        ("PO5/8", "As4sKsAdQh", "7h5d3s2c4h", "HI: a straight, Ace to Five; LO: 5,4,3,2,A"),
        ("FO/8", "As9hKdKc", "3s4s8hJsQd", "HI: a pair of Kings"),
        ("NS", "Ah6d", "9h8s7cKdQc", "a straight, Ace to Nine"),
        ("NS", "Ah6h", "9h8h7hKdQc", "a straight flush, Ace to Nine"),
        ("NS", "AhKh", "9h6h6sQh7c", "a flush, Ace high"),
        ("NT", "Ah6d", "9h8s7c2d3c", "high card Ace"),
    ],
)
def test_the_text_names_a_holding_as_trackers_do(code, hole, board, said):
    hand = walk(GAMES[code])
    hand = hand._replace(players=tuple(x._replace(cards=parse_cards(hole)) for x in hand.players))
    assert strength(hand, 1, parse_cards(board)) == said


def test_the_text_collects_each_half_and_says_when_there_was_no_low():
    without_low = 0
    for hand in (each for each in hands() if not TEXT.why_not(each)):
        text, scale = hand_text(hand, DEALT_AT), 1 if hand.unit.is_chips else 100
        collected = re.findall(r"^(\w+) collected \$?([\d.]+) from", text, re.MULTILINE)
        for player in hand.players:
            won = sum(Decimal(amount) for name, amount in collected if name == player.name)
            assert won * scale == hand.won_by(player.seat)
        lows = sum(award.half is Half.LOW for award in hand.payout.of(pot=0))
        due = len(hand.boards) - lows if hand.shown and hand.stakes.game.low else 0
        assert text.count(" pot\nNo low hand qualified\n") == due
        without_low += due
    assert without_low > 10


def test_seven_deuce_is_beside_the_stacks_and_not_in_them():
    hand = seen_by_public(seven_deuce_record())
    fields = tomllib.loads(hand_phh(hand, DEALT_AT))
    assert fields["_seven_deuce"] == [140, -100, -40, 0]
    stacks = replay(read_hand(fields)).summary()["finishing_stacks"]
    assert stacks == fields["finishing_stacks"] == [510, 490, 40, 500]
    assert hand_text(hand, DEALT_AT) == hand_text(hand._replace(seven_deuce=None), DEALT_AT)
