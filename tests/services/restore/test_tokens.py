"""Tokens and webhooks across a restore."""

from dataclasses import replace

from poker.operations import api
from tests.services.restore.club import PAGE
from tests.web.api.caller import Caller, error


def open_again(club):
    club.apply_all()
    club.site.change_settings(is_open=True)


def test_only_a_token_of_both_times_works_and_a_retry_credits_nothing(club, site, command):
    kept, revoked = Caller(site), Caller(site)
    site.live.config = replace(site.live.config, webhook_networks="127.0.0.1")
    kept.do("/webhooks", url="http://127.0.0.1:9/", topics=["tournament.cancelled"])
    command("backup")
    api.revoke_token(site.live, None, revoked.id)
    later, path = Caller(site), f"/players/{club.ada.id}/adjustments"
    kept.do(path, "prize", change=25_00, reason="Prize")
    later.do(path, change=1_00, reason="Tip")
    club.restore()
    assert error(kept.post(path, "prize", change=25_00, reason="Prize")) == (503, "site_is_closed")
    open_again(club)
    assert [each.get("/players").status_code for each in (kept, revoked, later)] == [200, 401, 401]
    assert kept.do(path, "prize", change=25_00, reason="Prize")["change"] == 25_00
    assert club.balances() == (26_00, 0)
    assert [each["name"] for each in kept.every("/players")] == ["Bob", "Ada", "Boss"]
    assert "Bot 3 (API) added $1.00" in club.read("/staff/log")
    assert site.sql("SELECT is_on FROM webhooks") == [(0,)]


def test_no_token_works_if_it_cannot_be_known_which_were_revoked(club, site, command):
    token = Caller(site)
    command("backup")
    club.lose_the_database()
    club.restore()
    assert token.get("/players").status_code == 401


def test_a_retry_does_not_bring_back_an_adjustment_that_was_left_out(club, site, command):
    bot, path = Caller(site), f"/players/{club.ada.id}/adjustments"
    command("backup")
    bot.do(path, "slip", change=2500_00, reason="Prize")
    club.restore()
    club.press(f"{PAGE}/1/leave-out")
    site.change_settings(is_open=True)
    retry = bot.post(path, "slip", change=2500_00, reason="Prize")
    club.press(f"{PAGE}/1/apply")
    assert error(retry) == (409, "listed_by_a_restore")
    assert bot.do(path, "slip", change=2500_00, reason="Prize")["balance"] == 2500_00
    assert club.balances() == (2500_00, 0)
