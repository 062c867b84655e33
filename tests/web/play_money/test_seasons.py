"""A new season, and the standings of the old."""

import gevent
import pytest

from poker.operations.staff import play_money
from poker.rules.actions import Verb
from poker.services.integrity import hand_review
from poker.services.leaderboards import opt_outs
from poker.services.money import debts
from poker.services.play_money import seasons
from poker.store.database import WriteFailed
from poker.table.commands import Leave
from poker.table.reasons import Reason
from poker.text.refusal import Refusal
from poker.tournament.commands import Start
from tests.web.client import words
from tests.web.hands.past import signed_in
from tests.web.play_money.club import (
    PAGE,
    begin_season,
    enter_event,
    notices,
    set_balance,
    take_a_break,
)

SEASON = f"{PAGE}/season"
AGREED = {"number": "2", "starting_balance": "100000"}
ELSEWHERE = "SELECT kind FROM accounts WHERE kind IN ('table', 'pool') AND balance"


def void(site, boss, number, shortfall=0):
    previewed = number, "Collusion", str(shortfall), boss.id, site.clock.now()
    site.write(lambda db: hand_review.void_as_previewed(db, *previewed))


def test_nobody_carries_money_across_in_a_seat_a_hand_or_an_entry(site, boss):
    ada, bob = site.deal_heads_up()
    site.play_raked_hand()
    site.act(Verb.RAISE, 50)
    cy, rex = site.sign_up("Cy"), site.sign_up("Rex")
    enter_event(site, cy)
    set_balance(site, boss, rex, 3)
    take_a_break(site, rex)
    asked = boss.read(SEASON)
    for cost in ("5 players become $1,000.00", "2 players are cashed", "1 hand in", "1 paid"):
        assert cost in asked

    taps = [gevent.spawn(boss.do, SEASON, **AGREED) for _ in range(2)]
    assert sorted("has begun already" in each.get() for each in taps) == [False, True]
    assert {site.balance(each) for each in (ada, bob, cy, rex, boss)} == {1000_00}
    assert (site.sql(ELSEWHERE), site.table.seats, site.faults()) == ([], {}, [])
    moved = site.sql("SELECT amount FROM transfers WHERE kind = 'new_season' ORDER BY amount")
    assert moved == [(94,), (1_00,), (999_97,)]
    assert "Season 2 has begun" in notices(site, ada)[-1]
    assert not any("Season" in each for each in notices(site, rex))

    table = "1 Ada $1,000.94 2 Olive $1,000.00 2 Cy $1,000.00 4 Bob $999.00 5 Rex $0.03"
    assert table in words(signed_in(site, "Bob").get("/seasons/1"))
    assert boss.get("/staff/hands/1/void").status_code == 409
    with pytest.raises(Refusal, match="earlier season"):
        void(site, boss, 1)

    site.sit(ada, 1), site.sit(bob, 2)
    site.play_raked_hand()
    void(site, boss, 3)
    assert site.faults() == []


def test_a_tournament_under_way_or_a_changed_amount_refuses_it(site, boss):
    assert "has changed since" in boss.refused(SEASON, **AGREED | {"starting_balance": "5"})
    enter_event(site, site.sign_up("Cy"), site.sign_up("Di")).ask(Start(None))
    runner = site.runner
    assert "Friday is under way" in boss.refused(SEASON, **AGREED)
    assert site.runner is runner
    assert site.sql("SELECT * FROM money_seasons") == []


def test_debts_end_with_the_season(site, boss):
    ada, bob = site.deal_heads_up()
    site.play_raked_hand()
    for each in ada, bob:
        site.runner.ask(Leave(each.id, Reason.LEFT))
    set_balance(site, boss, ada, 0)
    void(site, boss, 1, shortfall=94)
    assert "Debts of $0.94 are cleared" in boss.read(SEASON)
    play_money.change_allowance(site.live, None, starting_balance=50)
    begin_season(site)
    with site.live.database.read() as connection:
        assert debts.unpaid(connection) == []
    assert (site.balance(ada), site.balance(bob), site.faults()) == (50, 50, [])


def test_one_that_fails_at_its_last_step_leaves_the_game_as_it_was(site):
    ada, _ = site.deal_heads_up()
    site.fail_writes("closing_balances")
    with pytest.raises(WriteFailed):
        begin_season(site)
    site.mend_writes()
    site.play_raked_hand()
    assert (site.balance(ada), len(site.table.seats), site.faults()) == (990_00, 2, [])


def test_standings_come_in_pages_without_those_who_hide_their_name(site, boss, monkeypatch):
    monkeypatch.setattr(seasons, "LINES_A_PAGE", 1)
    ada, bob = site.sign_up("Ada"), site.sign_up("Bob")
    set_balance(site, boss, ada, 5000_00)
    set_balance(site, boss, bob, 7_00)
    begin_season(site)
    site.write(lambda db: opt_outs.leave(db, ada.id, site.clock.now()))
    first, second = boss.read("/seasons/1"), boss.read("/seasons/1?page=2")
    assert "1 Olive $1,000.00 Lower" in first
    assert "2 Bob $7.00 Higher" in second
    assert "Ada" not in first + second
    assert "Lower" not in second
    client = signed_in(site, "Ada")
    assert "You ended with $5,000.00. Only you" in words(client.get("/seasons/1"))
    assert client.get("/account/data.json").json["season_closing_balances"] == [
        {"season_id": 1, "balance": 5000_00}
    ]
    assert boss.get("/seasons/2").status_code == 404
