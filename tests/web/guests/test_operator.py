from contextlib import closing
from datetime import UTC, datetime

import pytest

from poker.cli.main import main
from poker.home_game import orders
from poker.operations import signing_in
from poker.rules.actions import Verb
from poker.services.accounts import recovery
from poker.services.money import staff_cashier
from poker.services.staff import sanctions
from poker.services.staff.roles import Role
from poker.store.instance import Instance
from poker.table.commands import TopUp
from poker.text.refusal import Refusal
from tests.site import PASSWORD, FakeClock, OpenSite, give_database
from tests.web.client import submit, words
from tests.web.guests.party import Party

SETTINGS = {"name": "Fairfelt", "currency": "$", "sign_up": "open", "games_per_host": "3"}
SETTINGS |= {"allows_uploads": "y"}


def test_with_guests_off_the_seated_play_on_and_no_other_sits(site, party):
    party.guest("Sam"), party.guest("Late")
    sam, console = site.sit(party.person("Sam"), 2), party.browser
    site.make_staff(party.host, "operator")
    assert (
        submit(console, "/staff/settings", **SETTINGS | {"games_per_host": "0"}).status_code == 422
    )
    submit(console, "/staff/settings", **SETTINGS | {"name": "Bob's", "home_games": "y"})
    log = words(console.get("/staff/log"))
    assert "turned guests off" in log
    assert "“Fairfelt” → “Bob's”" in log
    assert "home games" not in log
    site.runner.ask(TopUp(sam.id, 5_00, "again"))
    with pytest.raises(Refusal, match="no longer takes guests"):
        site.sit(party.person("Late"), 3)


def test_with_real_money_games_start_off_and_guests_stay_off(site, party):
    site.make_staff(party.host, "operator")
    site.sql("""INSERT INTO site_settings VALUES ('money', '"real"')""")
    site.reload_settings()
    assert "turned home games off" in site.app.test_client().get(party.link).text
    submit(party.browser, "/staff/settings", **SETTINGS, home_games="y", guests="y")
    assert "does not take guests" in site.app.test_client().get(party.link).text


def test_staff_see_a_game_and_its_guests_and_can_end_it_while_paused(site, party):
    party.guest()
    party.deal()
    party.order(orders.Pause())
    console, sam = party.browser, party.person("Sam")
    staff, now = site.make_staff(party.host, "operator").id, site.clock.now()
    assert "Ada’s home game · 2 of 9 seated" in words(console.get("/staff/tables"))
    assert "Sam Guest" in words(console.get("/staff/players?show=guests&q=sa"))
    assert "Friday, as Sam" in words(console.get(f"/staff/players/{sam.id}"))
    for action in (
        lambda db: recovery.issue_reset(db, staff, sam.id, now),
        lambda db: staff_cashier.check_may_adjust(db, staff, sam.id),
        lambda db: sanctions.give_role(db, sanctions.Order(staff, sam.id, "", "", now), Role.STAFF),
    ):
        with pytest.raises(Refusal, match="are a guest"):
            site.live.database.write(action)
    assert console.get("/staff/tables/game-1/edit").status_code == 403
    submit(console, "/staff/tables/game-1/close")
    site.wait(120)
    assert (site.game.is_over, site.faults()) == (True, [])


def test_a_restore_keeps_out_the_removed_and_keeps_a_guests_new_account(tmp_path):
    give_database(instance := Instance(tmp_path / "instance"))
    copy = [str(tmp_path / "copy.sqlite3"), "--instance", str(instance.folder)]
    with closing(OpenSite(instance, FakeClock(datetime.now(UTC)))) as site:
        party = Party(site)
        browser, _ = party.guest("Sam"), party.guest("Rude")
        party.deal()
        site.act(Verb.CALL)
        assert main(["backup", *copy]) == 0
        submit(browser, "/signup", username="samuel", password=PASSWORD, adult="y")
        party.guest("Ada2")
        site.act(Verb.FOLD)
        party.order(orders.Remove(party.person("Rude")))
        party.order(orders.ReplaceInvite("fresh"))
        site.close()
        assert main(["restore", *copy]) == 0
        site.restart()
        [(news,)] = site.sql(
            "SELECT words(text) FROM notices WHERE words(text) LIKE '%lost the latest play%'"
        )
        assert news.endswith("its last night stood at: Ada $0.50, Sam −$0.50.")
        assert site.sql("SELECT invite FROM games") == [("fresh",)]
        assert site.sql("SELECT name FROM members WHERE removed_at IS NOT NULL") == [("Rude",)]
        assert site.sql("SELECT name FROM users") == [("Ada",), ("samuel",), ("Rude",)]
        samuel = site.signed_in_with(signing_in.sign_in(site.live, "samuel", PASSWORD))
        assert samuel.id == party.person("Sam").id
        assert site.sql("SELECT brought - taken FROM sittings") == [(0,), (0,)]
        assert site.faults() == []
