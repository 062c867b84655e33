"""Who pays the antes of pasted levels."""

import pytest

from poker.text.refusal import Refusal
from poker.web.tournaments.pasted.sheet import read_sheet
from tests.web.client import words
from tests.web.staff.desk import Desk
from tests.web.tournaments.forms import NEW, Filled, create, reading

UNDER_ANTE = "Level\tSB\tBB\tAnte\tTime\n1\t100\t200\t200\t15 min\n2\t200\t400\t400\t15 min"


def antes(text, chosen=None):
    levels, big_blind_ante, _ = reading(text, big_blind_ante=chosen)
    return [level.ante for level in levels], big_blind_ante


@pytest.mark.parametrize(
    "title",
    [
        *("BB Ante", "BBA", "Big blind ante", "Big-Blind Ante", "B.B. Ante", "BB-ante"),
        *("Ante (BB)", "Ante (button)", "Table ante", "BB Ante (chips)"),
    ],
)
@pytest.mark.parametrize("gap", ["\t", ",", " | ", " "])
def test_a_heading_names_a_big_blind_ante_however_small(title, gap):
    rows = [("Level", "SB", "BB", title), ("1", "100", "200", "0"), ("2", "200", "400", "50")]
    assert antes("\n".join(map(gap.join, rows))) == ([0, 50], True)


@pytest.mark.parametrize(
    ("text", "sizes"),
    [
        (UNDER_ANTE, [200, 400]),
        ("100/200/200\n200/400/400", [200, 400]),
        ("100/200\n200/400 ante 200", [0, 200]),
        ("100/200 BBA 50\n200/400 (100 BB ante)", [50, 100]),
        ("100/200 no BB ante\n200/400 with a big blind ante", [0, 400]),
        ("100/200 + BBA, 15 min\n200/400/100 (BBA)", [200, 100]),
        ("Played with a big blind ante\n100/200/50", [50]),
        ("BB ante: yes\n100/200", [200]),
        ("100/200\n200/400\nBig blind ante", [200, 400]),
        ("BB ante from level 2\n100/200\n200/400\n300/600/500", [0, 400, 500]),
        ("Big blind ante\n100/200\n200/400/400", [0, 400]),
        ("Level\tBlinds / BB Ante\n1\t100/200/50", [50]),
        ("Level\tBlinds (BB ante)\n1\t100/200 (50)", [50]),
    ],
)
def test_words_and_sizes_show_a_big_blind_ante(text, sizes):
    assert (antes(text), read_sheet(text).unread) == ((sizes, True), [])


@pytest.mark.parametrize(
    ("text", "size"),
    [
        ("100/200 ante 25", 25),
        ("100/200 ante 200 each", 200),
        ("SB\tBB\tAnte (per player)\n100\t200\t100", 100),
        ("Small blind Big blind Ante\n100 200 25", 25),
        ("No big blind ante\n100/200/25", 25),
        ("BB ante: no\n100/200/25", 25),
        ("Bubba's game\n100/200/25", 25),
    ],
)
def test_other_antes_are_everyones(text, size):
    assert antes(text) == ([size], False)


def test_words_that_are_not_understood_make_no_ante_and_are_shown():
    text = "100/200\n200/400\nBB ante in the late stages"
    assert (antes(text), read_sheet(text).unread) == (([0, 0], None), [text[16:].lower()])


def test_antes_of_both_kinds_need_a_choice():
    text = "25/50\n50/100 ante 10\n100/200 ante 200"
    with pytest.raises(Refusal, match=r"Level 3 seems to have a big-blind ante, and level 2 an"):
        reading(text)
    assert antes(text, chosen=True) == ([0, 10, 200], True)
    assert antes(text, chosen=False) == ([0, 10, 200], False)


def test_for_everyone_to_pay_a_named_big_blind_ante_is_divided():
    assert antes("1/2 BBA 2\n50/100 ante 10\n100/200 BB ante 200", False) == ([1, 10, 25], False)


@pytest.mark.parametrize(
    ("typed", "ante", "is_for_the_table", "said"),
    [
        ({}, 80, True, "The big blind alone pays each level’s ante"),
        ({"levels": UNDER_ANTE}, 400, True, "Antes this large are read as big-blind antes"),
        ({"levels": "50/100 ante 10"}, 10, False, "Every player pays each level’s ante in full"),
        ({"big_blind_ante": "n"}, 9, False, "divided by the 9 at a full table"),
    ],
)
def test_the_form_says_how_it_read_the_antes(site, typed, ante, is_for_the_table, said):
    client, typed = Desk(site).client, typed | {"late_levels": ""}
    asked = Filled(client.get(NEW)).values | typed | {"step": "outlook"}
    assert said in words(client.post(NEW, data=asked, headers={"HX-Request": "true"}))
    structure = create(site, client, **typed).tournament.structure
    assert (structure.levels[:4][-1].ante, structure.big_blind_ante) == (ante, is_for_the_table)
