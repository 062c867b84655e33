"""A single card and a rabbit are checked like any other card, under both shuffles."""

from copy import deepcopy

import pytest

from poker.history.betting_report import betting_report
from poker.history.formats.download import hand_download
from poker.history.formats.pokerstars import hand_text
from poker.history.formats.write_phh import hand_phh
from poker.history.masking import masked
from poker.history.record import read_play, with_cards_shown
from poker.history.replay.frames import frames
from poker.history.seen import seen_by_player
from poker.history.statistics import facts_by_seat
from poker.history.verification.verify import Verdict
from poker.rules.actions import Verb
from poker.table.dealing.deal import Showing, Shown
from tests.history.records import DEALT_AT, SEED, proof_of, scripted, sealed_deck, user_id
from tests.history.verification.test_verify import checked


def teased(is_sealed):
    """Seat 1 wins on the flop and shows its second card. Seat 2 hunts the rabbit."""
    plain = scripted([100, 100], Verb.CALL, Verb.CHECK, 20, Verb.FOLD, is_sealed=is_sealed)
    play = read_play(plain, sealed_deck(1).secret if is_sealed else SEED, ())
    record = with_cards_shown(plain, Showing(Shown.ONE_CARD, 1, play.hand.player(1).hole[1:]))
    record = with_cards_shown(record, Showing(Shown.RABBIT, 2, play.stub[3:5]))
    assert facts_by_seat(record) == facts_by_seat(plain)
    return record, play


def download_of(record):
    hand = seen_by_player(record, user_id(2))
    return hand_download(hand, DEALT_AT, proof_of(hand))


@pytest.mark.parametrize("is_sealed", [True, False])
def test_they_verify_and_no_other_card_would(is_sealed):
    record, play = teased(is_sealed)
    document = download_of(record)
    assert checked(document).verdict is Verdict.VERIFIED
    other = str(play.stub[9])
    for key, change in (
        ("shown_singly", [{"seat": 1, "card": other}]),
        ("shown_singly", [{"seat": 2, "card": document["shown_singly"][0]["card"]}]),
        ("shown_singly", document["shown_singly"] * 2),
        ("shown_singly", [{"seat": 7, "card": other}]),
        ("rabbit", {"seat": 2, "cards": [str(play.stub[3]), other]}),
        ("rabbit", {"seat": 2, "cards": document["rabbit"]["cards"][::-1]}),
        ("rabbit", {"seat": 2, "cards": document["rabbit"]["cards"][:1]}),
        ("rabbit", document["rabbit"] | {"seat": 7}),
    ):
        assert checked(deepcopy(document) | {key: change}).verdict is Verdict.WRONG, change


def test_the_salts_are_those_of_the_cards_that_were_seen():
    record, play = teased(is_sealed=True)
    opened = {each["card"] for each in download_of(record)["shuffle"]["openings"]}
    seen = play.stub[:5] + play.hand.player(2).hole + play.hand.player(1).hole[1:]
    assert opened == set(map(str, seen))
    own = masked(seen_by_player(record, user_id(1)))
    assert own.known_of(1) == play.hand.player(1).hole[1:]


def test_each_format_says_what_it_can():
    record, play = teased(is_sealed=True)
    hand, card = seen_by_player(record, user_id(2)), play.hand.player(1).hole[1]
    phh = hand_phh(hand, DEALT_AT)
    assert f"d dh p1 {card}??" in phh
    assert f'_rabbit = "{play.stub[3]}{play.stub[4]}"' in phh
    assert f"Ada: shows [{card}]\n" in hand_text(hand, DEALT_AT)
    *_, one, rabbit = frames(hand)
    assert (one.parts["seat-1"].face_up, one.parts["seat-1"].face_down) == ((card,), 1)
    assert (list(rabbit.parts), rabbit.parts["board"].rabbit) == (["board"], play.stub[3:5])
    assert "Not part of the hand" in str(rabbit.lines[0])


def test_the_betting_report_tells_of_them_without_a_card():
    report = list(betting_report(seen_by_player(teased(is_sealed=True)[0], user_id(2))))
    assert [line.split(maxsplit=1)[1] for line in report[-3:-1]] == [
        "shows one card",
        "hunts the rabbit",
    ]
