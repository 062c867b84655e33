import json
import re

import pytest

from poker.history.formats.download import hand_download
from poker.history.formats.pokerstars import hand_text
from poker.history.formats.write_phh import hand_phh
from poker.history.record import opening_record, read_deal
from poker.history.seen import seen_by_player, seen_by_public
from poker.table.settings import HOUSE_TABLES
from poker.text.refusal import Refusal
from tests.history.records import (
    DEALT_AT,
    all_records,
    proof_of,
    scripted,
    turned_up,
    user_id,
    viewer_of,
)
from tests.rules.hands import FOLD
from tests.sizes import sized

CARDS = re.compile(r"\b(?:[2-9TJQKA][cdhs])+\b")


def exports(hand):
    download = json.dumps(hand_download(hand, DEALT_AT, proof_of(hand)))
    return download, hand_phh(hand, DEALT_AT), hand_text(hand, DEALT_AT)


def cards_in(text):
    return set(re.findall("..", "".join(CARDS.findall(text))))


def cards_on_show(record, viewer):
    seats = record["shown"] + record.get("shown_by_choice", [])
    players = (each for each in record["players"] if each["seat"] in seats or each["id"] == viewer)
    return set(
        " ".join([record["board"], turned_up(record), *(each["cards"] for each in players)]).split()
    )


@pytest.mark.parametrize("is_sealed", [True, False])
def test_every_export_has_just_what_its_viewer_saw(is_sealed):
    for record in all_records(is_sealed)[is_sealed :: sized(4, quick=40)]:
        viewer = viewer_of(record)
        for hand, whose, has_client_seeds in (
            (seen_by_player(record, viewer), viewer, True),
            (seen_by_public(record, with_cards_of=viewer), viewer, is_sealed),
            (seen_by_public(record), None, is_sealed),
        ):
            texts = exports(hand)
            for text in (*texts, repr(hand)):
                # The format that trackers read has no way to give a rabbit.
                told = record | {"rabbit": (0, "")} if text is texts[2] else record
                assert cards_in(text) == cards_on_show(told, whose)
                assert not re.search(r"\b98700\d\b", text), "a user id"
            assert ["luck" in text for text in texts] == [has_client_seeds, False, False]
            assert ("luck" in repr(hand)) == has_client_seeds


def test_a_stranger_gets_neither_cards_nor_client_seeds():
    record = scripted([100, 100], FOLD)
    with pytest.raises(Refusal, match="not dealt into"):
        seen_by_player(record, user_id(3))
    with pytest.raises(Refusal, match="not dealt into"):
        seen_by_public(record, with_cards_of=user_id(3))


def test_a_hand_in_play_or_in_a_later_format_is_not_read():
    record = scripted([100, 100], FOLD)
    with pytest.raises(Refusal, match="not finished"):
        seen_by_public(opening_record(HOUSE_TABLES[0], read_deal(record)))
    with pytest.raises(ValueError, match="format 2"):
        seen_by_public(record | {"format": 2})


def test_history_is_what_was_stored_whatever_the_rules_now_say():
    record = scripted([100, 100], FOLD)
    record["pots"][0] |= {"rake": 3, "paid": [[1, 7]]}
    hand = seen_by_public(record)
    assert (hand.pot, hand.rake, hand.won_by(1)) == (10, 3, 7)
