"""A night that was played with real cards."""

import pytest

from poker.services.league import nights
from tests.web.client import hidden_fields, words
from tests.web.league.league import ledger


def test_a_loss_is_typed_with_a_minus_or_ticked_and_an_empty_row_was_away(league):
    nets = {"Ada": "+12,50", "Bo": "−2.50", "Cy": "10", "Di": "", "Ed": "0"}
    for _ in range(2):
        assert league.type_night(nets, request="same", **{"lost-2": "on"}).status_code == 303
    assert league.table() == ["Ada 12.50 1", "Ed 0.00 1", "Bo -2.50 1", "Cy -10.00 1"]
    assert 'value="Ed" list=' in league.browser.get(f"{league.standings}/nights/new").text
    league.post("nights/1")
    assert league.stored() == {}


def test_what_is_wrong_is_named_and_what_was_typed_is_kept(league):
    for nets, more, cause in (
        ({"Ada": 20, "Bo": -15}, {}, "off by $5.00: the winners won $20.00, and the losers lost"),
        ({"Ada": "lots", "Bo": -15}, {}, "“lots” is not an amount"),
        ({"": 5, "Bo": -5}, {}, "Type a name."),
        ({"Ada": 5, "ADA": -5}, {}, "Ada is on the list twice"),
        ({"Ada": 0}, {}, "2 to 100 players"),
        ({"Ada": 10**20, "Bo": -(10**20)}, {}, "too large"),
        ({"Ada": 5, "Bo": -5}, {"day": "2030-02-01"}, "has not come yet"),
        ({"Ada": 5, "Bo": -5}, {"day": "0001-01-01"}, "Choose a date"),
        ({"Ada": 5, "Bo": -5}, {"currency": "12"}, "letters or currency signs"),
        ({"Ada": 5, "Bo": -5}, {"places": [1, 3]}, "Give Bo a place from 1 to 2"),
    ):
        page = league.type_night(nets, **more)
        assert (page.status_code, cause in words(page)) == (422, True), cause
        assert all(f'value="{each}"' in page.text for pair in nets.items() for each in pair)
    assert league.stored() == {}


@pytest.mark.parametrize("step", ["sum", "more"])
def test_the_running_sum_and_more_rows_add_no_night(league, step):
    page = league.type_night({"Ada": 5, "Bo": -5}, step=step)
    assert {"sum": "The nets sum to zero", "more": 'name="net-4"'}[step] in page.text
    assert league.stored() == {}


def test_a_full_league_takes_no_more(league, monkeypatch):
    monkeypatch.setattr(nights, "MOST_NIGHTS", 1)
    league.type_night({"Ada": 5, "Bo": -5})
    before = league.stored()
    assert "more than a league holds" in league.type_night({"Ada": 5, "Cy": -5}).text
    assert league.stored() == before


def test_a_form_that_is_changed_and_sent_again_says_that_it_has_been_used(league):
    for _ in range(2):
        assert league.type_night({"Ada": 1, "Xi": -1}, request="form").status_code == 303
    again = league.type_night({"Ada": 7, "Xi": -7}, day="2029-12-08", request="form")
    assert "This form has added a night already" in again.text
    assert league.table()[0] == "Ada 1.00 1"
    league.type_night({"Ada": 7, "Xi": -7}, request=hidden_fields(again)["request"])
    assert league.table()[0] == "Ada 8.00 2"


def test_a_name_that_two_players_have_is_not_guessed(league):
    file = ledger("2029-01-05", ("Chris", "one", 500), ("chris", "other", -500))
    league.bring(file)
    assert "More than one player is called Chris" in league.type_night({"Chris": 1, "Ada": -1}).text
