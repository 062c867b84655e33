import re
from dataclasses import replace

import pytest

from poker.home_game import orders
from poker.home_game.state import Stage
from poker.home_game.tables import home_table
from poker.live.channels.game_views import InviteView
from poker.rules.games import POT_LIMIT_OMAHA
from poker.table.settings import Extras, Kind
from tests.web.client import hidden_fields, signed_up, submit, words

USUAL = {"name": "Friday", "small_blind": "0.25", "big_blind": "0.50"}
USUAL |= {"game": "NT", "seats": "9", "clock": "30", "rabbit_hunt": "y"}


def create(browser, **changes):
    return submit(browser, "/games/new", **USUAL | changes)


def games_of(site):
    tables = (runner.table for runner in site.live.tables.values())
    return [table for table in tables if table.settings.kind is Kind.HOME]


def test_the_defaults_suit_friends_and_a_second_tap_makes_no_second_game(site):
    ada = signed_up(site)
    assert re.search(r'<input[^>]* checked [^>]*name="rabbit_hunt"', ada.get("/games/new").text)
    form = hidden_fields(ada.get("/games/new")) | USUAL
    first, second = (ada.post("/games/new", data=form).location for _ in range(2))
    (table,) = games_of(site)
    assert first == second == f"/tables/{table.settings.id}#invite"
    assert table.settings == home_table(table.settings.id, "Friday")
    game = site.live.home_games.find(table.settings.game_id)
    assert (game.stage, game.needs_approval) == (Stage.NOT_STARTED, False)
    assert "Friday Hosted by you · Not started" in words(ada.get("/games"))
    assert "Friday" not in ada.get("/").text


def test_everything_can_be_changed_and_outlasts_a_restart(site):
    ticked = "straddles run_twice entry_post idle_cash_out least_on_returning needs_approval"
    amounts = {"ante": "10c", "bomb_ante": "2", "least_buy_in": "10", "most_buy_in": "80"}
    others = {"game": "PO", "seats": "6", "clock": "off", "bomb_every": "12"}
    create(signed_up(site), **amounts, **others, **dict.fromkeys(ticked.split(), "y"))
    site.restart()
    (table,) = games_of(site)
    usual = home_table(table.settings.id, "Friday")
    assert site.live.home_games.find(table.settings.game_id).needs_approval
    assert table.settings == replace(
        usual,
        seat_count=6,
        stakes=usual.stakes._replace(game=POT_LIMIT_OMAHA, ante=10),
        least_buy_in=10_00,
        most_buy_in=80_00,
        extras=Extras(True, True, True, 2_00, 12, rabbit_hunt=True),
        timing=replace(usual.timing, decision=None, idle_seat=600, least_buy_in_lasts=3600),
    )


def test_a_wrong_field_is_marked_and_nothing_typed_is_lost(site):
    ada = signed_up(site)
    for field, typed, why in (
        ("name", "\u202e", "Give the game a name"),
        ("small_blind", "2", "Choose from 1¢ to 50¢"),
        ("big_blind", "lots", "is not an amount"),
        ("most_buy_in", "0.10", "Choose from 50¢"),
        ("clock", "1", "Choose one"),
        ("seats", "ten", "Choose one"),
    ):
        page = create(ada, ante="0.07", **{field: typed})
        assert page.status_code == 422
        assert why in words(page)
        assert 'value="0.07"' in page.text
    assert not games_of(site)


def test_the_cap_counts_open_games_whether_new_or_reopened(site, night):
    ada, form = night.browser, hidden_fields(night.browser.get("/games/new"))
    site.change_settings(games_per_host=1)
    assert "You can have one game open at once" in words(ada.post("/games/new", data=form | USUAL))
    night.order(orders.End())
    assert create(ada).status_code == 303
    page = ada.post(f"{night.book}/reopen", data=form, follow_redirects=True)
    assert "You can have one game open at once" in words(page)
    assert site.sql("SELECT count(*) FROM nights") == [(2,)]


def test_the_operator_can_turn_home_games_off(site):
    ada = signed_up(site)
    form = hidden_fields(ada.get("/games/new")) | USUAL
    site.change_settings(home_games=False)
    for page in ada.get("/games/new"), ada.post("/games/new", data=form), ada.get("/games"):
        assert "Home games are turned off" in words(page)
    assert "/games" not in ada.get("/").text
    assert not games_of(site)


def test_the_link_has_the_sites_address_and_never_the_requests(site, night):
    site.live.reach.listening_at = "http://192.168.1.20:8000"
    page = night.browser.get(night.page).text
    assert f'value="http://192.168.1.20:8000{night.link}"' in page
    assert "Friends cannot reach" not in page
    site.live.config = replace(site.live.config, address="https://poker.example.org/")
    assert f'value="https://poker.example.org{night.link}"' in night.browser.get(night.page).text


@pytest.mark.parametrize(
    ("host", "is_loopback"),
    [("127.0.0.1:80", True), ("[::1]:80", True), ("localhost", True), ("localhost.example", False)],
)
def test_a_link_that_friends_cannot_reach_is_known(host, is_loopback):
    assert InviteView("game-1", f"http://{host}/invite/x", False).is_loopback is is_loopback


def test_playing_again_takes_back_the_news_that_the_game_has_ended(site, night):
    site.sit(night.host, 1)
    night.order(orders.End())
    site.wait(10)
    page = night.browser.get("/games")
    assert "Friday has ended" in words(page)
    again = re.search(r'formaction="([^"]+)"', page.text)[1]
    assert submit(night.browser, again, "/games").location == f"{night.page}#invite"
    assert "has ended" not in words(night.browser.get("/games"))


def test_answering_a_claim_takes_back_its_notice(site, night):
    night.guest()
    night.answer(site.app.test_client(), "Sam", claim="y")
    assert "asks to go on as Sam" in words(night.browser.get("/games"))
    submit(night.browser, f"{night.book}/claims", night.book, claim=1, do="approve-claim")
    assert "asks to go on" not in words(night.browser.get("/games"))
