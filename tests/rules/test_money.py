from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from poker.rules.units import DOLLARS
from poker.text.refusal import Refusal

TYPED = {
    "5": 500,
    "$5.00": 500,
    " 0.5": 50,
    ".50": 50,
    "0,50": 50,
    "1,000.50": 1000_50,
    "50¢": 50,
    "50c": 50,
    "50 Cents": 50,
    "150¢": 150,
    "5.": 500,
    ",5": 50,
    "1,5": 150,
    "12,50": 12_50,
    "$ 5": 500,
    "5$": 500,
    "007": 700,
    "0.500": 50,
    "0,500": 50,
    "1,000": 1000_00,
    "1.000,50": 1000_50,
    "1.000.000": 1_000_000_00,
    "1\N{NARROW NO-BREAK SPACE}000,50": 1000_50,
    "1’000.50": 1000_50,
    "\N{FULLWIDTH DIGIT FIVE}": 500,
    "0": 0,
    "2k": 2000_00,
    "$1.5K": 1500_00,
}


@pytest.mark.parametrize(("typed", "cents"), TYPED.items())
def test_amounts_are_read_as_people_type_them(typed, cents):
    assert DOLLARS.parse(typed) == cents


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("1.000", "ambiguous: it could be 1000 or 1"),
        ("2.505", "ambiguous: it could be 2505 or 2.505"),
        ("0.505", "fraction of a cent"),
        ("0,505", "fraction of a cent"),
        ("1,000.505", "fraction of a cent"),
        ("0.5¢", "fraction of a cent"),
        ("$50¢", "dollars or cents"),
        ("-5", "negative"),
        ("9" * 5000, "too long"),
        ("", "Type an amount"),
        *[
            (typed, "not an amount")
            for typed in (".", "$", "five", "1e3", "nan", "1,00,0", "1.2.3", "5 5", "€5", "1_0")
        ],
        ("1,000,50", "not an amount"),
        ("5²", "not an amount"),
        ("①", "not an amount"),
    ],
)
def test_other_amounts_are_refused_with_the_reason(typed, reason):
    with pytest.raises(Refusal, match=reason):
        DOLLARS.parse(typed)


def test_amounts_are_written_for_people():
    assert list(map(DOLLARS.write, (5, 1000_00, -250))) == ["$0.05", "$1,000.00", "−$2.50"]
    assert list(map(DOLLARS.short, (5, 400, 250))) == ["5¢", "$4", "$2.50"]


@given(st.integers(0, 10**12))
def test_whatever_the_site_writes_it_reads_back(cents):
    assert DOLLARS.parse(DOLLARS.write(cents)) == DOLLARS.parse(DOLLARS.short(cents)) == cents


@given(st.text() | st.text("0123456789.,$¢c -'"))
def test_any_text_is_whole_cents_or_a_refusal(typed):
    with suppress(Refusal):
        cents = DOLLARS.parse(typed)
        assert type(cents) is int
        assert cents >= 0
