from datetime import timedelta

import gevent

from poker.live import schedule
from poker.live.jobs import audit_process
from poker.operations.staff import whole_site
from poker.rules.actions import Verb
from poker.services.staff.figures import figures
from tests.web.client import signed_up, submit, words
from tests.web.staff.desk import Desk, logged

DAY = 24 * 3600


def audited(site):
    with gevent.Timeout(60):
        while site.live.auditor.is_running:
            gevent.sleep(0.02)


def test_the_figures_follow_play_across_midnight_and_leave_out_void_hands(site, desk):
    site.deal_heads_up()
    site.play_raked_hand()
    page = desk.read("/staff")
    for figure in ("2 seated · 3 accounts", "Hands today 1 1 in all", "Money held $2,999.94"):
        assert figure in page
    assert "$0.06 today · $0.06 in 30 days" in page

    site.clock.elapsed += DAY
    page = desk.read("/staff/live")
    assert "Hands today 0 1 in all" in page
    assert "Tue 1 Jan 1 $0.06" in page
    with site.live.database.read() as connection:
        later = figures(connection, site.clock.now() + timedelta(days=29), None)
    assert (later.hands, sum(day.rake for day in later.days)) == (1, 0)

    desk.do("/staff/hands/1/void", reason="A misdeal", shortfall="0")
    page = desk.read("/staff/live")
    assert "Tue 1 Jan 0 $0.00" in page
    assert "Money held $3,000.00" in page


def test_any_staff_announce_stop_dealing_and_open_the_site(site):
    desk, (ada, _) = Desk(site, "Sam", "staff"), site.deal_heads_up()
    screen = site.watch(ada)
    assert "at most 200" in desk.refused("/staff/announcement", text="x" * 201)
    desk.do("/staff/announcement", text="Back <b>soon</b>")
    assert "Back &lt;b&gt;soon" in screen.text
    assert "Showing now" not in desk.do("/staff/announcement/end")

    for _ in range(2):
        assert "1 hand still in play" in desk.do("/staff/dealing", dealing="stop")
    site.act(Verb.FOLD)
    site.wait(30)
    assert "Dealing is stopped. No hand is in play." in desk.read("/staff/live")
    desk.do("/staff/dealing", dealing="resume")
    assert site.wait_for_turn()
    assert logged(site)[-2:] == ["stopped the dealing", "resumed the dealing"]

    site.change_settings(is_open=False)
    assert "The site is closed" in desk.read("/staff")
    desk.do("/staff/open")
    assert site.live.settings.is_open


def test_an_audit_that_fails_is_loud_and_survives_a_restart(site, desk, caplog):
    site.sql("UPDATE accounts SET balance = 1 WHERE kind = 'house'")
    for _ in range(2):
        assert "Running…" in desk.do("/staff/audit")
    audited(site)
    assert logged(site) == ["ran the audit"]
    assert "do not balance" in caplog.text
    assert "books do not balance. See the console." in desk.read("/terms")
    site.restart()
    assert "House has a balance of $0.01" in Desk(site, "Sam", "staff").read("/staff/live")


def test_the_audit_runs_by_itself_once_a_night(site, desk, monkeypatch):
    keeper = site.live.auditor
    monkeypatch.setattr(audit_process.sys, "executable", "false")  # exits with 1, and says nothing
    whole_site.run_audit(site.live, desk.id)
    audited(site)
    for hour in (4, 28):
        site.clock.elapsed = hour * 3600 - 1
        assert not keeper.is_due
        site.clock.elapsed += 1
        assert keeper.run_if_due in [job.work for job in schedule.jobs(site.live)]
        keeper.run_if_due()
        audited(site)
    assert site.sql("SELECT count(*) FROM audits") == [(3,)]
    assert "The audit could not finish" in desk.read("/staff/live")


def test_a_closed_site_offers_no_dead_end_and_still_lets_a_player_exclude_themselves(site, desk):
    player, visitor = signed_up(site, "Ada"), site.app.test_client()
    site.change_settings(is_open=False)
    for client in (player, visitor):
        page = client.get("/")
        assert (page.status_code, 'href="/account/limits"' in page.text) == (503, True)
        assert "Go to the lobby" not in page.text
    for path in ("/", "/login", "/terms"):
        assert "Sign up" not in words(visitor.get(path))
    assert visitor.get("/account/limits").location == "/login?next=/account/limits"
    path = "/account/limits/self_exclusion"
    assert submit(player, path, "/account/limits", length="For good").status_code == 303
    assert site.sql("SELECT kind FROM restrictions") == [("self_exclusion",)]
    assert player.get("/account/cashier").status_code == 503
