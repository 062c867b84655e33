"""A download's work grows in proportion to its rows. It is counted in SQLite's own steps."""

import json
from datetime import date

import pytest

from poker.services.accounts import personal_data
from poker.services.hands import exports
from poker.services.hands.hand_filter import HandFilter
from poker.services.money import money_sheets, spreadsheets
from poker.services.money.money_sheets import Days
from poker.store.prepared import driver_of
from tests.services.piles import pile_up

FEW = 300
SOME_DAYS = Days(date(2029, 1, 1), date(2031, 1, 1))
SHEETS = {
    "own transactions": lambda: money_sheets.own_transactions(1),
    "own rake": lambda: money_sheets.own_rake(1),
    "all transactions": lambda: money_sheets.site_transactions(Days()),
    "some days' transactions": lambda: money_sheets.site_transactions(SOME_DAYS),
    "all rake": lambda: money_sheets.site_rake(Days()),
    "all entries": lambda: money_sheets.site_entries(Days()),
}


@pytest.fixture
def growth(site, monkeypatch):
    """Gives how many times the work grows for four times the rows, and the larger download."""
    site.sign_up("Ada")
    monkeypatch.setattr(personal_data, "ROWS_A_READ", 30)
    monkeypatch.setattr(spreadsheets, "ROWS_A_SLICE", 30)
    monkeypatch.setattr(exports, "HANDS_A_READ", 30)
    read_long, steps = site.live.database.read_long, []

    def counting(job, asker):
        def counted(connection):
            driver_of(connection).set_progress_handler(lambda: steps.append(1), 20)
            return job(connection)

        return read_long(counted, asker)

    monkeypatch.setattr(site.live.database, "read_long", counting)

    def measure(download):
        work = []
        for first, last in (1001, 1000 + FEW), (1001 + FEW, 1000 + 4 * FEW):
            pile_up(site.instance.database, 1, first, last)
            steps.clear()
            text = "".join(download())
            work.append(len(steps))
        return work[1] / work[0], text

    return measure


def test_a_players_data(site, growth):
    times, text = growth(lambda: personal_data.stream(site.live.database, 1, {"site": "Ours"}))
    assert times < 4.2
    data = json.loads(text)
    assert [each["id"] for each in data["transactions"][1:]] == list(range(1001, 1001 + 4 * FEW))
    assert [each["change"] for each in data["transactions"][1:3]] == [-1001, 1002]
    for section in ("sittings", "cash_requests", "tournament_entries", "hand_results", "chat"):
        assert len(data[section]) == 4 * FEW, section


@pytest.mark.parametrize("name", SHEETS)
def test_a_sheet(site, growth, name):
    sheets = spreadsheets.Spreadsheets(site.live.database)
    times, text = growth(lambda: sheets.stream(SHEETS[name](), 1))
    assert times < 4.2
    ids = [int(line.partition(",")[0]) for line in text.splitlines()[1:]]
    assert [id for id in ids if id > 1000] == list(range(1001, 1001 + 4 * FEW))


def test_a_row_that_passes_to_another_player_in_mid_download_is_left_out(site, monkeypatch):
    site.sign_up("Ada")
    monkeypatch.setattr(personal_data, "ROWS_A_READ", 1)
    pile_up(site.instance.database, 1, 1001, 1003, tables=["chat"])
    text = ""
    for piece in personal_data.stream(site.live.database, 1, {"site": "Ours"}):
        text += piece
        if '"id": 1001' in piece:
            site.sql("UPDATE chat SET user_id = 2 WHERE id = 1002")
    assert [each["id"] for each in json.loads(text)["chat"]] == [1001, 1003]


def test_the_rows_of_a_players_hands(site, growth):
    def download():
        source, after = exports.Exports(site.live.database), 0
        while rows := source._read(HandFilter(1), after, source._last_hand(1)):
            yield "." * len(rows)
            after = rows[-1].hand_number

    times, text = growth(download)
    assert (times < 4.2, len(text)) == (True, 4 * FEW)
