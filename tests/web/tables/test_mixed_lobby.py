"""Mixes and the other games, wherever a table is named away from its own page."""

import re
from dataclasses import replace
from html import unescape

import pytest

from poker.home_game import orders
from poker.table import matching
from poker.table.settings import HOUSE_TABLES
from tests.table.felt import with_options
from tests.web.client import signed_up, words
from tests.web.guests.party import Party

MIX = {"other_games": ("PO/8", "NS"), "dealers_choice": True}
IN_WORDS = "choice of Limit Hold’em, PL Omaha Hi-Lo, or Short deck, for a round"


@pytest.fixture(autouse=True)
def more_tables(site):
    for id, game, extras in (
        ("hi-lo", "PO5/8", {}),
        ("pick", "FT", MIX),
        ("pick-too", "NS", MIX | {"other_games": ("FT", "PO/8")}),
        ("turns", "NT", {"other_games": ("PO",)}),
    ):
        settings = replace(HOUSE_TABLES[0], id=id, name=id.title(), seat_count=9)
        site.add_table(with_options(settings, game, **extras))


def test_each_filter_has_its_own_tables_and_play_now_keeps_to_it(site):
    ada = signed_up(site)
    nav = re.search(r'aria-label="Games">(.*?)</nav>', ada.get("/").text, re.S)[1]
    found = {}
    for link, name in re.findall(r'href="(/\?[^"]+)">(.*?)<', nav):
        page = ada.get(link).text
        tables = found[unescape(name)] = set(re.findall(r'id="table-([\w-]+)"', page))
        for way in re.findall(r'href="(/play[^"]*)"', page):
            assert re.fullmatch("/tables/(.*)#sit", ada.get(way).location)[1] in tables
    assert found == {
        "NL Hold’em": {each.id for each in HOUSE_TABLES},
        "5-card Hi-Lo": {"hi-lo"},
        "Dealer's choice": {"pick", "pick-too"},
        "Mixed games": {"turns"},
    }


def test_play_now_takes_a_code_with_a_slash_and_of_empty_tables_prefers_holdem(site):
    ada = signed_up(site)
    assert ada.get("/play/PO5/8-5-10").location == "/tables/hi-lo#sit"
    assert ada.get("/play/NT-5-10").location == ada.get("/play").location == "/tables/nl10#sit"
    assert "/play/NT-100-200" in ada.get("/").text
    assert matching.best_to_sit_at(site.live.tables_to_offer()).played.is_usual


def test_a_mix_is_named_as_one_in_the_lobby_a_preview_and_the_rules(site):
    visitor = site.app.test_client()
    lobby, rules = words(visitor.get("/?game=choice")), words(visitor.get("/rules"))
    assert "Pick Dealer's choice 5¢/10¢" in lobby
    assert (IN_WORDS in lobby, "Bets 10¢/20¢" in lobby) == (True, False)
    assert "Turns Mixed games 9" in rules
    assert IN_WORDS in rules
    preview = unescape(visitor.get("/tables/turns", follow_redirects=True).text)
    assert "Take a seat: Mixed games at 5¢/10¢." in preview


def test_someone_alone_is_led_to_the_same_games(site):
    for name, table in ("Ada", "pick"), ("Bob", "pick-too"), ("Cy", "turns"), ("Di", "nl50"):
        site.sit(site.sign_up(name), 1, 20_00 if table == "nl50" else 10_00, table)
    for alone, led_to in ("pick", "pick-too"), ("nl10", "nl50"):
        table = site.live.tables[alone].table
        assert matching.nearest_company(table, site.live.tables_to_offer(), ()).table_id == led_to


def test_an_invite_names_the_mix(site):
    party = Party(site)
    party.order(orders.Change(with_options(site.table.settings, "FT", **MIX)))
    invite = words(site.app.test_client().get(party.link))
    assert ("Dealer's choice · 25¢/50¢" in invite, IN_WORDS in invite) == (True, True)


def test_an_invite_names_what_the_table_takes_besides_blinds(site):
    party = Party(site)
    party.order(orders.Change(with_options(site.table.settings, bomb_ante=100, seven_deuce=50)))
    invite = words(site.app.test_client().get(party.link))
    assert "Bomb pots ($1 each, when called) · seven-deuce 50¢" in invite


def test_the_buy_in_form_names_what_everyone_has_to_pay(site):
    party = Party(site)
    assert "deuce" not in words(party.browser.get(f"{party.page}/seats/1"))
    party.order(orders.Change(with_options(site.table.settings, seven_deuce=2_00, bomb_ante=1_00)))
    form = words(party.browser.get(f"{party.page}/seats/1"))
    assert "Bomb pots ($1 each, when called) · seven-deuce $2" in form
