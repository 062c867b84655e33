"""Reading a list of members, as spreadsheets save one."""

# ruff: noqa: RUF001

import pytest

from poker.rules.units import DOLLARS
from poker.services.members import member_file, member_sheet
from poker.text.refusal import Refusal
from poker.text.words import words

HEADINGS = "Name,E-mail,Opening balance\n"
PLAIN = HEADINGS + "Müller,m@example.org,1234.50\nИван,,0\n李明,li@example.org,\n"
MEMBERS = [
    ("Müller", "m@example.org", 1234_50),
    ("Иван", None, 0),
    ("李明", "li@example.org", None),
]


def read(text):
    file = member_file.read(text if isinstance(text, bytes) else text.encode(), DOLLARS)
    members = [(each.name, each.address, each.opening_balance) for each in file.members]
    return members, [words(each.text) for each in file.faults]


@pytest.mark.parametrize(
    "saved",
    [
        PLAIN,
        "\ufeff" + PLAIN.replace("\n", "\r\n"),
        PLAIN.replace("\n", "\r"),
        PLAIN.replace(",", "\t").encode("utf-16"),
        "sep=;\n" + PLAIN.replace(",", ";").replace("1234.50", "1.234,50"),
        "Members,,\n,,\n" + PLAIN.replace("1234.50", '"$1,234.50"') + ",,\nTotal,,1234.5\n,,\n",
        PLAIN.replace("ü", "u\u0308").replace("1234.50", "1234.4999999999998"),
        PLAIN.replace("Opening balance", "Balance (cents)").replace("1234.50", "123450"),
        "BALANCE,Name,Username,Email\n1234.5,Max Müller, Müller ,m@example.org\n"
        "-,Ivan,Иван\n,Li,李明,li@example.org",
    ],
)
def test_each_way_of_saving_gives_the_same_members(saved):
    assert read(saved) == (MEMBERS, [])


def test_a_name_alone_is_enough():
    assert read("Name;\nAda;\n007;") == ([("Ada", None, None), ("007", None, None)], [])


@pytest.mark.parametrize(
    ("rows", "cents"),
    [('Ada,,"1,234"', 1234_00), ('Ada,,1.234\nBob,,"2,50"', 1234_00), ("Ada,,50¢", 50)],
)
def test_amounts_that_the_file_explains(rows, cents):
    assert read(HEADINGS + rows)[0][0] == ("Ada", None, cents)


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        (",bob@example.org,5", "has no name"),
        ("Bob Smith,,5", "no spaces"),
        ("=Bob,,5", "“=Bob”. A username has"),
        pytest.param("Bob" + "\u200b" * 200 + "<b>,,5", "A username has", id="padded"),
        ("Bob,bob@,5", "“bob@”. Type one address"),
        ("Bob,,lots", "where an amount belongs"),
        ("Bob,,-5", "from $0.00 to $100,000.00"),
        ("Bob,,100000.01", "from $0.00 to $100,000.00"),
        ("Bob,,0.125", "more than two decimals"),
        ("Bob,,1.234", "thousands or for decimals"),
        ("Bob,,€5", "in €, and this site counts in $"),
        ("Bob,,1,234", "more cells than there are headings"),
        ("ADA,,5", "and so does row 2"),
        ("\N{CYRILLIC CAPITAL LETTER A}da,,5", "too much like “Ada” in row 2"),
        ("Total,,31", "could be a total"),
        ("Gesamt,,30", "could be a total"),
    ],
)
def test_a_bad_row_is_named_with_its_cause(row, cause):
    _, [fault] = read(f"{HEADINGS}Ada,,10\nCy,,20\n\n{row}\n")
    assert fault.startswith("Row 5 ")
    assert cause in fault


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "no column headed"),
        (b"Ada,ada@example.org,5", "no column headed"),
        (HEADINGS.encode(), "no members below"),
        (b"Name,name\nAda,Bob", "two headings"),
        (b"PK\x03\x04", "workbook"),
        ("Name\nAda\nMüller".encode("cp1252"), "Row 3 is not UTF-8"),
        (b"Name\n" + b"Ada\n" * (member_sheet.MOST_ROWS + 1), "more than 10,000 rows"),
        (b"Name\n" + b"a" * member_sheet.MOST_BYTES, "over 3 MB"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_a_file_that_is_no_list_is_refused(data, cause):
    with pytest.raises(Refusal, match=cause):
        read(data)
