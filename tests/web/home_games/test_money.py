"""Whether a game's money is settled, a slip of the decimal point, and its correction."""

import pytest

from poker.home_game import orders
from poker.rules.actions import Verb
from tests.web.client import signed_up, submit, words
from tests.web.home_games.test_book import finish, sheet
from tests.web.home_games.test_opening import USUAL, create
from tests.web.tournaments import forms

SETTLED, FOR_FUN = "settle up among themselves", "for fun, so nobody pays"


@pytest.mark.parametrize(
    ("money", "said", "unsaid"), [("settled", SETTLED, FOR_FUN), ("fun", FOR_FUN, SETTLED)]
)
def test_invite_buy_in_ledger_and_footer_say_what_the_host_chose(site, money, said, unsaid):
    ada = signed_up(site)
    table = create(ada, money=money).location.removesuffix("#invite")
    ((token,),) = site.sql("SELECT invite FROM games")
    pages = site.app.test_client().get(f"/invite/{token}"), ada.get(f"{table}/seats/1")
    for page in map(words, (*pages, ada.get(table), ada.get(table.replace("tables", "games")))):
        assert (said in page, unsaid in page, "Play money only" in page) == (True, False, False)


def test_a_night_for_fun_names_no_debt_and_earlier_nights_stay_as_they_were(site, night):
    sam = night.guest()
    for money in "settled", "fun":
        submit(night.browser, f"{night.book}/settings", **USUAL, money=money)
        night.deal()
        site.act(Verb.FOLD)
        log = words(sam.get(night.page))
        finish(site, night)
        submit(night.browser, f"{night.book}/reopen", night.book)
    assert "Ada makes tonight’s game one for fun" in log
    first, second = (words(sam.get(f"{night.book}/nights/{n}")) for n in (1, 2))
    assert "Ada pays Sam $0.25" in first
    second, _, unpaid = second.partition("Unpaid from earlier nights")
    assert "Ada pays Sam $0.25 (night 1)" in unpaid
    assert not any(each in second for each in ("Ada pays", "Sam pays", "Who pays whom"))
    assert not site.game.is_settled
    assert "Play money only" not in sam.get("/games").text


def test_an_amount_far_beyond_the_tables_is_asked_about_each_time(site, night):
    sam = night.guest()
    site.sit(night.host, 1, 20_00)
    seat = site.table.seats[1]
    correction = {"change": "add", "sitting": seat.sitting, "corrections": 0}
    for browser, path, more in (
        (sam, f"{night.page}/seats/2", {}),
        (sam, f"{night.page}/top-up", {}),
        (night.browser, f"{night.book}/players/{night.host.id}", correction),
    ):
        before = site.table.chips
        for ticked in {}, {"meant": "2000"}:
            asked = words(submit(browser, path, amount="2000", **more, **ticked))
            assert "$2,000.00 is 4,000 big blinds. Did you mean $20.00?" in asked
        assert site.table.chips == before
        if "seats" in path:
            assert submit(browser, path, amount="20").text == ""
    assert submit(sam, f"{night.page}/top-up", amount="2000", meant="200000").text == ""
    assert site.table.seats[2].stack == 2020_00


def test_blinds_far_beyond_the_present_ones_are_asked_about(site, night):
    site.sit(night.host, 1)
    path, typed = f"{night.book}/settings", USUAL | {"small_blind": "50", "big_blind": "100"}
    assert "Did you mean $1.00?" in words(submit(night.browser, path, **typed))
    assert site.table.settings.stakes.big_blind == 50
    assert submit(night.browser, path, **typed, meant="10000").text == ""


def test_a_new_game_asks_about_blinds_that_look_like_cents(site):
    ada, typed = signed_up(site), {"small_blind": "25", "big_blind": "50"}
    asked = words(create(ada, **typed))
    assert "The big blind would be $50.00. Did you mean $0.50?" in asked
    assert "I do mean $50.00" in asked
    assert site.sql("SELECT * FROM games") == []
    assert create(ada, **typed, meant="5000").status_code == 303


@pytest.mark.parametrize(
    ("small", "big", "money"),
    [("2", "5", "settled"), ("25", "50", "fun"), ("25.00", "50.00", "settled")],
)
def test_a_new_game_asks_nothing_about_other_blinds(site, small, big, money):
    assert create(signed_up(site), small_blind=small, big_blind=big, money=money).status_code == 303


def test_a_corrected_buy_in_counts_as_what_was_meant(site, night):
    sam = night.guest()
    site.sit(night.host, 1, 2000_00)
    night.order(orders.Correct(night.host.id, -1980_00, site.table.seats[1].sitting, 0))
    assert 'value="20.00"' in sam.get(f"{night.page}/seats/2").text
    site.sit(night.person("Sam"), 2, 20_00)
    page = words(sam.get(night.book))
    assert "Ada $20.00 was $2,000.00 $0.00 $20.00 $0.00" in page
    assert "Total $40.00 was $2,020.00 $0.00 $40.00 $0.00" in page
    assert "The host corrected Ada ’s stack by −$1,980.00" in page
    assert sheet(night)[1][4:] == ["2000", "0", "2000", "0"]
    assert site.faults() == []


def test_taking_more_than_was_brought_leaves_no_buy_in_below_zero(site, night):
    night.guest()
    night.deal()
    site.act(Verb.FOLD)
    night.order(orders.Correct(night.person("Sam").id, -10_25, site.table.seats[2].sitting, 0))
    assert sheet(night)[2][4:] == ["0", "25", "0", "25"]


def test_a_private_tournament_says_its_money_and_asks_about_a_huge_buy_in(site):
    ada, typed = signed_up(site), {"buy_in": "2000", "money": "fun"}
    assert "Did you mean $20.00?" in words(forms.send(ada, **typed))
    page = ada.get(forms.send(ada, **typed, meant="200000").location)
    assert (FOR_FUN in words(page), "Play money only" in page.text) == (True, False)
