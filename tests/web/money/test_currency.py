"""A new symbol goes on what is open. What has ended, and a home game, keeps the one that it had."""

import json

import pytest

from poker.home_game import orders
from poker.live.channels.channel import Viewer
from poker.live.channels.home_game import Watch
from poker.rules.actions import Verb
from poker.table.commands import Leave
from poker.text.refusal import Refusal
from tests.live.runners.test_tournaments import HEADS_UP, begin, play_out
from tests.site import Screen
from tests.web.client import signed_up, words
from tests.web.guests.party import Party, person_of
from tests.web.staff.desk import Desk


def main_part(browser, path):
    page = browser.get(path)
    assert page.status_code == 200
    return words(page).partition("Sign out")[2]  # after the balance


def change(site, symbol="€"):
    site.change_settings(currency=symbol)
    site.settle()


@pytest.fixture
def ada(site):
    return signed_up(site, "Ada")


def test_a_finished_hand_and_its_transactions_keep_their_symbol(site, ada):
    site.sit(person := person_of(site, ada), 1)
    site.sit(site.sign_up("Bob"), 2)
    site.play_raked_hand()
    change(site)
    site.runner.ask(Leave(person.id))
    site.wait(10)
    for _ in "before", "after a restart":
        hand, statement = main_part(ada, "/hands/1"), main_part(ada, "/account/transactions")
        assert ("Pot $2.00 · Rake $0.06" in hand, "€" in hand) == (True, False)
        assert "+€10.94 €1,000.94" in statement
        assert "−$10.00 $990.00" in statement
        assert "$2.00 $0.06" in statement
        assert '_currency_symbol = "$"' in ada.get("/hands/1.phh").text
        site.restart()


@pytest.mark.parametrize("symbol", ["$", "€"])
def test_what_a_void_moved_keeps_the_symbol_that_it_moved_in(site, symbol):
    desk, path = Desk(site), "/staff/hands/1/void"
    site.deal_heads_up()
    site.play_raked_hand()
    change(site, symbol)
    desk.do(path, reason="Collusion", shortfall="0")
    change(site, "£")
    moved = "Ada −$0.94 −$0.94 Bob +$1.00 +$1.00 The house’s rake −$0.06 −$0.06"
    assert moved.replace("$", symbol) in desk.read(path)


def test_an_open_table_follows_at_once_and_so_does_its_hand_in_play(site, ada):
    site.sit(person := person_of(site, ada), 1)
    site.sit(site.sign_up("Bob"), 2)
    site.wait_for_turn()
    screen = site.watch(person)
    change(site, "kr")
    assert 'id="edition"' in screen.messages[-1]
    with pytest.raises(Refusal, match=r"kr\s0\.20"):
        site.act(Verb.RAISE, 11)
    site.act(Verb.FOLD)
    [(record,)] = site.sql("SELECT record FROM hands WHERE number = 1")
    assert json.loads(record)["currency"] == "kr"
    assert "$" not in main_part(ada, "/hands/1")
    assert "kr 0.05/kr 0.10" in words(ada.get("/tables/nl10"))


@pytest.mark.parametrize("has_ended", [True, False])
def test_a_home_games_night_keeps_its_symbol_on_its_page_and_its_socket(site, has_ended):
    party = Party(site)
    party.guest()
    party.deal()
    site.act(Verb.FOLD)
    if has_ended:
        party.order(orders.End())
        site.wait(10)
    change(site)
    Watch(site.live.game_pages, party.id).join(viewer := Viewer(Screen(), party.host.id))
    for text in words(viewer.line), main_part(party.browser, party.book):
        assert ("pays Sam $0.25" in text, "€" in text) == (True, False)


def test_an_ended_tournament_keeps_its_prizes_and_an_open_one_follows(site, ada):
    ended, *_ = begin(site, person_of(site, ada), site.sign_up("Bob"))
    play_out(site)
    coming = site.open_tournament(HEADS_UP)
    change(site)
    for _ in "before", "after a restart":
        old, new = (main_part(ada, f"/tournaments/{x.tournament.id}") for x in (ended, coming))
        assert ("$10 + $1" in old, "$20.00" in old, "€" in old) == (True, True, False)
        assert ("€10 + €1" in new, "$" in new.partition("All tournaments")[2]) == (True, False)
        assert "$20 in prizes" in main_part(ada, "/tournaments")
        site.table_id = "nl10"
        site.restart()


@pytest.mark.parametrize(
    "path", ["/", "/rules", "/learn", "/account", "/account/limits", "/account/cashier"]
)
def test_a_page_that_was_drawn_before_the_change_has_no_old_symbol_after_it(site, ada, path):
    assert "$" in main_part(ada, path)
    change(site)
    assert not {"$", "¢"} & set(main_part(ada, path))
