"""Level and payout tables as poker sites, spreadsheets and chats lay them out."""

from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from poker.text.refusal import Refusal
from poker.web.tournaments.form_payouts import read_payouts
from poker.web.tournaments.pasted.sheet import read_sheet
from tests.sizes import sized
from tests.web.client import words
from tests.web.staff.desk import Desk
from tests.web.tournaments.forms import NEW, Filled, create, reading

PLAIN = (25, 50, 0, 10), (50, 100, 0, 10)
TIMED = (25, 50, 0, 20), (50, 100, 0, 20)
FULL = (25, 50, 0, 20), (50, 100, 10, 20)
SHEET = """Friday Deepstack 2030
Level | Blinds | Length
:-- | --- | --:
1 | 25-50 | 20:00
2 | 50-100 | 20:00
| 15-minute break, colour up 25s |
3 | 100-200 | 20:00
4 | 200-400 | 20:00
BREAK (15 min)
End of late registration
5 | 300-600 | 20:00"""

LEVELS = {
    PLAIN: [
        *("25-50\n50-100", "25 – 50\n50 — 100", "$25/$50\n$50/$100", "T25/T50\nT50/T100"),
        *("25/50, 50/100", "25-50 → 50-100", "25/50 50/100", "Blinds: 25/50; 50/100"),
        *("- 25/50\n- 50/100", "• 25/50\n• 50/100 🔥", "1) 25-50\n2) 50-100"),
        *("L1 25/50\nL2 50/100", "#1 25/50\n#2 50/100", "1 - 25/50\n2 - 50/100"),
        *(
            "```\n25/50\n50/100\n```",
            "\uff12\uff15\uff0f\uff15\uff10\n50/100",
            "25/50 no ante\n50/100 (rebuys end)",
        ),
        "**Round 1:** blinds 25/50\n**Round 2:** blinds 50/100",
        "SB 25, BB 50\nSmall blind: 50 Big blind: 100",
        "Tonight’s blinds, starting stack 5,000\n\n25/50\n50/100 colour up 25s\nand so on",
        "Level\tBlinds\tNotes\n1\t25/50\t\n2\t50/100\tswap small chips",
        "Level Blinds Notes\n1 25/50\n2 50/100 remove the 25s",
        "| Level | SB/BB |\n|---|---|\n| 1 | 25 / 50 |\n| 2 | 50 / 100 |",
        "sep=;\nLevel #;Small Blind ($);Big Blind ($);Dealer\n1;25;50;Ada\n2;50;100;Bob",
        "\tLvl.\tS.B.\tB.B.\n\t1\t25\t50\n\t\t\t\n\t2\t50\t100",
        "Level\tBlinds\n1\t25 - 50\nLevel\tBlinds\n2\t50 - 100",
        "[05/01/2030, 19:02] Bob: we start at 25/50\n[05/01/2030, 19:03] Bob: then 50/100",
        "Poker night 2030-01-15\n25/50\n50/100\nPayouts 60/40",
        "Level\tBlinds\t\tAnte\n1\t25\t50\t0\n2\t50\t100\t0",
        "Blinds\tLimits\n25/50\t50/100\n50/100\t100/200",
    ],
    TIMED: [
        "Level 1 - 25/50 - 20 min\nLevel 2 - 50/100 - 20 min",
        *("25-50 (20 minutes)\n50-100 (20 minutes)", "25/50 for 20'\n50/100 @ 20 mins"),
        *("20 min: 25/50\n20 min: 50/100", "20-minute levels\n25/50\n50/100"),
        *("Blinds go 25/50, 50/100, every 20 min", "25/50, 50/100, 20 min"),
        "Blinds\tDuration\n25/50\t0:20\n50/100\t00:20:00",
        "Time\tBlinds\n7:50 PM\t25/50\n8:10 PM\t50/100",
        "Time Blinds\n23:50 25/50\n0:10 50/100",
        "Level,Start,Minutes,Small,Big\n1,19:00,20,25,50\n2,19:20,20,50,100",
        "Level\tBlinds\tTime\tElapsed\n1\t25/50\t20\t0:20\n2\t50/100\t20\t0:40\nTotal\t\t40",
        "Stufe;Small Blind;Big Blind;Dauer\n1;25;50;20 Min.\n2;50;100;20 Min.",
    ],
    FULL: [
        "Level Small Blind Big Blind Ante Level Length\n1 25 50 - 20 min\n2 50 100 10 20 min",
        "Level\tBlinds\tMinutes\n1\t25/50\t20\n2\t50/100/10\t20",
        "Level\tBlinds / Ante\tMinutes\n1\t25/50\t20\n2\t50/100 (10)\t20",
        "Level\tBlinds\tAnte\tMin\nLevel 1\t25-50\tn/a\t20\nLevel 2\t50-100\t10\t20",
        *("25/50 20m\n50/100 +10 20m", "25-50, 20 min\n50-100-10, 20 min"),
        "1 25 50 - 20m\n2 50 100 10 20m",
        "Blinds: 25-50, Ante: none, Time: 20\nBlinds: 50-100, Ante: 10, Time: 20",
    ],
    ((500_000, 1_000_000, 0, 10), (1_000_000, 2_500_000, 0, 10)): [
        *("500K/1M\n1M-2.5M", "SB\tBB\n500k\t1M\n1M\t2.5M"),
    ],
    ((500_000, 1_000_000, 0, 20),): ["500K/1M 20m"],
    ((25, 50, 0, 60), (50, 100, 0, 90)): [
        *("25/50 1 hour\n50/100 1h30", "Blinds\tLength\n25/50\t1 hr\n50/100\t1.5 hours"),
    ],
}


@pytest.mark.parametrize(("text", "levels"), [(x, key) for key in LEVELS for x in LEVELS[key]])
def test_levels_are_read_as_published(text, levels):
    assert reading(text).levels == levels


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("Blinds\tTime\n25/50\t15\n50/100\t30\n100/200\t45", "rises like a clock.* Minutes"),
        ("Blinds\tLength\n25/50\t1:00", "“1:00” could be"),
        ("Level\tBlinds\n1\t20-Oct", "date"),
        ("25/50 50/100\n50/100 100/200", "Line 1: it has two pairs"),
        ("25/50 - 5\n50/100 - 10", "could be"),
        ("15 25/50\n15 50/100", "Line 1"),
        ("5O/100\n100/200", "Line 1"),
        ("25/50\nLevel 2: 100", "Line 2"),
        ("Levels 1-3: 25/50", "Line 1"),
        ("25/50 20 sec", "Line 1"),
        ("25/50 10 hands", "Line 1"),
        ("Blinds\tBring-in\n25/50\t10", "“bring-in” is not understood"),
        ("Small\tBig\t\n25\t50\t10", "no heading"),
        ("25/50\nBreak\n50/100\n100/200\n200/400", "Line 2 is a break.* every"),
        ("25/50\nBreak 5 min\n50/100\nBreak 60 min\n100/200", "Line 2 is a break"),
        ("7:00 25/50\n7:20 50/100", "“7:00” could be .* headings"),
        ("our usual", "no level"),
        ("25/50 7,5 min", "“7,5” could be one number or two"),
        ("1M/2M 2M", "“2m” could be minutes or millions"),
        ("500k/1m (1m)", "“1m” could be minutes or millions"),
        ("Blinds\tLength (in hours)\n25/50\t1", "is not understood"),
        ("Blinds\tLength (in seconds)\n25/50\t90", "is not understood"),
        ("Blinds\tDuration (rounds)\n25/50\t2", "is not understood"),
        ("1 50\n2 100\n3 200", "Line 1 needs a small and a big blind"),
        ("25/50\n50/100 then 10 min break\n75/150", "Line 2: .* break on a line of its own"),
        ("25/50\n50/100, break: 10 min\n75/150", "Line 2: .* break on a line of its own"),
        ("Blinds\tTime\n25/50\t10:00\n50/100\t12:00\n75/150\t13:00", "rises like a clock"),
        ("Blinds\tTime\n25/50\t0:15\n50/100\t0:20\n75/150\t0:30", "rises like a clock"),
    ],
)
def test_levels_in_doubt_are_refused_with_the_cause(text, complaint):
    with pytest.raises(Refusal, match=complaint):
        reading(text)


@pytest.mark.parametrize(
    "said",
    [
        *("15 min break every 4 levels", "Breaks: 15 minutes every 2 hours", "6-8 players"),
        *("Registration closes after 6 levels (2 hours)", "Re-entry for 4 levels or 60 minutes"),
        *("Shot clock: 1 min every hand", "First two levels 30 min, then 15 min"),
        *("30 min levels, then 15 min", "Break after 2 rounds: 5 min", "Break every 60 min"),
    ],
)
def test_words_about_something_else_set_no_level_and_are_shown_as_not_read(said):
    text = f"{said}\n25/50\n50/100"
    assert (reading(text).levels, read_sheet(text).unread) == (PLAIN, [said.lower()])


@pytest.mark.parametrize(
    "said",
    [
        *("5 min breaks, 20 min levels", "Blinds go up every 20 minutes", "Level length: 20 min"),
        *("All levels are 20 minutes", "Each level lasts 20 min", "20 minutes per level"),
        *("5,000 chips and 20-minute blind levels", "Stack: 5,000. Rounds: 20 min"),
    ],
)
def test_words_that_give_every_levels_length_are_read(said):
    assert reading(f"{said}\n25/50\n50/100").levels == TIMED


def test_a_length_given_between_levels_is_not_that_of_them_all():
    sheet = read_sheet("25/50\nThen 5 min levels\n50/100")
    assert (sheet.minutes, sheet.unread) == (None, ["then 5 min levels"])


def test_a_sheets_breaks_are_taken_and_whatever_is_not_read_is_said(site):
    desk = Desk(site)
    structure = create(site, desk.client, levels=SHEET).tournament.structure
    assert (len(structure.levels), structure.levels[-1]) == (5, (300, 600, 0, 20))
    assert (structure.break_every, structure.break_minutes) == (2, 15)
    typed = Filled(desk.get(NEW)).values | {"levels": SHEET, "step": "outlook"}
    said = words(desk.client.post(NEW, data=typed, headers={"HX-Request": "true"}))
    assert "15 min after every 2 levels" in said
    assert "Not read: “ friday deepstack 2030 ”, “ end of late registration ”" in said


@pytest.mark.parametrize(
    "text",
    [
        *("50-30-20", "50% – 30% – 20%", "50:30:20", "50 + 30 + 20", "Top 3 paid: 50/30/20"),
        *(
            "1. 50%= $50\n2. 30%= $30\n3. 20%= $20",
            "1st $500 (50%)\n2nd $300 (30%)\n3rd $200 (20%)",
        ),
        *("1st - 50%\n2nd - 30%\n3rd - 20%", "1-50%\n2-30%\n3-20%", "1 - 50\n2 - 30\n3 - 20"),
        *("🥇 50%\n🥈 30%\n🥉 20%", "#1: 50%\n#2: 30%\n#3: 20%", "• 50%\n• 30%\n• 20%"),
        "First place gets 50 percent, second 30 percent and third 20 percent.",
        "50% to 1st, 30% to 2nd, 20% to 3rd",
        *("50% ($50), 30% ($30), 20% ($20)", "1) 50%, 2) 30%, 3) 20%", "50/30/20 split"),
        "Winner 50%, runner-up 30%, third 20%",
        "1st=50% 2nd=30% 3rd=20%",
        "Payouts for 18 players\nPlace\tPrize\tShare\n1\t1,000\t50%\n2\t600\t30%\n3\t400\t20%",
        "Place\tAmount\t%\n1\t100\t50\n2\t60\t30\n3\t40\t20\nTotal\t200\t100",
        'Place,Percent,Amount\n1,50,"1,000"\n2,30,600\n3,20,400',
        "| Place | Payout |\n|---|---|\n| **1st** | 50% |\n| 2nd | 30% |\n| 3rd | 20% |",
        "1st\t2nd\t3rd\n50%\t30%\t20%",
        "Place 1: 50% (250 €)\nPlace 2: 30% (150 €)\nPlace 3: 20% (100 €)",
    ],
)
def test_payouts_are_read_as_published(text):
    assert read_payouts(text) == (50_00, 30_00, 20_00)


def test_places_that_share_a_line_and_a_winner_who_takes_all():
    for text in "1st 60%\n2nd–3rd 20% each", "1st: 60%, 2nd & 3rd: 20%", "1 60%\n2 to 3 20%":
        assert read_payouts(text) == (60_00, 20_00, 20_00)
    assert read_payouts("Winner takes all") == read_payouts("1st 100%") == (100_00,)


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("1st $500\n2nd $300\n3rd $200", "amounts.* 50, 30, 20"),
        ("$50 $30 $20", "amounts"),
        (
            "Place\t2-9\t10-20\n1\t65%\t50%\n2\t35%\t30%\n3\t\t20%",
            "several percentages.* one column",
        ),
        ("Players\t1st\t2nd\n2-4\t100%\n5-9\t65%\t35%", "several percentages"),
        ("1st 70%\n2nd 30%\n3rd gets their buy-in back", "no percentage"),
        ("1st 70%\n2nd 30%\nbubble $20", "no percentage"),
        ("Place,Percent\n1,\n2,40", "“1” is not a place and its percentage"),
        ("2nd 40%\n1st 60%", "Place 1 should come next"),
        ("60%\n30%\nDealer tip 10%", "“dealer tip 10%” is not a place"),
    ],
)
def test_payouts_in_doubt_are_refused_with_the_cause(text, complaint):
    with pytest.raises(Refusal, match=complaint):
        read_payouts(text)


PIECES = [
    *[
        "0",
        "1",
        "2",
        "25",
        "50",
        "100",
        "1,000",
        "2k",
        "0.5",
        "15:00",
        "7:10",
        "/",
        "-",
        ",",
        ";",
        "|",
        ".",
        ":",
        "%",
        "(",
        ")",
        "+",
        "$",
        "'",
        '"',
        "'",
        "h",
        "m",
        "min",
        "pm",
        "1st",
    ],
    *[
        "level",
        "blinds",
        "sb",
        "bb",
        "ante",
        "time",
        "starts",
        "notes",
        "break",
        "place",
        "total",
        "share",
        "each",
    ],
    *(" ", " ", "\t", "\t", "\n", "\n", "25/50", "\0", "²"),
]


@settings(max_examples=sized(300, quick=25))
@given(st.lists(st.sampled_from(PIECES), max_size=40).map("".join))
def test_any_text_is_read_or_refused(text):
    with suppress(Refusal):
        reading(text)
    with suppress(Refusal):
        read_payouts(text)
