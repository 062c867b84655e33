"""Amounts are typed as the reader's language writes them."""

from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from poker.rules.counting import Counting
from poker.rules.units import DOLLARS, PLAIN_CHIPS, Unit
from poker.text.refusal import Refusal
from poker.text.words import words
from poker.web.tournaments.form_payouts import read_payouts, write_payouts
from poker.web.tournaments.pasted.values import read_chips, read_length
from tests.rules.test_counting import read
from tests.rules.typed_amounts import BIG_BLIND, BY_LANGUAGE, LANGUAGES

ANY_LANGUAGE = st.sampled_from(list(LANGUAGES.values()))
UNITS = [PLAIN_CHIPS, *map(Unit, ("$", "€", "R$", "kr", "CHF", "K", "zł"))]


@pytest.mark.parametrize("row", BY_LANGUAGE, ids=lambda row: row[0])
def test_each_language_reads_its_own_marks(row):
    ways = (Counting(DOLLARS, BIG_BLIND, language=each) for each in LANGUAGES.values())
    assert (row[0], *(read(way, row[0]) for way in ways)) == row


@given(ANY_LANGUAGE, st.sampled_from(UNITS), st.integers(0, 10**12) | st.integers(0, 10**6))
def test_what_the_site_writes_reads_back_as_the_same_amount(language, unit, amount):
    plain = Counting(unit, BIG_BLIND, language=language)
    for text in (plain.write(amount), plain.short(amount), plain.typed(amount)):
        assert plain.parse(text) == amount
    assert plain.parse(unit.typed(amount)) == amount, "as a script sends it"
    in_blinds = plain._replace(in_blinds=True)
    assert in_blinds.parse(in_blinds.typed(amount), bounds=[amount]) == amount


@pytest.mark.parametrize(
    ("tag", "typed", "readings"),
    [
        ("en", "1.000", "1000 or 1."),
        ("en", "$1.250", "1250 or 1.25."),
        ("de", "1,250", "1250 or 1,25."),
        ("fr", "1.250 bb", "1250 or 1,25."),
        ("es", "1.250k", "1250000 or 1250."),
    ],
)
def test_what_could_mean_two_things_is_refused_with_both(tag, typed, readings):
    with pytest.raises(Refusal) as refused:
        Counting(DOLLARS, BIG_BLIND, language=LANGUAGES[tag]).parse(typed)
    assert f"it could be {readings}" in words(refused.value.message)


@given(ANY_LANGUAGE, st.sets(st.integers(1, 99_99), max_size=5))
def test_payouts_read_back_as_they_are_written(language, cuts):
    ends = [0, *sorted(cuts), 100_00]
    payouts = tuple(sorted((end - start for start, end in pairwise(ends)), reverse=True))
    assert read_payouts(write_payouts(payouts, language), DOLLARS, language) == payouts


def test_a_pasted_cell_may_have_a_decimal_comma():
    assert (read_chips("1,5m"), read_chips("2,5k"), read_length("1,5h")) == (1_500_000, 2500, 90)
