"""Levels, payouts and times, as people type and paste them."""

from datetime import UTC, datetime

import pytest

from poker.text.refusal import Refusal
from poker.tournament.presets import PRESETS
from poker.web.tournaments.form_levels import write_levels
from poker.web.tournaments.form_payouts import read_payouts
from poker.web.tournaments.form_time import read_time
from tests.web.tournaments.forms import reading

PLAIN = (25, 50, 0, 10), (1000, 2000, 0, 10)
FULL = (25, 50, 0, 15), (1000, 2000, 200, 20)
NOW = datetime(2030, 1, 1, tzinfo=UTC)


@pytest.mark.parametrize(
    ("text", "levels"),
    [
        ("25/50\r\n\r\n1,000 / 2,000\r\n", PLAIN),
        ("25 50\n1k 2K", PLAIN),
        ("1\t25\t50\n2\t1 000\t2\xa0000", PLAIN),
        ("Level 1: 25/50\n2. 1.000/2.000", PLAIN),
        ("25/50, 15 min\n1000/2000 ante 200, 20 minutes", FULL),
        ("25/50 15m\n1,000/2,000 (200 ante) 20m", FULL),
        ("25/50/0 15 min\n1000/2000/200, 20 min", FULL),
        ("25\t50\t\t15\n1,000\t2,000\t200\t20", FULL),
        ('25,50,0,15\n"1,000","2,000",200,20', FULL),
        ("25, 50, 0, 15\n1000, 2000, 200, 20", FULL),
        ("1;25;50;-;15\n2;1.000;2.000;200;20", FULL),
        ("Level\tDuration (min)\tSB\tBB\tAnte\n1\t15\t25\t50\n2\t20\t1,000\t2,000\t200", FULL),
        ("Blinds,Minutes,Ante\n25/50,15,\n1000/2000,20 min,200", FULL),
        ("small blind big blind ante minutes\n25 50 0 15\n1000 2000 200 20", FULL),
        ("Big\tSmall\n50.00\t25.00\n2000\t1000", PLAIN),
        ("5 10 15\n10 20 15", ((5, 10, 0, 15), (10, 20, 0, 15))),
        ("1 2 0\n2 4 0", ((1, 2, 0, 10), (2, 4, 0, 10))),
        ("50/100/10\n1.5k/3k/300", ((50, 100, 10, 10), (1500, 3000, 300, 10))),
    ],
)
def test_levels_are_read_as_meant(text, levels):
    assert reading(text).levels == levels


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("25 50 15\n50 100 15", "Line 1 could be “small big ante” or “small big minutes”"),
        ("50 100 10 20\n100 200 25 20", "could be"),
        ("25/50\n1 000 2 000", "Line 2: “000”"),
        ("25/50\n\nBreak 10 min", "Line 3 is a break"),
        ("25/50\n-50/100", "Line 2"),
        ("0.25/0.50", "not a whole number"),
        ("25/50\n100", "Line 2"),
        ("50/100 10 ante 15", "Line 1"),
        ("25/50 15:00", "“15:00”"),
        ("SB\tBB\tStarts\n25\t50\t20", "“starts” is not understood"),
        ("sb bb ante min\n25 50 15", "3 numbers under 4 headings"),
        ("25/50 ante 5 ante 10", "Line 1"),
        ("25/50\n" * 62, "60 levels"),
    ],
)
def test_levels_in_doubt_are_refused(text, complaint):
    with pytest.raises(Refusal, match=complaint):
        reading(text)


def test_written_levels_read_back_whatever_the_usual_length():
    for preset in PRESETS.values():
        assert reading(write_levels(preset.levels, 8, True), 8).levels == preset.levels


@pytest.mark.parametrize(
    "text",
    [
        *("50 30 20", "50,30,20", "50%, 30%, 20%", "50/30/20", "50\t30\t20", "50%,30%,20%"),
        *("50\r\n30\r\n20\r\n", "Place\tShare\n1\t50,00 %\n2\t30,00 %\n3\t20,00 %"),
        *("0.5\n0.3\n0.2", "1st 50%, 2nd 30%, 3rd 20%", "1,50\n2,30\n3,20", "1. 50\n2. 30\n3. 20"),
    ],
)
def test_payouts_are_read_as_meant(text):
    assert read_payouts(text) == (50_00, 30_00, 20_00)


def test_payouts_take_decimals_and_ranges_and_refuse_the_rest():
    assert read_payouts("62,5 37,5") == read_payouts("62.5,37.5") == (62_50, 37_50)
    assert read_payouts("1 60\n2-3 20") == (60_00, 20_00, 20_00)
    assert read_payouts(" \n") == ()
    for text in "$50 $30 $20", "66.666 33.334", "1 50\n3 50", "half", "60 -20 60":
        with pytest.raises(Refusal):
            read_payouts(text)


def test_a_time_takes_the_offset_of_its_own_day():
    assert read_time("2030-01-05T20:00", "Europe/Berlin", NOW).hour == 19
    assert read_time("2030-07-05 20:00", "Europe/Berlin", NOW).hour == 18
    for typed, complaint in (
        ("2030-03-31T02:30", "skip 02:30"),
        ("2030-10-27T02:30", "comes twice"),
        ("2030-01-01T00:30", "has passed"),
        ("0001-01-01T00:00", "has passed"),
        ("9999-12-31T23:59", "within a year"),
        ("tomorrow", "Give a day"),
    ):
        with pytest.raises(Refusal, match=complaint):
            read_time(typed, "Europe/Berlin", NOW)
