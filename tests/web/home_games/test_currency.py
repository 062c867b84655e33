"""A game counts in its own currency or in chips, whatever the site does."""

import json
import re
from dataclasses import replace

import pytest

from poker.home_game import orders
from poker.operations import home_games
from poker.rules.actions import Verb
from poker.rules.units import PLAIN_CHIPS, Unit
from poker.services.home_games import results
from poker.services.protection import limits
from poker.services.protection.usage import usage
from poker.table.commands import Leave
from poker.text.refusal import Refusal
from tests.live.runners.test_tournaments import HEADS_UP, play_out, register
from tests.web.client import signed_up, submit, words
from tests.web.home_games.test_book import finish, sheet
from tests.web.home_games.test_opening import USUAL, create, games_of
from tests.web.staff.desk import Desk
from tests.web.tournaments import forms

EUROS = {"symbol": "€"}
CHIPS = {"counted_in": "chips", "symbol": "€", "rate_chips": "1,000", "rate_worth": "5"}


def count_in(night, **fields):
    return submit(night.browser, f"{night.book}/settings", **USUAL | fields)


def without_balance(page):
    assert page.status_code == 200
    return words(page).rpartition("Sign out")[2]


def results_of(site, night, number=1):
    with site.live.database.read() as connection:
        unit, nets = results.of_night(connection, night.id, number)
    return unit, {person.name: net for person, net in nets.items()}


def test_a_new_game_takes_the_sites_symbol_and_keeps_it(site):
    site.change_settings(currency="£")
    create(signed_up(site))
    site.change_settings(currency="kr")
    for _ in range(2):
        site.settle()
        assert [table.settings.unit for table in games_of(site)] == [Unit("£")]
        site.restart()


@pytest.mark.parametrize(
    ("fields", "typed", "written"), [(EUROS, "€12.50", "€12.50"), (CHIPS, "1,250", "1,250")]
)
def test_no_page_of_a_game_has_the_sites_symbol(site, night, fields, typed, written):
    sam, desk = night.guest(), Desk(site)
    assert count_in(night, **fields).text == ""
    assert submit(sam, f"{night.page}/seats/2", amount=typed).text == ""
    site.sit(night.host, 1)
    tournament = forms.send(night.browser, f"/tournaments/new?game={night.id}", buy_in=typed)
    tournament = tournament.location.partition("#")[0]
    submit(sam, f"{tournament}/register", tournament)
    night.order(orders.Play())
    site.act(Verb.FOLD)
    site.change_settings(currency="£")
    site.wait(10)
    home_games.open_table(site.live, night.id, night.host, 2)
    seen = [
        without_balance(night.browser.get(path))
        for path in (
            *(night.page, f"{night.page}/top-up", night.book, f"{night.book}/nights/1/recap"),
            *(f"{night.book}/players/2", tournament, f"{tournament}/cancel"),
            *("/hands", "/hands/1", "/hands/results", "/hands/sittings"),
            *(f"/tournaments/new?game={night.id}", f"{night.book}/tables"),
            *(f"{night.page}-2", f"{night.page}-2/seats/1", f"{night.book}/players/2/free-seat"),
        )
    ]
    seen += [words(site.app.test_client().get(night.link)), words(night.screen(night.host))]
    seen += [
        desk.read(f"/staff/tables/{night.id}{end}").rpartition("Sign out")[2]
        for end in ("", "/close")
    ]
    seen.append(words(submit(sam, f"{night.page}/top-up", amount="90000")))
    assert [each for each in seen if re.search("[$£¢]", each)] == []
    assert all(written in seen[page] for page in (0, 2, 5, 6))
    assert f"Hold'em {written} Buy-in" in words(night.browser.get("/tournaments"))
    game_book = "SELECT id FROM accounts WHERE book != 'site'"
    stored = site.sql(f"SELECT DISTINCT currency FROM transfers WHERE source_id IN ({game_book})")
    assert (stored, site.faults()) == ([(site.game.unit.code,)], [])


def test_chips_are_settled_in_money_and_stay_chips_in_the_ledger_and_the_hands(site, night):
    night.guest()
    count_in(night, **CHIPS)
    assert site.table.settings.stakes[:2] == (25, 50)
    night.deal()
    site.restart()
    site.act(Verb.RAISE, 333)
    site.act(Verb.RAISE, 700)
    site.act(Verb.FOLD)
    finish(site, night)
    page = words(night.browser.get(night.book))
    assert "Ada pays Sam €1.66" in page
    assert "Sam 1,000 1,333 +333" in page
    assert results_of(site, night) == (Unit("€"), {"Sam": 1_66, "Ada": -1_66})
    assert [row[-1] for row in sheet(night)[1:]] == ["-333", "333"]
    assert night.browser.get(f"{night.book}/nights/1.csv?for=excel").text.endswith(",0,333\r\n")
    assert json.loads(night.browser.get("/hands/1.json").text)["unit"] == "chips"
    assert '_unit = "chips"' in night.browser.get("/hands/1.phh").text
    assert "raises 283 to 333" in night.browser.get("/hands/1.txt").text
    assert "−333" in words(night.browser.get("/hands/results"))


def test_the_unit_can_change_until_the_first_buy_in_and_again_on_the_next_night(site, night):
    night.guest()
    night.deal()
    site.act(Verb.FOLD)
    for person in night.host, night.person("Sam"):
        site.runner.ask(Leave(person.id))
    site.wait(10)
    assert "Tonight is counted in $." in words(night.browser.get(f"{night.book}/settings"))
    assert "so it keeps its currency" in words(count_in(night, **EUROS))
    with pytest.raises(Refusal, match="keeps its currency"):
        night.order(orders.Change(replace(site.table.settings, currency=Unit("€"))))
    finish(site, night)
    submit(night.browser, f"{night.book}/reopen", night.book)
    assert count_in(night, **EUROS).text == ""
    assert "Ada sets the game to count in €" in words(night.browser.get(night.page))
    assert "Ada pays Sam $0.25" in words(night.browser.get(f"{night.book}/nights/1"))
    assert [results_of(site, night, n)[0] for n in (1, 2)] == [Unit("$"), Unit("€")]


def test_chips_without_a_rate_are_only_for_fun(site, night):
    night.guest()
    worthless = CHIPS | {"rate_worth": ""}
    assert "say what the chips are worth" in words(count_in(night, **worthless))
    assert count_in(night, **worthless, money="fun").text == ""
    night.deal()
    site.act(Verb.FOLD)
    blinds = {"small_blind": "25", "big_blind": "50"}
    assert "nothing to settle up" in words(count_in(night, **blinds, money="settled"))
    finish(site, night)
    assert results_of(site, night) == (PLAIN_CHIPS, {"Sam": 25, "Ada": -25})
    for path in night.book, f"{night.book}/nights/1/recap", "/hands/1", "/hands/results":
        assert "−25" in words(night.browser.get(path))


@pytest.mark.parametrize(
    "wrong", [{"symbol": "<b>"}, {"rate_chips": "0"}, {"rate_chips": "1.5"}, {"rate_worth": "0"}]
)
def test_a_wrong_symbol_or_rate_is_marked_and_kept(site, wrong):
    page = create(signed_up(site), **CHIPS | wrong)
    assert (page.status_code, games_of(site)) == (422, [])
    assert re.findall(r'aria-invalid="true"[^>]* name="(\w+)"', page.text) == list(wrong)


@pytest.mark.parametrize(
    ("kind", "worth", "most"), [(limits.Kind.WAGER, "1000", 50), (limits.Kind.LOSS, "1", 50_000)]
)
def test_a_limit_counts_what_the_chips_are_worth(site, night, kind, worth, most):
    count_in(night, **CHIPS | {"rate_worth": worth, "small_blind": "1", "big_blind": "2"})
    site.sql(f"INSERT INTO limits (user_id, kind, value) VALUES (1, '{kind}', 5000)")
    assert f"to {most:,}" in words(night.browser.get(f"{night.page}/seats/1"))
    with pytest.raises(Refusal, match="limit"):
        site.sit(night.host, 1, most + 1)
    site.sit(night.host, 1, most // 2)
    address = f"/tournaments/new?game={night.id}"
    for buy_in in most // 2 + 1, most // 2:
        made = forms.send(night.browser, address, buy_in=str(buy_in), meant=str(buy_in)).location
        made = made.partition("#")[0]
        submit(night.browser, f"{made}/register", made)
    assert site.sql("SELECT cost FROM entries") == [(most // 2,)]
    with site.live.database.read() as connection:
        assert usage(connection, 1, kind, site.clock.now()).used == 50_00


def test_a_reality_check_says_what_the_chips_have_cost(site, night):
    night.guest()
    count_in(night, **CHIPS | {"rate_worth": "1000"})
    site.sql(
        f"INSERT INTO limits (user_id, kind, value) VALUES (1, '{limits.Kind.REALITY_CHECK}', 1)"
    )
    night.deal()
    site.act(Verb.FOLD)
    night.order(orders.Pause())
    site.wait(61)
    site.keep_time()
    assert site.live.online.parts(night.host.id)["reality"].net == -25_00


def test_a_tournament_says_that_its_prizes_and_not_its_stacks_are_at_the_rate(site, night):
    night.guest()
    count_in(night, **CHIPS)
    runner = site.open_tournament(replace(HEADS_UP, fee=0), game_id=night.id)
    for path in f"/tournaments/{runner.tournament.id}", f"/tournaments/new?game={night.id}":
        page = words(night.browser.get(path))
        assert "The buy-in and prizes are in the game’s chips, at 1,000 for €5." in page
        assert "Amounts are in" not in page
    register(runner, night.host, night.person("Sam"))
    [site.table_id] = runner.tables
    site.clock.elapsed += 10
    site.settle()
    assert "Amounts are in" not in Desk(site).read(f"/staff/tables/{site.table_id}")
    play_out(site)
    won = "You won Duel! 2,000 in chips is yours in the game’s ledger."
    assert (won,) in site.sql("SELECT words(text) FROM notices")
    assert sorted(results_of(site, night)[1].values()) == [-5_00, 5_00]


def test_blinds_in_chips_become_cents_as_the_form_says(site, night):
    count_in(night, **CHIPS)
    assert "25 and 50 chips become 0.25 and 0.50" in words(
        night.browser.get(f"{night.book}/settings")
    )
    count_in(night, counted_in="money", small_blind="25", big_blind="50")
    assert (site.game.unit, site.table.settings.stakes[:2]) == (Unit("€"), (25, 50))
