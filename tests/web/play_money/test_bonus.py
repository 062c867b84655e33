"""A bonus to everyone."""

import pytest

from poker.services.accounts import closing, guests
from poker.services.money import debts, ledger
from poker.store.database import WriteFailed
from tests.web.client import words
from tests.web.hands.past import signed_in
from tests.web.play_money.club import PAGE, give_bonus, new_key, notices, take_a_break
from tests.web.staff.desk import Desk

BONUS = f"{PAGE}/bonus"


def test_it_asks_first_and_pays_once_to_those_who_may_play(site):
    cashier, now = Desk(site, "Cass", "cashier"), site.clock.now()
    ada, resting, gone = map(site.sign_up, ("Ada", "Rex", "Gil"))
    take_a_break(site, resting)
    site.write(lambda db: closing.close_own(db, gone.id, now))
    site.write(lambda db: guests.create(db, "Gus", now))
    screen = site.watch(ada)
    form = {"request": new_key(), "amount": "25", "note": "<b>Happy</b> {new} year"}

    assert "Type a line" in cashier.refused(BONUS, **form | {"note": " "})
    assert "from 1¢" in cashier.refused(BONUS, **form | {"amount": "0"}, step="confirm")
    assert "Players 2 Left out, as kept from play 1 In all $50.00" in cashier.do(BONUS, **form)
    assert site.balance(ada) == 1000_00
    assert "2 players got $25.00 each" in cashier.do(BONUS, **form, step="confirm")
    assert "already paid a bonus of $25.00" in cashier.do(BONUS, **form, step="confirm")

    assert site.sql("SELECT count(*) FROM transfers WHERE kind = 'bonus'") == [(2,)]
    assert [site.balance(each) for each in (ada, cashier, resting)] == [1025_00, 1025_00, 1000_00]
    assert "$25.00 in play money: &lt;b&gt;Happy&lt;/b&gt; {new} year" in screen.text
    assert "Bonus" in words(signed_in(site, "Ada").get("/account/transactions"))
    assert "paid a bonus of $25.00 to 2 players" in cashier.read("/staff/log")
    assert (notices(site, resting), site.faults()) == ([], [])
    assert "Only the operator can change this" in cashier.read(PAGE)


def test_it_goes_to_a_debt_first(site):
    ada, now = site.sign_up("Ada"), site.clock.now()

    def overdraw(db):
        debts.cover(db, ada.id, 1010_00, now)
        ends = ledger.player_account(ada.id), ledger.CASHIER
        ledger.make(db, ledger.Transfer("taken", ledger.Kind.ADJUSTMENT, *ends, 1010_00), now)

    site.write(overdraw)
    give_bonus(site, 25_00)
    assert (site.balance(ada), site.faults()) == (15_00, [])


def test_one_that_fails_at_its_last_step_pays_nobody(site):
    ada = site.sign_up("Ada")
    site.fail_writes("staff_log")
    with pytest.raises(WriteFailed):
        give_bonus(site, 25_00)
    assert (site.balance(ada), notices(site, ada)) == (1000_00, [])
