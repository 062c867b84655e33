"""The starting balance and refills."""

import pytest

from poker.operations import money
from poker.operations.staff import play_money
from poker.services.play_money import bonuses, new_season
from poker.services.protection import limits
from poker.text.refusal import Refusal
from tests.web.client import words
from tests.web.hands.past import signed_in
from tests.web.play_money.club import PAGE, begin_season, enter_event, new_key, set_balance
from tests.web.staff.desk import logged

SAVE = f"{PAGE}/allowance"
DAILY = {
    "starting_balance": "0",
    "has_refills": "y",
    "refill_to": "50",
    "refill_below": "10",
    "refill_hours": "24",
}
PLACES_TO_REFILL = ("/", "/account/cashier", "/tables/nl10/seats/1")


def refill(site, person):
    return money.refill(site.live, person.id, new_key()).amount


def test_a_refill_comes_once_in_its_period_and_every_page_says_when(site, boss):
    assert "Saved" in boss.do(SAVE, **DAILY)
    assert logged(site) == ["changed the starting balance", "changed refills"]
    ada = site.sign_up("Ada")
    client = signed_in(site, "Ada")
    assert site.balance(ada) == 0
    assert "A new account starts with" not in words(site.app.test_client().get("/"))
    terms = "less than $10 can refill, for free, back up to $50. Refills are at least 24 hours"
    assert terms in words(client.get("/rules"))
    for path in PLACES_TO_REFILL:
        assert "Refill with $50.00" in words(client.get(path))

    assert refill(site, ada) == 50_00
    set_balance(site, boss, ada, 1_00)
    site.clock.elapsed += 24 * 3600 - 1
    for path in PLACES_TO_REFILL:
        assert "cannot refill again until Wed 2 Jan, 00:00 UTC" in words(client.get(path))
    with pytest.raises(Refusal, match="cannot refill again"):
        refill(site, ada)
    site.clock.elapsed += 1
    assert refill(site, ada) == 49_00

    site.clock.elapsed += 1
    begin_season(site)  # which takes that refill back
    assert (site.balance(ada), refill(site, ada), site.faults()) == (0, 50_00, [])


def test_an_entry_and_a_deposit_limit_count_against_a_refill(site, boss):
    ada = site.sign_up("Ada")
    enter_event(site, ada)
    set_balance(site, boss, ada, 0)
    boss.do(SAVE, **DAILY | {"refill_below": "1"})
    with pytest.raises(Refusal, match="and your entry"):
        refill(site, ada)
    bob, now = site.sign_up("Bob"), site.clock.now()
    site.write(lambda db: limits.ask_for(db, bob.id, limits.Kind.DEPOSIT_WEEK, 20_00, now))
    assert refill(site, bob) == 20_00


def test_with_no_refills_a_player_is_told_to_ask_staff(site, boss):
    boss.do(SAVE, **DAILY | {"has_refills": "", "starting_balance": "250"})
    assert "starts with $250 in play money" in words(site.app.test_client().get("/"))
    ada = site.sign_up("Ada")
    client = signed_in(site, "Ada")
    assert site.balance(ada) == 250_00
    assert "ask staff" not in words(client.get("/"))
    set_balance(site, boss, ada, 0)
    for path in PLACES_TO_REFILL:
        assert "If you run out of play money, ask staff" in words(client.get(path))
    with pytest.raises(Refusal, match="no refills"):
        refill(site, ada)


def test_bad_terms_save_nothing(site, boss):
    before = site.live.settings
    for bad, why in (
        ({"starting_balance": "1,000,000.01"}, "to $1,000,000"),
        ({"refill_to": "0"}, "from 1¢"),
        ({"refill_below": "50.01"}, "cannot be more than"),
        ({"refill_below": "lots"}, "lots"),
        ({"refill_hours": "5"}, "Nothing was saved"),
    ):
        assert why in boss.refused(SAVE, **DAILY | bad)
    with pytest.raises(Refusal, match="cannot be more than"):
        play_money.change_allowance(site.live, None, refill_to=5_00)
    assert (site.live.settings, logged(site)) == (before, [])


def test_none_of_it_exists_with_real_money(site, boss):
    assert PAGE in boss.get("/staff/cashier").text
    assert PAGE in boss.get("/staff/settings").text
    site.sql("""INSERT INTO site_settings VALUES ('money', '"real"')""")
    site.reload_settings()
    assert PAGE not in boss.get("/staff/cashier").text + boss.get("/staff/settings").text
    assert boss.get(PAGE).status_code == 404
    for operation in (
        lambda: play_money.change_allowance(site.live, None, starting_balance=5),
        lambda: play_money.pay_bonus(site.live, None, bonuses.Bonus(5, "Hi", new_key())),
        lambda: play_money.begin_season(site.live, None, new_season.Terms(2, 1000_00)),
    ):
        with pytest.raises(Refusal, match="only for play money"):
            operation()
