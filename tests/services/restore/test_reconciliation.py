"""Money that moved between a backup and its restore. Ada starts with $309, and Bob with $50."""

import re
from dataclasses import replace
from datetime import timedelta

import pytest

from poker.services.money import cashier, staff_cashier
from poker.services.money.cash_requests import Kind
from poker.services.protection import restrictions
from poker.text.refusal import Refusal
from poker.tournament.commands import AnswerDeal, AskForDeal, Rebuy, Register, Unregister
from tests.live.runners.test_tournaments import HEADS_UP, register
from tests.services.restore.club import PAGE, write
from tests.web.client import words
from tests.web.hands.past import signed_in
from tests.web.money.cashier import post

pytestmark = pytest.mark.usefixtures("funds")


def listed(club):
    return club.site.sql("SELECT kind, state FROM movements ORDER BY made_at, id")


def test_a_withdrawal_that_waited_in_the_copy_and_was_paid_since_is_paid(club, command):
    number = club.ask(club.ada, Kind.WITHDRAWAL, 100_00)
    command("backup")
    club.pay(number)
    club.restore()
    for action in ("reject", "pay", "confirm"):
        answer = club.press(f"/staff/cashier/{number}/{action}", reason="No", reference="Again")
        assert "was already confirmed" in answer
    with pytest.raises(Refusal, match="already confirmed"):
        write(club.site, cashier.cancel, club.ada.id, number)
    assert "It was paid. Do not pay it again. Applied by the restore" in club.read()
    assert club.balances() == (209_00, 50_00)


def test_one_that_was_asked_for_since_must_be_applied_before_the_site_opens(club, command):
    waiting = club.ask(club.ada, Kind.WITHDRAWAL, 9_00)
    command("backup")
    club.pay(number := club.ask(club.ada, Kind.WITHDRAWAL, 100_00))
    assert "Movements of money to apply again: 1." in club.restore()
    assert "The site is closed to players" in club.read("/")
    assert "The restore is not finished" in club.read("/staff")
    assert "stays closed" in club.press("/staff/open")
    assert "not reconciled yet" in club.press(f"/staff/cashier/{waiting}/pay")
    assert "cannot be left out" in club.press(f"{PAGE}/1/leave-out")
    assert "Ada $300.00 $200.00" in club.read()

    assert ["Applied." in club.press(f"{PAGE}/1/apply") for _ in range(2)] == [True, False]
    assert "Nothing was waiting" in club.apply_all()
    assert club.balances() == (200_00, 50_00)
    assert f"Reference BANK-{number}" in club.read(f"/staff/cashier/{number}")
    assert club.read("/staff/log").count("applied again a withdrawal of $100.00 for Ada") == 1
    assert "The site is open" in club.press("/staff/open")


@pytest.mark.parametrize("is_in_the_copy", [True, False])
def test_a_deposit_is_there_though_its_player_has_since_taken_a_break(
    club, command, is_in_the_copy
):
    command("backup")
    number = club.ask(club.bob, Kind.DEPOSIT, 80_00)
    if is_in_the_copy:
        command("backup")
    club.confirm(number)
    write(club.site, restrictions.impose, club.bob.id, restrictions.Kind.BREAK, timedelta(days=7))
    club.restore()
    club.apply_all()
    assert club.balances() == (309_00, 130_00)


def test_a_chargeback_and_a_void_are_listed_and_applied(club, command):
    number, *_ = club.play(club.ada, club.bob)
    command("backup")
    club.adjust(club.ada, -120_00)
    club.site.clock.elapsed += 1
    club.void(number)
    club.restore()
    assert club.balances() == (309_94, 49_00)
    page = club.read()
    assert "$120.00 taken from Ada’s balance" in page
    assert "Collusion Bob +$1.00 The house −$0.06 Ada −$0.94" in page
    club.apply_all()
    assert (club.balances(), listed(club)) == (
        (189_00, 50_00),
        [("adjustment", "applied"), ("void", "applied")],
    )


def test_requests_that_came_to_nothing_move_nothing_and_stand_once(club, command):
    command("backup")
    club.ask(club.ada, Kind.WITHDRAWAL, 33_00)
    write(club.site, cashier.cancel, club.ada.id, club.ask(club.ada, Kind.WITHDRAWAL, 44_00))
    for _ in range(3):
        assert "to apply again: none" in club.restore()
        page = club.read()
        assert [page.count(f"Withdrawal of ${each}.00") for each in (33, 44)] == [1, 1]
        assert club.balances() == (309_00, 50_00)
    assert club.site.sql("SELECT count(*) FROM notices WHERE words(text) LIKE '%ask again%'") == [
        (1,)
    ]
    club.press("/staff/open")
    assert "lost your request to withdraw $33.00" in words(signed_in(club.site, "Ada").get("/"))
    assert club.ask(club.ada, Kind.WITHDRAWAL, 33_00) == 5


def test_a_withdrawal_that_was_being_paid_is_locked_again(club, command):
    command("backup")
    number = club.ask(club.ada, Kind.WITHDRAWAL, 100_00)
    write(club.site, staff_cashier.start_paying, number, club.boss.id)
    club.restore()
    assert "Withdrawals to check" in club.apply_all()
    club.confirm(number)
    assert club.balances() == (209_00, 50_00)


def test_winnings_that_were_withdrawn_come_back_with_the_results_of_play(club, command):
    command("backup")
    club.play(club.ada, club.bob)
    club.pay(club.ask(club.ada, Kind.WITHDRAWAL, 309_94))
    club.restore()
    assert "Ada +$0.94 The house +$0.06 Bob −$1.00" in club.read()
    club.apply_all()
    assert (club.balances(), club.site.sql("SELECT * FROM debts")) == ((0, 49_00), [])
    assert "$1.00 is taken back" in words(signed_in(club.site, "Bob").get("/account/limits"))


def test_what_is_left_out_stays_out_and_what_a_balance_then_lacks_is_owed(club, command):
    command("backup")
    club.adjust(club.bob, 1000_00, "By a thief")
    club.pay(club.ask(club.bob, Kind.WITHDRAWAL, 70_00))
    club.restore()
    club.press(f"{PAGE}/1/leave-out")
    for _ in range(2):
        assert "Bob $50.00 Owes $20.00" in club.read()
        club.apply_all()
        assert (club.balances(), club.owes(club.bob)) == ((309_00, 0), 20_00)
        club.restore()
    club.apply_all()
    [(id,)] = club.site.sql("SELECT id FROM movements WHERE state = 'left_out'")
    club.press(f"{PAGE}/{id}/apply")
    assert (club.balances(), club.owes(club.bob)) == ((309_00, 980_00), 0)


def test_a_failure_and_a_restart_in_the_middle_lose_nothing(club, command):
    command("backup")
    club.adjust(club.ada, 1_00)
    club.pay(club.ask(club.bob, Kind.WITHDRAWAL, 5_00))
    club.restore()
    club.site.fail_writes("cash_requests")
    assert "Everything is applied" not in club.apply_all()
    assert listed(club) == [("adjustment", "applied"), ("withdrawal", "waiting")]
    club.site.mend_writes()
    club.site.restart()
    club.apply_all()
    assert club.balances() == (310_00, 45_00)


def test_staff_can_read_it_but_only_the_operator_applies(club, command):
    club.site.make_staff(club.site.sign_up("Sam"))
    command("backup")
    club.adjust(club.ada, 1_00, "<b>Bonus</b>")
    club.restore()
    page = words((sam := signed_in(club.site, "Sam")).get(PAGE))
    assert ("<b>Bonus</b>" in page, "Apply all" in page) == (True, False)
    assert post(sam, f"{PAGE}/apply").status_code == 403


def test_an_entry_that_has_been_withdrawn_since_is_refunded_and_another_stays(club, command):
    runner = club.site.live.tournaments.runners[1]
    for person in (club.ada, club.bob):
        runner.ask(Register(person, "form"))
    command("backup")
    runner.ask(Unregister(club.bob.id))
    before = club.balances()
    assert "to apply again: none" in club.restore()
    assert club.balances() == before == (303_50, 50_00)


def test_a_request_that_was_asked_for_again_does_not_come_back(club, command, tmp_path):
    command("backup")
    first = club.ask(club.bob, Kind.DEPOSIT, 80_00)
    command("backup", later := tmp_path / "later.sqlite3")
    club.restore()
    club.deposit(club.bob, 80_00)
    club.restore(later)
    club.apply_all()
    with pytest.raises(Refusal, match="already cancelled"):
        club.confirm(first)
    assert club.balances() == (309_00, 130_00)


def test_a_void_is_refused_once_the_house_has_given_its_rake_back(club, command, tmp_path):
    command("backup")
    number, *_ = club.play(club.ada, club.bob)
    command("backup", later := tmp_path / "later.sqlite3")
    club.restore()
    club.press(f"{PAGE}/1/leave-out")
    club.restore(later)
    club.apply_all()
    with pytest.raises(Refusal, match="no longer holds"):
        club.void(number)
    assert club.balances() == (309_00, 50_00)


def test_applying_asks_first_and_says_what_it_does_to_each_balance(club, command):
    command("backup")
    club.adjust(club.ada, 1_00, "Bonus")
    club.restore()
    before, operator = club.balances(), signed_in(club.site, "Boss")
    assert not re.search('method="post" action="[^"]*/apply"', operator.get(PAGE).text)
    for path in f"{PAGE}/apply", f"{PAGE}/1/apply":
        assert "cannot be undone. Player Now Afterward Ada $309.00 $310.00" in words(
            operator.get(path)
        )
    assert club.balances() == before


def test_a_guarantee_rebuys_and_a_deal_since_the_copy_come_back_as_play(club, command):
    site, people = club.site, (club.ada, club.bob)
    terms = {
        "guarantee": 100_00,
        "bounty": 2_00,
        "rebuys": 1,
        "rebuy_levels": 1,
        "rebuy_price": 5_00,
    }
    runner = site.open_tournament(replace(HEADS_UP, late_levels=1, **terms))
    register(runner, *people)
    runner.ask(Rebuy(club.ada.id, 1))
    command("backup")
    runner.ask(Rebuy(club.bob.id, 1))
    site.wait(200)
    runner.ask(AskForDeal(club.ada.id))
    while not runner.tournament.talks.proposal:
        site.wait(5)
    for person in people:
        runner.ask(AnswerDeal(person.id, runner.tournament.talks.proposal.id))
    house = "SELECT balance FROM accounts WHERE kind = 'house'"
    before = club.balances(), site.sql(house)
    assert (sum(before[0]), before[1]) == (359_00 + 72_00, [(-72_00,)])
    club.restore()
    assert (sum(club.balances()), site.sql(house)) == (357_00, [(2_00,)])
    club.apply_all()
    assert (club.balances(), site.sql(house)) == before
