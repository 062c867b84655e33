import csv
import io
import random
from datetime import UTC, datetime, timedelta
from decimal import Decimal
from functools import partial
from pathlib import Path

import pytest

from poker.rules.units import DOLLARS, PLAIN_CHIPS, Unit
from poker.services.home_games import game_book
from poker.services.league.ledger_files.ledger_file import FileUnit
from poker.services.league.ledger_files.reading import MOST_BYTES, MOST_ROWS, read
from poker.table.seat import Person
from poker.text.refusal import Refusal

SAMPLES = Path(__file__).with_name("samples")
HEADINGS = "player_nickname,player_id,session_start_at,session_end_at,buy_in,buy_out,stack,net"
START = "2031-03-07T19:02:11.482Z"


def sample(name):
    return (SAMPLES / f"{name}.csv").read_bytes()


def nets(ledger, unit=FileUnit.CENTS):
    cents = 100 if unit is FileUnit.WHOLE else 1
    return {player.names[0]: player.net * cents for player in ledger.players()}


def refusal(data):
    with pytest.raises(Refusal) as caught:
        read(data)
    return str(caught.value)


def ledger(*rows, separator=";"):
    return "\n".join([HEADINGS.replace(",", separator), *rows]).encode()


def heads_up(buy_in="20", won="5", start=START, end=""):
    """Ada buys in and leaves with nothing; Bo buys in for `won` and has it all."""
    return ledger(
        f"Ada;a;{start};{end};{buy_in};;;-{buy_in}",
        f"Bo;b;{start};{end};{won};{won};{buy_in};{buy_in}",
    )


def test_sittings_under_two_names_are_one_player_and_midnight_splits_nothing():
    night = read(sample("cents"))
    assert night.players() == (
        ("uu81HdQe0s", ("Zoë 🐺",), 2625),
        ("k3Vx9aQ1mP", ("Ada", "ada (phone)"), 1125),
        ("Zr-7_tLw2c", ("Bo, Jr.",), -3750),
    )
    assert night.began_at == datetime(2031, 3, 7, 19, 2, 11, 482000, UTC)
    assert night.shown_unit is None
    started_at = datetime(2031, 3, 7, 20, 17, 2, 910000, UTC)
    assert night.sittings[1] == (
        3,
        "ada (phone)",
        "k3Vx9aQ1mP",
        started_at,
        None,
        4000,
        0,
        7125,
        3125,
    )


def test_someone_who_never_sat_is_in_the_night():
    assert nets(read(sample("escrow-column"))) == {"Ada": 1550, "Cy": 0, "Bo": -1550}


@pytest.mark.parametrize("stack", [2500, 2400])
def test_chips_in_escrow_count_once(stack):
    rows = f"Ada,a,{START},,2000,,{stack},500,100\nBo,b,{START},,2000,,1500,-500,0"
    night = read(f"{HEADINGS},nit_escrow\n{rows}".encode())
    assert (nets(night), night.sittings[0].stack) == ({"Ada": 500, "Bo": -500}, 2500)


def test_the_host_says_that_a_file_is_in_whole_units():
    night = read(sample("whole-units"))
    assert (night.shown_unit, nets(night, FileUnit.WHOLE)) == (None, {"Ada": -2800, "Zoe": 2800})


def test_fractions_show_that_a_file_is_not_in_cents():
    night = read(sample("saved-by-a-spreadsheet"))
    assert (night.shown_unit, nets(night, FileUnit.WHOLE)) == (
        FileUnit.WHOLE,
        {"Ada": 1250, "Zoë": -1250},
    )


def test_a_heading_can_show_that_it_is():
    assert read(sample("cents").replace(b",net", b",Net (cents)")).shown_unit is FileUnit.CENTS


@pytest.mark.parametrize(
    ("write", "unit"),
    [(game_book.csv_of, None), (partial(game_book.spreadsheet_of, unit=DOLLARS), FileUnit.WHOLE)],
)
def test_our_own_downloads_are_read_with_their_names_as_they_were(write, unit):
    at = datetime(2031, 3, 7, 19, 2, 11, tzinfo=UTC)
    taken = {"=SUM(A1)": 0, "-Bo-": 300000, "a;@b": 100000, '\'Tis, "I"': 0}
    rows = [
        game_book.Row(Person(id, name), 1, at, None, 100000, amount)
        for id, (name, amount) in enumerate(taken.items(), 1)
    ]
    night = read(write(rows).encode())
    assert (night.shown_unit, night.began_at) == (unit, at)
    assert nets(night, unit or FileUnit.CENTS) == {
        name: out - 100000 for name, out in taken.items()
    }


def saved_again(chance):
    """The first sample, as some spreadsheet and its user might leave it."""
    headings, *rows = csv.reader(io.StringIO(sample("cents").decode()))
    is_whole = chance.random() < 0.5
    group, point = chance.choice([("", "."), (",", "."), (".", ","), ("\u202f", ","), ("'", ".")])
    times = chance.choice(
        ["%d.%m.%Y %H:%M", "%m/%d/%y %I:%M %p", "%d/%m/%Y %H:%M:%S", "%d-%b-%y %H:%M"]
    )
    for row in rows:
        row[2:4] = (each and datetime.fromisoformat(each).strftime(times) for each in row[2:4])
        amounts = (f"{Decimal(each or 0) / (100 if is_whole else 1):,.2f}" for each in row[4:])
        row[4:] = (each.translate({ord(","): group, ord("."): point}) for each in amounts)
    spell = chance.choice([str.upper, str.title, lambda heading: f" {heading.replace('_', ' ')} "])
    chance.shuffle(rows)
    table = [[*map(spell, headings), "Paid?"], *([*row, "yes; cash"] for row in rows)]
    table += chance.choice([[], [["Total", "", "", "", "130", "", "", "0", ""]]])
    order = chance.sample(range(9), 9)
    table = [[row[place] for place in order] for row in table]
    table.insert(chance.randrange(len(table)), [""] * 9)
    above = chance.choice([[], [["Friday, at Ada's; net results"], []]])
    text = io.StringIO()
    separator, line_end = chance.choice(",;\t|"), chance.choice(["\n", "\r\n", "\r"])
    csv.writer(text, delimiter=separator, lineterminator=line_end).writerows(above + table)
    return text.getvalue().encode(chance.choice(["utf-8", "utf-8-sig", "utf-16"]))


def test_a_file_saved_again_is_the_same_night():
    original = read(sample("cents"))
    for seed in range(200):
        night = read(saved_again(random.Random(seed)))
        assert nets(night, night.shown_unit) == nets(original), seed
        assert [x[:2] for x in night.players()] == [x[:2] for x in original.players()], seed
        assert night.figures == original.figures, seed
        assert f"{night.began_at:%F %R}" == "2031-03-07 19:02", seed


def test_another_result_has_other_figures():
    assert read(heads_up()).figures != read(heads_up(buy_in="21")).figures


def test_ids_that_a_spreadsheet_spoiled_do_not_make_two_players_one():
    rows = f"Ada;#NAME?;{START};;5;;;-5", f"Bo;#NAME?;{START};;5;15;;10", f"ADA;;{START};;5;;;-5"
    assert read(ledger(*rows)).players() == (("", ("Bo",), 10), ("", ("Ada", "ADA"), -10))


@pytest.mark.parametrize(
    ("amount", "beside", "meant"),
    [
        ("1.234", "12,50", "1234"),
        ("1,234", "12.50", "1234"),
        ("1.230", "12.50", "1.23"),
        ("1,23,456", "5", "123456"),
        ("1 234,5", "0.5", "1234.5"),
        ("$12.50", "5", "12.5"),
        ("12,50 €", "5", "12.5"),
        ("2.000E+03", "5", "2000"),
        ("12.499999999999998", "5", "12.5"),
    ],
)
def test_amounts(amount, beside, meant):
    assert read(heads_up(amount, beside)).sittings[0].buy_in == Decimal(meant)


@pytest.mark.parametrize("loss", ["−20", "(20.00)", "20-", "-$20", "$ (20)", "'-20"])
def test_losses(loss):
    assert nets(read(heads_up().replace(b"-20", loss.encode())))["Ada"] == -20


def test_a_mark_is_for_thousands_if_only_that_adds_up_or_commas_separate_the_cells():
    adding_up = ledger(f"Ada;a;{START};;1.500;500;;-1.000", f"Bo;b;{START};;500;1.500;;1.000")
    quoted = f'Ada,a,{START},,"1,000",,,"-1,000"', f'Bo,b,{START},,"1,000","2,000",,"1,000"'
    for data in (adding_up, ledger(*quoted, separator=",")):
        assert nets(read(data)) == {"Ada": -1000, "Bo": 1000}


@pytest.mark.parametrize(
    ("start", "end"),
    [
        ("2031-02-01T20:30:00+01:00", ""),
        ("2031/02/01 14:30 -0500", ""),
        ("01.02.2031 19:30", ""),
        ("01/02/2031 19:30", "02/02/2031 00:30"),
        ("2/1/31 7:30 PM", "2/2/31 12:30 AM"),
        ("01/02/2031 19:30", "13/02/2031 19:30"),
        ("01/02/2031 19:30", "2031-02-01 23:00"),
        ("Saturday, February 1st, 2031 at 7:30 pm", ""),
        ("47880,8125", ""),
    ],
)
def test_times(start, end):
    assert read(heads_up(start=start, end=end)).began_at == datetime(2031, 2, 1, 19, 30, tzinfo=UTC)


REFUSED = {
    "nets in rows 2 to 3 sum to −500, not to zero. If they are cents, that is −5.00.": sample(
        "does-not-balance"
    ),
    "sum to −0.50, not to zero. Look": ledger(f"Ada;a;{START};;1;0,5;;-0,5"),
    "the game’s log, not its ledger": sample("a-log-not-a-ledger"),
    "workbook or a zip, and a CSV file is wanted": b"PK\x03\x04" + bytes(MOST_BYTES),
    "Row 1 is not UTF-8 text, and a ledger in CSV is wanted": b"\x89PNG\r\n\x1a\n",
    "Row 5 is not UTF-8": sample("cents").decode().encode("cp1252", "ignore"),
    "does not look like a ledger": b"%PDF-1.7\n\0\0\0",
    "A CSV file is wanted, with a row of headings": b"[" + b"1," * 90_000,
    "is empty": b"\xef\xbb\xbf\r\n",
    "over 200 KB": sample("cents").ljust(MOST_BYTES + 1),
    "more than 1,000 rows": ledger(*[f"Ada;a;{START};;1;1;;0"] * (MOST_ROWS + 1)),
    "headings but no players": ledger(),
    "Row 1 has no heading stack": heads_up().replace(b"stack", b"chips"),
    "Row 1 has two headings for net": heads_up().replace(b"player_id", b"NET"),
    "Row 4 repeats the headings": heads_up() + b"\n" + heads_up(),
    "Row 2 has more cells": heads_up().replace(b"Ada", b"Ada;Jr."),
    "Row 2 opens a quotation mark": ledger('"Ada' + "a" * 150_000),
    "Row 2 has amounts but no player’s name": heads_up().replace(b"Ada", b""),
    "over 200 characters": heads_up().replace(b"Ada", b"a" * 201),
    "Row 2 has “NaN” where an amount belongs": heads_up("NaN"),
    "Row 2 has “1.234”, whose mark could be": heads_up("1.234"),
    "Row 2 has “1,234”, whose mark could be": heads_up("1,234"),
    "Row 2 has “0.125”, which has more than two decimals": heads_up("0.125"),
    "Row 2 has “1e99”, and an amount can be at most": heads_up("1e99"),
    "Row 3 has a buy_in below zero": heads_up(won="-5"),
    "Row 4 has a net of −25, but its cash-out and stack less its buy-in come to −20": b"Friday\n\n"
    + heads_up().replace(b"-20", b"-25"),
    "Row 2 has “01/02/2031 19:00”, which could be 2 January 2031 or 1 February 2031": heads_up(
        start="01/02/2031 19:00"
    ),
    "Row 2 has “02/13/2031”, with its day, month and year in another order": heads_up(
        start="13/02/2031", end="02/13/2031"
    ),
    "Row 2 has “31.02.2031” where a date": heads_up(start="31.02.2031"),
    "Row 2 has “02:11.5” where a date": heads_up(start="02:11.5"),
    "No row says when the night was": heads_up(start=""),
}


@pytest.mark.parametrize("message", REFUSED)
def test_a_refusal_names_the_row_and_the_cause(message):
    assert message in refusal(REFUSED[message])


def test_the_most_rows_are_read():
    at = datetime(2031, 3, 7, tzinfo=UTC)
    rows = (f"P{n};{n};{at + timedelta(minutes=n)};;{n};{n};;0" for n in range(MOST_ROWS))
    assert len(read(ledger(*rows)).players()) == MOST_ROWS


def test_a_damaged_file_is_refused_or_still_balances():
    chance = random.Random(1)
    for _ in range(1500):
        data = bytearray(sample(chance.choice(["cents", "saved-by-a-spreadsheet"])))
        for _ in range(chance.randint(1, 3)):
            at = chance.randrange(len(data))
            data[at : at + chance.randint(0, 3)] = chance.choice(b'09.,;-"e:/(\n\0 ').to_bytes()
        try:
            night = read(bytes(data))
        except Refusal as refused:
            assert str(refused)  # noqa: PT017
        else:
            assert sum(player.net for player in night.players()) == 0


def test_round_amounts_with_a_currency_sign_are_not_cents():
    assert read(heads_up("$20.00", "$5.00")).shown_unit is FileUnit.WHOLE
    assert read(heads_up("2000.00", "500.00")).shown_unit is None


def test_a_row_of_totals_is_nobody_whatever_it_is_called():
    totalled = read(heads_up() + b"\nSumme (2);;;;25;5;20;0")
    assert totalled == read(heads_up())


def test_ledgers_that_were_pasted_together_are_refused():
    week_later = heads_up(start="2031-03-14T19:00:00Z")
    assert "Row 4 begins another night" in refusal(heads_up() + week_later[len(HEADINGS) :])
    assert "row 4 repeats row 2" in refusal(heads_up() + heads_up()[len(HEADINGS) :])


@pytest.mark.parametrize("mark", "/-.")
def test_a_year_of_two_digits_may_come_first_or_last(mark):
    day, next_day = mark.join(("31", "03", "07")), mark.join(("31", "03", "08"))
    assert "could be 31 March 2007 or 7 March 2031" in refusal(heads_up(start=f"{day} 19:00"))
    night = read(heads_up(start=f"{day} 19:00", end=f"{next_day} 00:30"))
    assert night.began_at == datetime(2031, 3, 7, 19, tzinfo=UTC)


@pytest.mark.parametrize("day", ["2031-02-01", "1 Feb 2031", "47880"])
def test_a_day_with_no_time_is_that_day_west_of_greenwich_too(day):
    assert read(heads_up(start=day)).began_at == datetime(2031, 2, 1, 12, tzinfo=UTC)


@pytest.mark.parametrize("day", ["2031-03-05", "2031-03-09"])
def test_sitting_alone_on_another_day_is_not_another_night(day):
    alone = f"\nAda;a;{day} 10:00;{day} 10:05;20;20;;0".encode()
    assert nets(read(heads_up() + alone)) == {"Ada": -20, "Bo": 20}


def test_two_currencies_in_a_file_are_refused():
    assert "Row 3 has “€5”, and row 2 has “$20”" in refusal(heads_up("$20", "€5"))


def test_a_name_cannot_turn_the_text_after_it_around():
    assert "Ada" in nets(read(heads_up().replace(b"Ada", "\u202eAda".encode())))


@pytest.mark.parametrize("unit", [Unit("€"), Unit("R$"), PLAIN_CHIPS])
def test_our_download_for_excel_says_what_it_counts_in(unit):
    at = datetime(2031, 3, 7, 19, tzinfo=UTC)
    rows = [game_book.Row(Person(n, f"P{n}"), 1, at, at, 100, 200 * n) for n in (0, 1)]
    assert read(game_book.spreadsheet_of(rows, unit).encode()).shown_currency == unit
