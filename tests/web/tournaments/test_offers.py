"""Rebuys, bounties, deals and the house's money, through the pages and into the books."""

import csv
import re
from dataclasses import replace

import pytest

from poker.rules.actions import Verb
from poker.services.home_games import recap
from poker.services.money import choosing_money
from poker.services.protection import limits
from poker.table.faults import faults_of
from poker.tournament.commands import AskForDeal, Disqualify, Rebuy, Start
from tests.live.runners.test_tournaments import HEADS_UP, START, play_out, register, used
from tests.web.client import submit, words
from tests.web.hands.past import signed_in
from tests.web.staff.desk import Desk, logged
from tests.web.tournaments.forms import create
from tests.web.tournaments.test_private import Evening

PAGE = "/tournaments/2"
REBUYS = {"rebuys": 1, "rebuy_levels": 1, "rebuy_price": 7_00}


def begin(site, *names, **terms):
    runner = site.open_tournament(replace(HEADS_UP, seats=6, most_entrants=6, **terms))
    register(runner, *(people := [site.sign_up(name) for name in names]))
    runner.ask(Start())
    [site.table_id] = runner.tables
    site.clock.elapsed += 10
    site.settle()
    return runner, *people


def bust_one(site):
    """Returns them."""
    while not (out := [seat.person for seat in site.table.seats.values() if not seat.stack]):
        if turn := site.table.turn:
            site.act(*((Verb.RAISE, turn.raise_to.most) if turn.raise_to else (turn.call_verb,)))
        else:
            site.wait(1)
    return out[0]


def post(site, person, path, **fields):
    return submit(signed_in(site, person.name), f"{PAGE}/{path}", PAGE, **fields)


def house(site):
    return site.sql("SELECT balance FROM accounts WHERE kind = 'house'")[0][0]


def test_a_rebuy_is_offered_paid_once_and_counted_by_limits(site):
    _, ada, _ = begin(site, "Ada", "Bob", **REBUYS)
    browser = signed_in(site, "Ada")
    assert "It costs $7.00 from your balance" in words(browser.get(f"{PAGE}/rebuy"))
    assert post(site, ada, "rebuy", number=1).text == ""
    again = post(site, ada, "rebuy", number=1)
    assert (again.status_code, "paid once" in again.text) == (409, True)
    assert (site.balance(ada), used(site, ada)) == (START - 18_00, (18_00, 18_00))
    assert "Tournament rebuy" in words(browser.get("/account/transactions"))
    assert site.faults() == []


def test_a_limit_refuses_a_rebuy_and_declining_pays_the_bounty(site):
    runner, *people = begin(site, "Ada", "Bob", bounty=4_00, is_progressive=True, **REBUYS)
    for each in people:
        site.write(
            lambda db, id=each.id: limits.ask_for(
                db, id, limits.Kind.WAGER, 15_00, site.clock.now()
            )
        )
    assert "Bounty $4" in words(signed_in(site, "Ada").get(f"/tables/{site.table_id}"))
    loser = bust_one(site)
    [winner] = set(people) - {loser}
    assert "You are out of chips. Rebuy 1,500 more?" in words(signed_in(site, loser.name).get(PAGE))
    assert "$4" in post(site, loser, "rebuy", number=1).text  # what the limit leaves
    assert runner.tournament.busts
    post(site, loser, "rebuy/decline", number=1)
    assert (site.balance(winner), used(site, winner)) == (START + 9_00, (11_00, 0))
    browser = signed_in(site, winner.name)
    assert "$12.00 went to your balance. Bounties paid you $8.00 more." in words(browser.get(PAGE))
    statement = words(browser.get("/account/transactions"))
    assert ("Bounty won" in statement, "Own bounty" in statement) == (True, True)
    assert site.faults() == []


def test_a_typed_deal_says_what_is_wrong_loses_nothing_and_outlasts_a_restart(site):
    _, ada, bob = begin(site, "Ada", "Bob")
    assert "$20.00 still to be won" in words(signed_in(site, "Ada").get(f"{PAGE}/deal"))
    post(site, ada, "deal")
    typed = {"method": "typed", f"share_{ada.id}": "12", f"share_{bob.id}": "7,50"}
    page = post(site, bob, "deal/terms", **typed)
    assert (page.status_code, 'value="7,50"' in page.text) == (422, True)
    assert "That comes to $19.50, but there is $20.00 to share." in words(page)
    assert post(site, bob, "deal/terms", **typed | {f"share_{bob.id}": "x"}).status_code == 422
    assert post(site, bob, "deal/terms", **typed | {f"share_{bob.id}": "$8"}).text == ""
    proposal = re.search(r'id="agree-(\w+)"', signed_in(site, "Ada").get(PAGE).text)[1]
    post(site, ada, "deal/agree", proposal=proposal)
    assert post(site, site.sign_up("Cleo"), "deal/refuse").status_code == 409
    site.restart()
    post(site, bob, "deal/agree", proposal=proposal)
    assert (site.balance(ada), site.balance(bob)) == (START + 1_00, START - 3_00)
    assert "With the deal, $8.00 went to your balance" in words(signed_in(site, "Bob").get(PAGE))
    assert site.faults() == []


def test_a_freeroll_pays_on_a_new_site_and_staff_see_its_cost(site):
    desk = Desk(site)
    runner, ada, bob = begin(site, "Ada", "Bob", buy_in=0, fee=0, added=50_00)
    assert "Overlay $50 from the house" in desk.read(PAGE)
    assert "Cost to the house $50.00" in desk.read(f"/staff{PAGE}")
    assert "$50.00 of the house’s money goes back" in desk.read(f"{PAGE}/cancel")
    runner.ask(AskForDeal(ada.id))
    for each in (ada, bob):
        post(site, each, "deal/agree", proposal=runner.tournament.talks.proposal.id)
    assert (site.balance(ada), house(site), site.faults()) == (START + 25_00, -50_00, [])
    assert re.search("Won by (Ada, Bob|Bob, Ada)", desk.read("/tournaments"))
    site.write(lambda db: choosing_money.choose(db, "real", site.clock.instant()))
    assert (house(site), site.faults()) == (0, [])


@pytest.mark.parametrize(
    ("damage", "found"),
    [
        ("UPDATE entries SET head = head + 1 WHERE id = 1", "of bounties"),
        ("UPDATE entries SET bounties = 1, head = head - 1 WHERE id = 1", "has transfers"),
        ("UPDATE entries SET extras = 0", "for chips worth"),
        ("UPDATE tournaments SET house_money = 1 WHERE id = 2", "holds"),
    ],
)
def test_the_audit_finds_a_cent_astray_in_each_new_kind(site, damage, found):
    _, ada, _ = begin(site, "Ada", "Bob", bounty=2_00, guarantee=50_00, **REBUYS)
    post(site, ada, "rebuy", number=1)
    site.sql(damage)
    assert found in " ".join(site.faults())


def test_a_home_games_ledger_has_the_rebuys_and_bounties(site):
    evening = Evening(site, bounty="4", rebuys="1", rebuy_price="3", starting_chips="1000")
    evening.start()
    evening.post(evening.guest, f"{PAGE}/rebuy", number=1)
    evening.post(evening.host, f"{PAGE}/cancel", has_started="yes")
    rows = csv.DictReader(evening.host.get(f"{evening.book}/nights/1.csv").text.splitlines())
    # Each takes their own $4, and the other $15 goes by chips.
    assert {row["player_nickname"]: (row["buy_in"], row["net"]) for row in rows} == {
        "Ada": ("1000", "-100"),
        "Sam": ("1300", "100"),
    }
    assert site.faults() == []


def test_the_director_changes_the_clock_writes_to_entrants_and_disqualifies(site):
    desk, tools = Desk(site, role="staff"), f"{PAGE}/tools"
    runner, ada, *_ = begin(site, "Ada", "Bob", "Cleo")
    assert signed_in(site, "Ada").get(tools).status_code == 403
    assert "Level 1 has 8:00 left" in desk.do(f"{tools}/time", minutes=5, ends=180)
    assert desk.post(f"{tools}/time", minutes=5, ends=180).status_code == 409
    desk.do(tools, text="<b>Pizza</b> at nine")
    page = signed_in(site, "Bob").get(f"/tables/{site.table_id}")
    assert "Olive, who runs Duel, writes: &lt;b&gt;Pizza&lt;/b&gt; at nine" in page.text

    path = f"{tools}/disqualify/{ada.id}"
    assert "Give a reason" in desk.refused(path, has_started="yes")
    assert "It has started since" in desk.refused(path, has_started="no", reason="Abuse")
    desk.do(path, has_started="yes", reason="Abuse")
    assert "You were disqualified." in words(signed_in(site, "Ada").get(PAGE))
    assert (runner.tournament.players_left, site.faults()) == (2, [])
    assert logged(site)[-3:] == [
        "changed the clock of tournament 2",
        "wrote to the entrants of tournament 2",
        "disqualified a player from tournament 2",
    ]
    site.restart()
    assert site.live.tournaments.runners[2].tournament.period.ends == 480


def test_disqualifying_before_the_start_refunds_and_keeps_them_out(site):
    desk, runner = Desk(site), site.open_tournament(HEADS_UP)
    register(runner, ada := site.sign_up("Ada"))
    desk.do(f"{PAGE}/tools/disqualify/{ada.id}", has_started="no", reason="Two accounts")
    browser = signed_in(site, "Ada")
    assert "“Two accounts”. $11.00 went to your balance." in words(browser.get("/rules"))
    for _ in "before a restart", "after":
        page = browser.get(PAGE)
        assert "You were disqualified from this tournament." in words(page)
        assert not re.search(r">Register\b", page.text)
        submit(browser, f"{PAGE}/register", "/account")
        site.restart()
        browser = signed_in(site, "Ada")
    assert (site.balance(ada), site.faults()) == (START, [])


def test_a_recaps_graph_has_the_chips_that_were_rebought(site):
    evening = Evening(site, rebuys="1", rebuy_price="3", starting_chips="1000")
    evening.start()
    for each in (evening.ada, evening.sam):
        evening.runner.ask(Rebuy(each.id, 1))
    play_out(site)
    with site.live.database.read() as connection:
        [chapter] = recap.of_night(connection, evening.game_id, 1).chapters
    assert sorted(chapter.moments[-1].stacks.values()) == [0, 4000]


def test_cancelling_says_so_when_the_house_takes_back_all_that_is_left(site):
    desk, terms = Desk(site), {"payouts": (50_00, 30_00, 20_00), "least_entrants": 3}
    runner, ada, *_ = begin(site, "Ada", "Bob", "Cleo", guarantee=1000_00, **terms)
    runner.ask(Disqualify(ada.id, "abuse", has_started=True))
    page = desk.read(f"{PAGE}/cancel")
    assert "$800.00 of the house’s money goes back to it." in page
    assert "That leaves nothing for those who are still in." in page
    desk.do(f"{PAGE}/cancel", has_started="yes", reason="Rain")
    assert "The house took back what it had added and not yet paid out." in desk.read(PAGE)
    assert (house(site), site.faults()) == (3_00 - 170_00, [])


def test_a_sheet_with_a_big_blind_ante_above_the_big_blind_is_pasted_and_dealt(site):
    levels = "Level\tSmall\tBig\tBB Ante\n1\t10\t20\t30\n2\t20\t40\t60"
    runner = create(site, Desk(site).client, levels=levels, late_levels="")
    register(runner, site.sign_up("Ada"), site.sign_up("Bob"))
    runner.ask(Start())
    [site.table_id] = runner.tables
    site.clock.elapsed += 10
    site.settle()
    site.wait_for_turn()
    site.restart()
    assert site.table.running.hand.pot == 10 + 20 + 30
    assert "ante" not in [fault.option for fault in faults_of(site.table.settings)]
    play_out(site)
    assert site.faults() == []
