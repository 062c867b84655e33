"""A restore across a bonus and a new season."""

import pytest

from poker.operations.staff import reconciling
from poker.text.refusal import Refusal
from tests.services.restore.club import PAGE, restored
from tests.web.client import words
from tests.web.hands.past import signed_in
from tests.web.money.cashier import post
from tests.web.play_money.club import begin_season, give_bonus, set_balance


@pytest.fixture
def people(site, command):
    """Restored to before an adjustment, a new player, a new season and a bonus."""
    boss, ada = site.make_staff(site.sign_up("Boss"), "operator"), site.sign_up("Ada")
    set_balance(site, boss, ada, 400_00)
    assert command("backup")[0] == 0
    site.clock.elapsed += 1
    set_balance(site, boss, ada, 700_00)
    cy = site.sign_up("Cy")
    site.clock.elapsed += 1
    begin_season(site)
    give_bonus(site, 25_00)
    restored(site, command)
    return boss, ada, cy


def movement(site, kind):
    return site.sql(f"SELECT id FROM movements WHERE kind = '{kind}'")[0][0]


@pytest.mark.parametrize("restores", [1, 2])
def test_applying_all_brings_back_the_season_with_its_standings(site, command, people, restores):
    if restores == 2:
        restored(site, command)
    client = signed_in(site, "Boss")
    assert "a new season, which comes back with it" in words(client.get(PAGE))
    assert client.get("/seasons/1").status_code == 404
    with pytest.raises(Refusal, match="not reconciled"):
        begin_season(site)
    post(client, f"{PAGE}/apply")
    assert ([*map(site.balance, people)], site.faults()) == ([1025_00] * 3, [])
    assert "1 Cy $1,000.00 3 Ada $700.00" in words(client.get("/seasons/1"))


def test_what_is_left_out_undoes_the_season_and_cannot_enter_a_later_one(site, people):
    boss, ada, _ = people
    client = signed_in(site, "Boss")
    for kind in ("play", "adjustment"):
        post(client, f"{PAGE}/{movement(site, kind)}/leave-out")
    assert (site.balance(ada), client.get("/seasons/1").status_code) == (400_00, 404)
    site.clock.elapsed += 1
    begin_season(site)
    assert "Ada $400.00" in words(client.get("/seasons/1"))
    with pytest.raises(Refusal, match="before this season began"):
        reconciling.apply(site.live, boss.id, movement(site, "adjustment"))
    assert (site.balance(ada), site.faults()) == (1000_00, [])
