import pytest

from poker.history.holdings import parse_holdings
from poker.text.refusal import Refusal
from poker.text.words import words

# tests/web/hands/test_finding.py has what they find.


@pytest.mark.parametrize(
    "spellings",
    [
        ("AK", "ak", "A K", "KA", "A-K", "AK,"),
        ("AKs", "aks", "A K s", "KAs"),
        ("Ah Kd", "ahkd", "Ah, Kd", "A♥ K♦", "A♥️K♦️"),
        ("10 9", "T9", "109", "9 10"),
        ("QQ+", "QQ, KK, AA", "qq +"),
    ],
)
def test_spellings_of_one_holding(spellings):
    assert len({parse_holdings(each) for each in spellings}) == 1


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        *((each, "Type cards like") for each in ("aces", "1", "A1", "Ax+", ",", "JT98s", "AK%")),
        ("QQs", "pair cannot be suited"),
        ("Ah Ah", "same card twice"),
        ("AKQJT9", "at most 5 cards"),
        ("AKQJT9ds", "at most 5 cards"),
        ("AKs, AQs, AJs, ATs, A9s", "too many hands"),
        ("A" * 61, "too many hands"),
    ],
)
def test_what_cannot_be_read_is_explained(typed, message):
    with pytest.raises(Refusal) as refused:
        parse_holdings(typed)
    assert message in words(refused.value.message)
