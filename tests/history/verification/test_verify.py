import copy
import json
import re

import pytest

from poker.history.formats.download import hand_download
from poker.history.formats.read_download import read_download
from poker.history.seen import seen_by_player, seen_by_public
from poker.history.verification.proof import SeedProof
from poker.history.verification.verify import Verdict, verify
from poker.rules.cards import DECK, format_cards
from poker.text.refusal import Refusal
from poker.text.words import words
from tests.history.records import (
    DEALT_AT,
    SEED,
    all_records,
    proof_of,
    scripted,
    user_id,
    viewer_of,
)
from tests.rules.hands import CALL, CHECK, FOLD
from tests.sizes import sized

REVEALED, SECRET = SeedProof(SEED), SeedProof(None)
A_CARD = re.compile(r"\b[2-9TJQKA][cdhs]\b")
# Neither the deck nor the payouts need follow from these.
LABELS = re.compile(r"void|number|dealt_at|table\.(name|seats)|players\.\d\.name|stakes\.rake_.*")
OTHER_WORDS = {
    "fold": "check",
    "check": "call",
    "call": "check",
    "bet": "raise",
    "raise": "bet",
    "preflop": "flop",
    "flop": "turn",
    "turn": "river",
    "river": "turn",
    "NT": "PO",
    "FT": "PO",
    "PO": "NT",
    "big blind": "entry blind",
    "ante": "straddle",
}


def download(record, proof=None):
    hand = seen_by_player(record, viewer_of(record))
    return hand_download(hand, DEALT_AT, proof or proof_of(hand))


def checked(document):
    return verify(*read_download(json.dumps(document).encode()))


def places(value, path=()):
    if isinstance(value, dict | list):
        for key, each in value.items() if isinstance(value, dict) else enumerate(value):
            yield (*path, key), each
            yield from places(each, (*path, key))


def changed(document, path, value):
    if not path:
        return value
    document = copy.copy(document)
    document[path[0]] = changed(document[path[0]], path[1:], value)
    return document


def alterations(value, spare_card):
    if isinstance(value, bool):
        return [not value]
    if isinstance(value, int):
        return [value + 1]
    if isinstance(value, list):
        return [value[1:], value[:-1], value + value[-1:]] if value else [[1]]
    if isinstance(value, str):
        other = spare_card if A_CARD.fullmatch(value) else OTHER_WORDS.get(value)
        return [other or ("1" if value[0] == "0" else "0") + value[1:]]
    return [None] if value else [{"seat": 1, "amount": 1}, [spare_card, spare_card]]


def test_true_downloads_read_back_and_check_out():
    for record in all_records()[:: sized(3, quick=30)]:
        hand = seen_by_player(record, viewer_of(record))
        assert read_download(json.dumps(download(record)).encode())[:2] == (hand, REVEALED)
        assert verify(hand, REVEALED) == (Verdict.VERIFIED, ())
        assert verify(hand, SECRET) == (Verdict.NOT_YET_REVEALED, ())
        assert verify(seen_by_public(record), REVEALED) == (Verdict.NO_CLIENT_SEEDS, ())


@pytest.mark.parametrize("is_sealed", [True, False])
@pytest.mark.parametrize("index", range(0, 610, sized(87, quick=610)))
def test_no_single_alteration_is_verified_and_no_fault_names_a_card(index, is_sealed):
    document = download(all_records(is_sealed)[index] | {"shown_by_choice": []})
    spare_card = next(str(card) for card in DECK if f'"{card}"' not in json.dumps(document))
    for path, value in places(document):
        if LABELS.fullmatch(".".join(map(str, path))):
            continue
        if is_sealed and path == ("table", "id"):
            continue  # a seal does not name its table
        for other in alterations(value, spare_card):
            if path == ("shown_by_choice",) and 1 in (document["viewer"], *document["shown"]):
                continue  # its cards are in the file either way
            is_left_out = path in (("shown_singly",), ("rabbit",)) and len(other or ()) < len(value)
            if (is_left_out and not is_sealed) or path == ("rabbit", "seat"):
                continue  # a seed says what the cards were, not who asked to see which
            try:
                verdict, faults = checked(changed(document, path, other))
            except Refusal as refusal:
                verdict, faults = None, [str(refusal)]
            assert verdict is not Verdict.VERIFIED, (path, other)
            assert not A_CARD.search(" ".join(map(words, faults)))


@pytest.mark.parametrize("is_sealed", [True, False])
def test_a_value_of_any_type_anywhere_is_refused_or_judged(is_sealed):
    document = download(scripted([100, 100], 100, CALL, is_sealed=is_sealed))
    for path, _ in places(document):
        if path[:2] in (("shuffle", "leaves"), ("shuffle", "openings")) and path[2:] >= (1,):
            continue  # they are read as the first is
        for odd in (None, True, -1, 0, 1.5, 1e300, "", "\ud800", [], [[]], {}, {"é": 1}):
            try:
                said = " ".join(map(words, checked(changed(document, path, odd)).faults))
            except Refusal as refusal:
                said = str(refusal)
            assert said.isascii()


@pytest.mark.parametrize("seed", [REVEALED, SECRET])
@pytest.mark.parametrize(
    ("path", "value", "fault"),
    [
        (("pots", 0, "rake"), 5, "pots[0].rake is 5, but the replay gives 6"),
        (("stakes", "rake_cap"), 4, "pots[0].rake is 6, but the replay gives 4"),
        (("players", 2, "finishing_stack"), 1, "players[2].finishing_stack is 1, but the"),
        (("actions", 1, "amount"), 11, "actions[1] is against the rules: seat 1 may call 5"),
        (("actions",), [], "the actions stop while it is seat 3's turn"),
        (("board",), [], "the board has 0 cards, too few"),
        (("shown",), [2, 1], "shown[0] is 2, but the replay gives 1"),
        (("shown_by_choice",), [3], "seat 3 showed or is the viewer, so has 2 cards, not 0"),
        (("placement", "button"), 1, "do not run clockwise"),
        (("shuffle", "table"), "nl50", "shuffle.table is 'nl50', but table.id is 'nl10'"),
    ],
)
def test_a_fault_is_named_with_or_without_the_seed(seed, path, value, fault):
    document = download(scripted([100] * 3, FOLD, 100, CALL), seed)
    verdict, faults = checked(changed(document, path, value))
    assert verdict is Verdict.WRONG
    assert fault in words(faults[0])


def test_a_mucked_hand_that_should_have_won_is_found_by_the_seed():
    records = (scripted([100, 100], CALL, *[CHECK] * 7, nonce=n) for n in range(20))
    record = next(record for record in records if record["pots"][0]["paid"] == [[2, 20]])
    record["pots"][0]["paid"], record["shown"] = [[1, 20]], [1]
    for player in record["players"]:
        player["finishing_stack"] = 200 - player["finishing_stack"]
    hand = seen_by_player(record, user_id(1))
    assert verify(hand, SECRET).verdict is Verdict.NOT_YET_REVEALED
    assert "pots[0].paid[0].seat is 1, but the replay gives 2" in map(
        words, verify(hand, REVEALED).faults
    )


def test_a_board_that_was_never_due_is_wrong():
    record = scripted([100, 100], FOLD)
    record["board"] = scripted([100, 100], 100, CALL)["board"]
    assert tuple(map(words, checked(download(record)).faults)) == (
        "the number of board cards is 5, but the replay gives 0",
    )
    record["board"] = format_cards(DECK[:6])
    assert "the board has 6 cards" in map(words, checked(download(record)).faults)
