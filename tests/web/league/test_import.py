"""Moving in with Poker Now's ledgers, or our own."""

import re
from datetime import date, timedelta

import pytest

from poker.rules.actions import Verb
from poker.services.league import uploads
from tests.web.client import submit, words
from tests.web.home_games.test_currency import CHIPS, count_in
from tests.web.league.league import League, as_shown, ledger, match_of, sample

ADA, BO, CY = ("Ada", "aaaaaaaaaa"), ("Bo", "bbbbbbbbbb"), ("Cy", "cccccccccc")
GOOD = "cents", "escrow-column", "whole-units", "saved-by-a-spreadsheet"
RIGHT = ["Zoë 🐺 41.75 3", "Ada 11.25 4", "Cy 0.00 1", "Bo, Jr. -53.00 2"]


def test_the_samples_together_give_the_right_standings(league):
    refused = sample("does-not-balance"), sample("a-log-not-a-ledger")
    page = league.preview(*map(sample, GOOD), *refused)
    assert "2 files were refused does-not-balance.csv" in words(page)
    assert "−5.00" in page.text
    assert "the largest buy-in is only $0.40. Was this game in whole units?" in page.text
    assert [match_of(page, name) for name in ("Ada", "Bo", "Cy")] == [
        "Ada (member)",
        "Bo, Jr.",
        "A new player",
    ]
    redrawn = league.confirm(page, step="redraw", **{"unit-2": "whole"})
    assert "Zoë 🐺 +$28.00 Ada −$28.00" in words(redrawn)
    assert league.stored() == {}
    for _ in range(2):
        assert league.confirm(page, **{"unit-2": "whole"}).status_code == 303
        assert "4 nights were imported" in league.browser.get(league.standings).text
        assert league.table() == RIGHT


def test_one_at_a_time_they_give_the_same_and_each_import_can_be_undone(league):
    states = []
    for name in GOOD:
        states.append(league.stored())
        league.bring(sample(name), **{"unit-0": "whole"} if name == "whole-units" else {})
    assert league.table() == RIGHT
    for id in (4, 3, 2, 1):
        submit(league.browser, f"{league.importing}/{id}/undo", league.importing)
        assert league.stored() == states.pop()


def test_undoing_an_earlier_import_leaves_the_later_one_whole(league):
    league.bring(sample("cents"))
    league.bring(sample("escrow-column"))
    submit(league.browser, f"{league.importing}/1/undo", league.importing)
    assert league.table() == ["Ada 15.50 1", "Cy 0.00 1", "Bo, Jr. -15.50 1"]


def test_the_unit_for_all_spares_a_file_that_shows_its_own_and_the_currency_is_the_hosts(league):
    files = sample("whole-units"), sample("saved-by-a-spreadsheet"), sample("cents")
    league.bring(*files, unit="whole", currency="€", **{"unit-0": "cents", "unit-2": "cents"})
    assert league.table("Currency", "Net")[:2] == ["Zoë 🐺 € 41.75", "Ada € -4.25"]


def test_a_match_can_be_changed_and_the_latest_is_remembered(league):
    league.guest()
    league.bring(ledger("2029-01-05", (*ADA, 500), (*BO, -500)), matches={"Bo": "Sam (member)"})
    page = league.preview(ledger("2029-01-12", (*ADA, 100), ("Robert", BO[1], -100)))
    assert match_of(page, "Robert") == "Sam (member)"
    league.confirm(page, matches={"Robert": "A new player"})
    league.bring(ledger("2029-01-19", (*ADA, 1), (*BO, -1)))
    assert league.table() == ["Ada 6.01 3", "Robert -1.01 2", "Sam -5.00 1"]


def test_people_matched_to_each_other_are_one_player(league):
    file = ledger("2029-01-05", (*ADA, 500), (*BO, -200), (*CY, -300))
    league.bring(file, matches={"Bo": "Cy", "Cy": "Bo"})
    assert league.table() == ["Ada 5.00 1", "Bo -5.00 1"]


def test_two_years_of_files_ask_about_each_person_once(league):
    days = [date(2028, 1, 7) + timedelta(weeks=week) for week in range(104)]
    files = [ledger(day, (*ADA, 300), ("bo", f"phone{day}", -100), (*CY, -200)) for day in days]
    page = league.preview(*files)
    assert page.text.count("Match for") == 3
    league.confirm(page)
    assert league.table() == ["Ada 312.00 104", "bo -104.00 104", "Cy -208.00 104"]
    assert "Earlier nights" not in league.browser.get(f"{league.standings}/nights?page=6").text
    assert "7 Jan 2028" in league.browser.get(f"{league.standings}/nights?page=6").text


def test_the_same_night_twice_is_noticed(league):
    whole = ledger("2029-01-05", (*ADA, 500), (*BO, -200), (*CY, -300))
    early = "early.csv", ledger("2029-01-05", (*ADA, -100), (*BO, 100), is_over=False)[1]
    resaved = "resaved.csv", whole[1].replace(b",", b";").replace(b":00.250Z", b"")
    page = league.preview(early, whole, resaved)
    assert "which seems to be the later download" in page.text
    assert "1 night 2 left out" in words(page)
    other_tabs = league.preview(whole), league.preview(early)
    league.confirm(page)
    assert [league.confirm(each).status_code for each in other_tabs] == [422, 422]
    assert league.confirm(other_tabs[0], anyway="0").status_code == 422
    assert league.table() == ["Ada 5.00 1", "Bo -2.00 1", "Cy -3.00 1"]

    assert "This night is already in the standings" in words(league.preview(resaved))
    page = league.preview(early)
    assert "with other figures" in page.text
    league.confirm(page, anyway="0")  # the host knows better
    assert league.table()[0] == "Ada 4.00 2"


def test_our_own_files_import_elsewhere_but_not_where_they_were_played(site, league):
    league.guest("=Sam")
    league.deal("=Sam")
    site.act(Verb.FOLD)

    def download(query=""):
        return "own.csv", league.browser.get(f"{league.book}/nights/1.csv{query}").data

    assert "This is night 1, which was played here" in league.preview(download()).text
    league.end()
    for number, query in enumerate(("", "?for=excel"), 2):
        assert "This is night 1, which was played here" in league.preview(download(query)).text
        other = League(site, f"game-{number}", hosted_as=league)
        other.bring(download(query))
        assert other.table() == league.table() == ["'=Sam 0.25 1", "Ada -0.25 1"]


def test_another_sites_player_numbers_are_matched_to_nobody_here(league):
    league.guest()  # who is player 2
    league.bring(ledger("2029-01-05", ("Xi", 1, 500), ("Yo", 2, -500)))
    league.bring(ledger("2029-01-12", ("Yo", 1, 100), ("Zed", 2, -100)))
    assert league.table() == ["Xi 5.00 1", "Zed -1.00 1", "Yo -4.00 2"]


def test_what_is_refused_changes_nothing(site, league, monkeypatch):
    page, other = league.preview(sample("cents")), League(site, "game-2", hosted_as=league)
    huge = ledger("2029-01-05", (*ADA, 10**11), (*BO, -(10**11)))
    monkeypatch.setattr(uploads, "MOST_ROWS", 7)
    for answer, cause in (
        (league.preview(), "Choose at least one"),
        (league.preview(sample("does-not-balance")), "−5.00"),
        (league.preview(huge), "This file was refused"),
        (league.preview(*[("a.csv", b"x")] * 501), "up to 500 files"),
        (league.preview(("a.csv", bytes(20_000_001))), "up to 500 files"),
        (league.preview(sample("cents"), sample("cents")), "with 7 rows"),
        (league.confirm(page, wanted=[]), "No night is ticked"),
        (league.confirm(page, currency="12"), "letters or currency signs"),
        (league.confirm(page, parcel=as_shown(page)["parcel"][1:]), "Choose the files again"),
        (other.confirm(page), "Choose the files again"),
        (league.confirm(page, csrf_token=""), "That form has expired"),
    ):
        assert answer.status_code in (400, 413, 422), cause
        assert cause in words(answer)
    assert league.stored() == {}


def test_a_stray_carriage_return_at_the_end_of_a_file_does_no_harm(league):
    """Werkzeug adds one to a file that ends just where one of its 64 KB reads does."""
    name, data = sample("cents")
    league.bring((name, data + b"\r"))
    assert "Ada 11.25 1" in league.table()


def downloads(league):
    """Both of the first night's, under the names that a browser gives them."""
    for query in ("", "?for=excel"):
        answer = league.browser.get(f"{league.book}/nights/1.csv{query}")
        yield answer.headers["Content-Disposition"].partition("filename=")[2], answer.data


@pytest.mark.parametrize(
    ("counted", "plain", "for_excel"),
    [
        (CHIPS, *[("Sam chips 25", "In chips, as the file says")] * 2),
        (
            {"symbol": "€"},
            ("Sam $ 0.25", "Check that the night was played in $"),
            ("Sam € 0.25", "In €, as the file says"),
        ),
    ],
)
def test_our_own_files_in_another_unit_keep_it_or_ask(site, league, counted, plain, for_excel):
    league.guest()
    assert count_in(league, **counted).status_code == 200
    league.play()
    for number, file, (right, note) in zip(
        (2, 3), downloads(league), (plain, for_excel), strict=True
    ):
        other = League(site, f"game-{number}", hosted_as=league)
        page = other.preview(file)
        other.confirm(page)
        assert other.table("Currency", "Net")[0] == right
        assert note in words(page)


def test_files_that_show_their_currencies_are_not_added_together(league):
    def with_heading(day, heading):
        name, data = ledger(day, (*ADA, 500), (*BO, -500))
        return name, data.replace(b",net", f",{heading}".encode())

    euros = sample("saved-by-a-spreadsheet")[1].replace(b",50", ",50 €".encode())
    files = (
        ("euros.csv", euros),
        with_heading("2029-01-05", "Net (EUR)"),
        with_heading("2029-01-12", "Net ($)"),
        with_heading("2029-01-19", "net"),
        with_heading("2029-01-26", "Net (chips)"),
    )
    league.bring(*files, currency="C$")
    own = [line for line in league.table("Currency", "Net") if line.startswith("Ada")]
    assert sorted(own) == ["Ada C$ 505.00", "Ada chips 500", "Ada € 512.50"]


def test_a_game_in_plain_chips_has_one_table_for_all_its_nights(league):
    league.guest()
    assert count_in(league, **CHIPS | {"rate_worth": ""}, money="fun").status_code == 200
    league.play()
    league.bring(sample("whole-units"))
    league.type_night({"Ada": 100, "Sam": -100}, currency="")
    assert "Ada chips 47 3" in league.table("Currency", "Net", "Nights")


def test_a_preview_that_is_sent_again_with_another_night_ticked_adds_it(league):
    page = league.preview(sample("cents"), sample("escrow-column"))
    league.confirm(page, wanted="0")
    for _ in range(2):
        league.confirm(page)
        assert "Ada 26.75 2" in league.table()


@pytest.mark.parametrize(("old", "new"), [(rb"T[0-9:.]+Z", b""), (rb"Z,", b"-05:00,")])
def test_a_night_whose_times_were_dropped_or_shifted_is_noticed(league, old, new):
    name, data = sample("cents")
    again = "again.csv", re.sub(old, new, data)
    assert "1 night 1 left out" in words(league.preview((name, data), again))
    league.bring((name, data))
    assert "0 nights 1 left out" in words(league.preview(again))
