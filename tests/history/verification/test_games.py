"""Every game verifies, with halves, double boards and seven-deuce, and none can be altered."""

import json

import pytest

from poker.history.betting_report import betting_report
from poker.history.formats.download import hand_download
from poker.history.formats.read_download import read_download
from poker.history.seen import seen_by_player, seen_by_public
from poker.history.verification.verify import Verdict, verify
from poker.rules.games import GAMES
from poker.text.refusal import Refusal
from poker.text.words import words
from tests.history.records import (
    DEALT_AT,
    SUNDAY,
    double_board_records,
    more_game_records,
    proof_of,
    seven_deuce_record,
    user_id,
    viewer_of,
)
from tests.history.verification.test_verify import (
    A_CARD,
    SECRET,
    alterations,
    changed,
    checked,
    download,
    places,
)
from tests.sizes import sized

NEW_KEYS = {"halves", "pots_by_board", "second_board", "double_board", "rabbit", "board"}


def faults_of(document):
    try:
        verdict, faults = checked(document)
    except Refusal as refusal:
        return str(refusal)
    assert (verdict is Verdict.WRONG) == bool(faults)
    return "; ".join(map(words, faults))


def samples(is_sealed):
    """Two boards with halves, two with a rabbit, one with halves, and a short deck run twice."""
    doubles, others = double_board_records(is_sealed), more_game_records(is_sealed)
    return [
        download(record | {"shown_by_choice": []})
        for record in (
            next(each for each in doubles if "halves" in str(each)),
            next(each for each in doubles if "rabbit" in each and each["stakes"]["game"] == "NS"),
            next(each for each in others if "halves" in each["pots"][0]),
            next(x for x in others if x["stakes"]["game"] == "NS" and "second_board" in x),
        )
    ]


def seven_deuce():
    hand = seen_by_player(seven_deuce_record(), user_id(4))
    return hand_download(hand, DEALT_AT, proof_of(hand))


@pytest.mark.parametrize("is_sealed", [True, False])
def test_true_downloads_of_every_game_read_back_and_check_out(is_sealed):
    records = more_game_records(is_sealed)[:: sized(2, quick=20)] + double_board_records(is_sealed)
    assert {record["stakes"]["game"] for record in records} == set(GAMES)
    for record in records:
        hand = seen_by_player(record, viewer_of(record))
        assert read_download(json.dumps(download(record)).encode()).hand == hand
        assert faults_of(download(record)) == "", hand.number
        assert not A_CARD.search(" ".join(betting_report(hand)))
        if not is_sealed:
            assert verify(hand, SECRET) == (Verdict.NOT_YET_REVEALED, ())


@pytest.mark.parametrize("is_sealed", [True, False])
def test_no_alteration_of_a_half_or_a_board_is_verified(is_sealed):
    for document in samples(is_sealed):
        deck = GAMES[document["stakes"]["game"]].deck
        spare = next(str(card) for card in deck if f'"{card}"' not in json.dumps(document))
        for path, value in places(document):
            if not NEW_KEYS & set(path) or path in (("rabbit",), ("rabbit", "seat")):
                continue
            for other in alterations(value, spare):
                said = faults_of(changed(document, path, other))
                assert said, (path, other)
                assert not A_CARD.search(said)


@pytest.mark.parametrize("is_sealed", [True, False])
def test_a_hand_does_not_pass_as_one_of_another_deck_or_with_no_low(is_sealed):
    _, short, split, _ = samples(is_sealed)
    high_only = {"PO/8": "PO", "FO/8": "PO", "PO5/8": "PO5"}[split["stakes"]["game"]]
    assert faults_of(changed(short, ("stakes", "game"), "NT"))
    assert faults_of(changed(split, ("stakes", "game"), high_only))
    assert "not in the deck of Short deck" in faults_of(changed(short, ("board", 0), "5c"))
    assert "only a bomb pot" in faults_of(changed(short, ("stakes", "bomb_pot"), False))


def test_a_value_of_any_type_under_a_new_key_is_refused_or_judged():
    for document in (*samples(is_sealed=True), seven_deuce()):
        for path, _ in places(document):
            if {*NEW_KEYS, "seven_deuce", "game", "pots"} & set(path):
                for odd in (None, True, -1, 0, 99, 1.5, "", "PO5/8", "NS", [], [[]], {}):
                    assert faults_of(changed(document, path, odd)).isascii()


def test_seven_deuce_verifies_and_counts_in_the_reports_stacks():
    assert faults_of(seven_deuce()) == ""
    report = list(betting_report(seen_by_public(seven_deuce_record())))
    assert "Ada won with seven-deuce, and takes 1.40" in report[-2]
    assert report[-1] == "  Stacks: Ada 6.50, Bob 3.90, Cy 0.00, Dee 5.00"


@pytest.mark.parametrize(
    ("path", "value", "fault"),
    [
        (("seven_deuce", "seat"), 4, "did not win the main pot alone"),
        (("seven_deuce", "seat"), 9, "did not win the main pot alone"),
        (("seven_deuce", "paid"), [], "one or more of the other players"),
        (("seven_deuce", "paid", 1, "seat"), 1, "one or more of the other players"),
        (("seven_deuce", "paid", 1, "seat"), 2, "once each"),
        (("seven_deuce", "paid", 1, "seat"), 9, "one or more of the other players"),
        (("seven_deuce", "paid", 0, "amount"), 101, "at most 100"),
        (("seven_deuce", "paid", 0, "amount"), -1, "more than 0"),
        (("seven_deuce", "paid", 1, "amount"), 41, "at most 40"),
        (("stakes", "seven_deuce"), 0, "at most 0"),
        (("tournament",), SUNDAY._asdict(), "only in cash hands"),
    ],
)
def test_a_wrong_seven_deuce_is_named(path, value, fault):
    assert fault in faults_of(changed(seven_deuce(), path, value))


def test_seven_deuce_needs_those_cards_shown_in_a_game_that_deals_them():
    own = seen_by_player(seven_deuce_record() | {"shown_by_choice": []}, user_id(1))
    unshown = hand_download(own, DEALT_AT, proof_of(own))
    assert "did not show those cards" in faults_of(unshown)
    other_cards = changed(seven_deuce(), ("players", 0, "cards"), ["7c", "3c"])
    assert "did not show those cards" in faults_of(changed(other_cards, ("shuffle", "seed"), None))
    short = samples(is_sealed=True)[1]
    assert "full deck" in faults_of(short | {"stakes": short["stakes"] | {"seven_deuce": 1}})
