"""Top up to the maximum, going at the big blind and own sizes, through the site's pages."""

from dataclasses import replace

import gevent
import pytest

from poker.home_game import orders
from poker.rules.actions import Verb
from poker.table.commands import HuntRabbit, PlanForBigBlind, ShowCards
from poker.table.seat import Plan
from tests.web.client import hidden_fields, signed_up, submit, words
from tests.web.guests.party import Party, person_of
from tests.web.hands.past import signed_in

TABLE, SIZES = "/tables/nl10", "/account/quick-sizes"
USUAL = {"open_sizes": ["2.5"], "raise_sizes": ["3"], "pot_sizes": ["50"]}


def top_up(client, amount, table=TABLE):
    return submit(client, f"{table}/top-up/maximum", table, top_up=amount)


@pytest.fixture
def short(site):
    """Ada has $6 of a possible $10."""
    client = signed_up(site)
    site.sit(person_of(site, client), 1, 6_00)
    return client


def test_top_up_pays_the_amount_that_it_names_once(site, short):
    assert "Top up $4.00" in words(short.get(TABLE))
    assert [top_up(short, 400).text for _ in range(2)] == ["", ""]
    assert (site.table.seats[1].stack, "Top up $" in words(short.get(TABLE))) == (10_00, False)


def test_two_taps_at_once_pay_once_even_with_chips_in_the_pot(site, short):
    site.sit(site.sign_up("Bob"), 2)
    site.act(Verb.RAISE, 500)
    fields = hidden_fields(short.get(TABLE)) | {"top_up": 400}
    taps = [gevent.spawn(short.post, f"{TABLE}/top-up/maximum", data=fields) for _ in range(2)]
    assert [tap.get().text for tap in taps] == ["", ""]
    assert (site.table.seats[1].top_up, site.faults()) == (4_00, [])


@pytest.mark.parametrize("amount", ["300", "500", "", "x", "9" * 30])
def test_top_up_of_any_other_amount_pays_nothing(site, short, amount):
    assert "nothing was added" in top_up(short, amount).text
    assert site.table.seats[1].stack == 6_00


def test_top_up_obeys_a_limit(site, short):
    assert submit(short, "/account/limits/wager", value="8").status_code == 303
    assert "wager limit" in top_up(short, 400).text
    assert site.table.seats[1].stack == 6_00


def test_top_up_asks_the_host_once_and_is_not_offered_without_a_maximum(site):
    party = Party(site)
    sam = party.guest()
    site.sit(party.person("Sam"), 2, 6_00)
    assert "Top up $" not in words(sam.get(party.page))
    party.order(orders.Change(replace(site.table.settings, most_buy_in=10_00)))
    party.order(orders.RequireApproval(True))
    assert [top_up(sam, 400, party.page).text for _ in range(2)] == ["", ""]
    (asked,) = site.game.requests
    assert site.table.seats[2].stack == 6_00
    party.order(orders.Answer(asked.key, True))
    assert site.table.seats[2].stack == 10_00


def test_leaving_at_the_big_blind_is_in_the_dialog_and_survives_a_restart(site):
    site.deal_heads_up()
    ada = signed_in(site, "Ada")
    assert "Leave at my next big blind" in submit(ada, f"{TABLE}/leave", TABLE).text
    assert submit(ada, f"{TABLE}/leave", TABLE, when="big-blind").text == ""
    site.restart()
    ada = signed_in(site, "Ada")
    assert "until your next big blind, and then leave" in words(ada.get(TABLE))
    assert site.table.seats[1].plan is Plan.LEAVE
    assert submit(ada, f"{TABLE}/leave", TABLE, when="never").text == ""
    assert site.table.seats[1].plan is None


def test_a_plan_cashes_them_out_in_the_books(site):
    ada, _ = site.deal_heads_up()
    site.runner.ask(PlanForBigBlind(ada.id, Plan.LEAVE))
    site.act(Verb.FOLD)
    site.wait(10)
    assert (list(site.table.seats), site.balance(ada), site.faults()) == ([2], 1000_00 - 5, [])


def test_one_card_and_the_rabbit_are_in_the_history_after_a_restart(site):
    party = Party(site)
    party.guest()
    party.deal()
    site.act(Verb.FOLD)
    sam, play = party.person("Sam"), site.table.play
    site.runner.ask(ShowCards(sam.id, 1, 1))
    site.runner.ask(HuntRabbit(sam.id, 1))
    site.restart()
    page, (hidden, shown) = signed_in(site, "Ada").get("/hands/1"), play.hand.player(2).hole
    assert all(str(card.name) in page.text for card in (shown, *play.stub[:5]))
    assert str(hidden.name) not in page.text
    assert page.text.count('class="card rabbit ') == 5
    assert site.sql("SELECT sum(has_shown), sum(saw_flop) FROM results") == [(0, 0)]


def test_own_sizes_are_tidied_kept_and_reset(site):
    ada = signed_up(site)
    typed = USUAL | {"open_sizes": ["3", " 2,2 BB", "", "3"], "pot_sizes": ["150%", "\uff16\uff16"]}
    assert "Saved." in submit(ada, SIZES, TABLE, **typed).text
    for path in TABLE, "/learn/practice":
        assert '"open_sizes": [2.2, 3.0], "pot_sizes": [66.0, 150.0]' in ada.get(path).text
    assert "[33.0, 50.0, 75.0, 100.0]" in submit(ada, SIZES, TABLE, reset="y").text


@pytest.mark.parametrize("bad", ["", "1", "101", "nan", "-3", "1e1", "<b>", "9" * 5000])
def test_a_bad_size_saves_nothing_and_keeps_what_was_typed(site, bad):
    ada = signed_up(site)
    page = submit(ada, SIZES, TABLE, **USUAL | {"open_sizes": [bad], "pot_sizes": ["61"]})
    assert (page.status_code, 'value="61"' in page.text, "<b>" in page.text) == (422, True, False)
    assert '"pot_sizes": [33, 50, 75, 100]' in ada.get(TABLE).text


def test_top_up_pays_again_when_the_maximum_has_risen_by_as_much(site):
    party = Party(site)
    sam = party.guest()
    site.sit(party.person("Sam"), 2, 10_00)
    for most in 20_00, 30_00:
        party.order(orders.Change(replace(site.table.settings, most_buy_in=most)))
        top_up(sam, 10_00, party.page)
        assert site.table.seats[2].stack == most
