import json
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from poker.history.formats import phh_file
from poker.history.formats.phh import read_hand
from poker.history.formats.phh_file import split_hands
from poker.history.formats.replay_phh import replay
from poker.history.story import tell
from poker.text.refusal import Refusal
from tests.sizes import sized

DEAL = ["d dh p1 AcAd", "d dh p2 KcKd"]
ALL_IN = ["p2 cbr 100", "p1 cc", "d db 2s7h9s", "d db 3h", "d db Jd"]
HAND = {
    "variant": "NT",
    "antes": [0, 0],
    "blinds_or_straddles": [5, 10],
    "min_bet": 10,
    "starting_stacks": [100, 100],
    "actions": DEAL + ALL_IN,
}


def phh(**changes):
    fields = {key: value for key, value in (HAND | changes).items() if value is not None}
    return "".join(f"{key} = {json.dumps(value)}\n" for key, value in fields.items())


def replayed(text):
    (fields,) = split_hands(text if isinstance(text, bytes) else text.encode()).values()
    return replay(read_hand(fields))


def stacks(text):
    return replayed(text).summary()["finishing_stacks"]


@pytest.mark.parametrize(
    "saved",
    [
        phh().encode("utf-8-sig"),
        phh().encode("utf-16"),
        phh().replace("\n", "\r\n"),
        phh().replace("\n", "\r"),
        "# a comment\n" + phh(city="Oslo", _unknown=[1]),
        phh(
            min_bet=10.0, starting_stacks=[100.0, 100], actions=[*DEAL, "p2 cbr 100.0", *ALL_IN[1:]]
        ),
        phh(actions=["# dealt", *DEAL, "", "p2  cbr 100 # shove", *ALL_IN[1:], "p1 sm -"]),
        phh(actions=["d dh p1 ????", DEAL[1], *ALL_IN, "p1 sm AdAc", "p2 sm"]),
        phh(actions=["d dh p1 Ac??", DEAL[1], *ALL_IN[:2], "p1 sm ??Ad", *ALL_IN[2:]]),
    ],
)
def test_a_hand_reads_the_same_however_it_was_saved(saved):
    assert stacks(saved) == [200, 0]


def test_dollars_and_cents_are_played_in_cents_and_told_in_dollars():
    text = phh(
        blinds_or_straddles=[0.05, 0.1],
        min_bet=0.1,
        starting_stacks=[1.15, 2],
        actions=[*DEAL, "p2 cbr 2", *ALL_IN[1:]],
        _rake_percent=2.5,
    )
    assert stacks(text) == [2.25, 0.85]


def test_cents_in_the_results_show_that_round_stakes_are_dollars():
    assert stacks(phh(_rake_percent=1.25)) == [198, 0]
    assert stacks(phh(_rake_percent=1.25, finishing_stacks=[197.5, 0])) == [197.5, 0]


def test_saved_files_can_be_joined():
    joined = b"".join(f"[{name}]\r\n{phh()}".encode("utf-8-sig") for name in "12")
    assert list(split_hands(joined)) == ["1", "2"]


def test_a_hand_that_stays_unknown_loses():
    assert stacks(phh(actions=["d dh p1 ????", DEAL[1], *ALL_IN])) == [0, 200]


def test_a_muck_does_not_give_up_a_known_hand():
    assert stacks(phh(actions=[*DEAL, *ALL_IN, "p1 sm"])) == [200, 0]


@pytest.mark.parametrize(
    ("actions", "number", "reason"),
    [
        ([*DEAL, "p1 f"], 3, "p1 acts out of turn: it is p2's turn"),
        ([DEAL[0], "p2 f"], 2, "p2 has not been dealt cards"),
        ([*DEAL, DEAL[0]], 3, "p1 already has cards"),
        ([DEAL[0], "d dh p2 AcKd"], 2, "Ac is dealt twice"),
        (["d dh p1 AcAc"], 1, "Ac is dealt twice"),
        (["d dh p1 Ac"], 1, "dealt 2 cards, not 1"),
        (["d dh p1 10cAd"], 1, "'10' is not a card"),
        (["d dh p3 AcAd"], 1, "this hand has p1 to p2"),
        ([*DEAL, "d db 2s7h9s"], 3, "no board cards are due: it is p2's turn"),
        ([*DEAL, *ALL_IN[:2], "d db 2s7h"], 5, "the flop is three cards, not 2"),
        ([*DEAL, *ALL_IN[:2], "d db 2s7hAd"], 5, "Ad is dealt twice"),
        ([*DEAL, *ALL_IN[:2], "p1 cc"], 5, "the flop comes next"),
        ([*DEAL, "p2 f", "p1 cc"], 4, "the hand is over"),
        ([*DEAL, *ALL_IN, "d db 4h"], 8, "the hand is over"),
        ([*DEAL, *ALL_IN, "p1 sm AhAs"], 8, "not the cards that this player was dealt"),
        (["d dh p1 ????", DEAL[1], *ALL_IN, "p1 sm JdJc"], 8, "Jd is dealt twice"),
        ([*DEAL, "p2 cbr 15"], 3, "p2 may call 5, raise to between 20 and 100, or fold"),
        ([*DEAL, "p2 cbr lots"], 3, "'lots' is not an amount"),
        ([*DEAL, "p2 cbr 20.001"], 3, "more than two decimal places"),
        ([*DEAL, "p2 pb"], 3, "'p2 pb' is not an action"),
    ],
)
def test_a_wrong_action_is_refused_by_its_number(actions, number, reason):
    with pytest.raises(Refusal, match=reason) as refusal:
        replayed(phh(actions=actions))
    assert refusal.value.number == number


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (phh(actions=[*DEAL, *ALL_IN[:-1]]), "unfinished: the river comes next"),
        (phh(actions=[]), "unfinished"),
        (phh(actions=["d dh p1 ????", "d dh p2 ????", *ALL_IN]), "none of its hands is known"),
        (phh(actions=[*DEAL, *ALL_IN[:-1], "d db ??"]), "needs a known board"),
        (phh(antes=[10, 0]), "must be the same for every player"),
        (phh(antes=[0]), "antes has 1 entries for 2 players"),
        (phh(variant="F7S"), "variant 'F7S' is not one of NT"),
        (phh(min_bet=None), "min_bet is missing"),
        (phh(min_bet="10"), "min_bet must be a number"),
        (phh(min_bet=0), "min_bet must be more than 0"),
        (phh(blinds_or_straddles=[10, 5]), "small blind before the big blind"),
        (phh(starting_stacks=[100, 0]), "more than 0"),
        (phh(starting_stacks=[100]), "2 to 10 players"),
        (phh().replace("[100, 100]", "[inf, 100]"), "too large, or not known"),
        (phh().replace("[100, 100]", "[nan, 100]"), "too large, or not known"),
        (phh().replace("[100, 100]", "[1e300, 100]"), "too large, or not known"),
        (phh().replace("[100, 100]", "[1e999999, 100]"), "number overflowed.*line 5"),
        # The nearest float ends in .02.
        (phh().replace("[100, 100]", "[100000000000000.01, 100]"), "too large, or not known"),
        (phh(_rake_percent=101), "from 0 to 100"),
        (phh(actions=[1]), "text in quotes"),
        (phh() + "[2]\n" + phh(), "needs a name in brackets"),
        ("", "no hand"),
        ("PokerStars Hand #1", "PokerStars text.*not PHH"),
        (f"[1]\n{phh()}[7] # bad\nmin_bet = $1\n[8]\n{phh()}", "hand 7 is not PHH.*line 9"),
        (f"[1]\n{phh()}[7]\nactions = [", "hand 7 is not PHH.*unclosed array.*line 9"),
        (f"[1]\n{phh()}[1]\n{phh()}", "hand 1 is not PHH.*duplicate key.*line 8"),
        ("a = " + "[" * 5000, "nested more than 32"),
        (b"\n# caf\xe9", "line 2 is not UTF-8"),
    ],
)
def test_a_wrong_hand_or_file_is_refused_with_the_cause(text, reason):
    with pytest.raises(Refusal, match=reason):
        replayed(text)


def test_cents_are_exact_up_to_the_largest_amount():
    hand = replayed(phh(starting_stacks=[9_999_999_999_999.99, 100.29], actions=[*DEAL, "p2 f"]))
    assert hand.written.stacks == (999_999_999_999_999, 100_29)


def test_a_file_of_many_pieces_reads_as_one(monkeypatch):
    monkeypatch.setattr(phh_file, "LONGEST_HAND", 600)
    text = "".join(f"['No. {n}'] # note\n{phh(min_bet=n)}" for n in range(1, 21))
    hands = split_hands(text.encode())
    assert [(name, hands[name]["min_bet"]) for name in hands] == [
        (f"No. {n}", n) for n in range(1, 21)
    ]
    for more, reason in (
        (f"['No. 1']\n{phh()}", "'No. 1' is given twice"),
        ("[last]\nmin_bet = $1", "hand last is not PHH.*line 142"),
        ("[last]\n" + "#" * 600, "hand at line 141 is too long: the limit is 600"),
    ):
        with pytest.raises(Refusal, match=reason):
            split_hands((text + more).encode())


VALUES = st.recursive(
    st.integers(-20, 200) | st.floats(allow_nan=False) | st.booleans() | st.text(max_size=4),
    lambda inner: st.lists(inner, max_size=3),
    max_leaves=4,
)
WORDS = "d dh db p1 p2 p3 f cc cbr sm - 20 100 0.5 AcAd ???? 2s7h9s 3h #".split()  # noqa: SIM905
ACTIONS = st.sampled_from(ALL_IN) | st.lists(st.sampled_from(WORDS), max_size=4).map(" ".join)


@settings(max_examples=sized(400, quick=25))
@given(
    st.dictionaries(st.sampled_from([*HAND, "players", "_rake_percent"]), VALUES, max_size=1),
    st.lists(ACTIONS, max_size=2),
    st.integers(0, 7),
)
def test_any_file_is_played_or_refused(changes, extra, place):
    actions = HAND["actions"][:place] + extra + HAND["actions"][place:]
    with suppress(Refusal):
        done = replayed(phh(**{"actions": actions} | changes))
        assert sum(done.outcome.stacks.values()) + done.outcome.rake == sum(done.written.stacks)
        assert list(tell(done.hand, done.outcome, done.written.name, done.written.unit.text))
