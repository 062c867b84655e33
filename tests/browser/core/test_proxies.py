"""The files in deploy/ with the real programs, and what a wrong proxy is told."""

import re

import psutil
import pytest
from playwright.sync_api import expect

from tests import proxies
from tests.bench.proxies import connect, post
from tests.browser.visitor import HOME_NETWORK
from tests.server import BRISK, fairfelt
from tests.site import PASSWORD

NO_HOST = {"proxy_set_header Host $http_host;": ""}
NO_UPGRADE = {"proxy_set_header Upgrade $http_upgrade;": ""}
NO_SOCKETS = {"location / {": "location / { if ($http_upgrade) { return 403; }"}


def start(server, proxy, config="proxies = 1"):
    proxies.need(proxy)
    server.set_timing(**BRISK)
    (server.instance.folder / "config.toml").write_text(config)
    return server.start()


def come(visit, name, port):
    return visit(name, url=f"https://{HOME_NETWORK}:{port}", ignore_https_errors=True)


@pytest.mark.parametrize("proxy", ["caddy", "nginx"])
def test_a_hand_is_played_over_https_and_through_a_restart(server, visit, proxy):
    with proxies.running(proxy, start(server, proxy)) as port:
        ada, bob = come(visit, "Ada", port), come(visit, "Bob", port)
        # A client's own forwarded header must not be believed.
        ada.context.set_extra_http_headers({"X-Forwarded-For": "203.0.113.9"})
        for visitor in (ada, bob):
            visitor.sign_up().open_table().buy_in("10")
        ada.raise_to("0.30")
        server.kill()
        server.start()
        bob.button("Fold").click()
        expect(ada.region("Table")).to_contain_text("Ada wins $0.20")
        assert {each["secure"] for each in ada.context.cookies() if each["httpOnly"]} == {True}
        assert "strict-transport-security" in ada.page.goto("/healthz").headers
    assert server.sql("SELECT DISTINCT address FROM sign_ins") == [("127.0.0.1",)]


@pytest.mark.parametrize(
    ("proxy", "config"), [("caddy", "proxies = 1"), ("caddy", ""), ("nginx", "proxies = 1")]
)
def test_a_proxy_keeps_no_idle_connection_that_a_form_could_be_lost_on(server, proxy, config):
    def kept():
        (process,) = (each for each in psutil.Process().children() if each.name() == proxy)
        ends = (each for each in process.net_connections() if each.raddr)
        return [end for end in ends if (end.raddr.port, end.status) == (server.port, "ESTABLISHED")]

    with proxies.running(proxy, start(server, proxy, config)) as port:
        connection = connect(port)
        # Closing comes a moment after answering, so on a busy machine one look may be too soon.
        assert any(post(connection) == 400 and not kept() for _ in range(50))
        assert post(connection, "x" * 100_000) == 413


@pytest.mark.parametrize(
    ("fault", "on_the_page", "in_the_log"),
    [
        (NO_HOST, "must pass on the Host header", "pass on the browser's Host header"),
        (NO_UPGRADE, "must pass on the Upgrade header", "pass on the Upgrade and Connection"),
        (NO_SOCKETS, "websocket does not reach it", None),
    ],
    ids=["Host", "Upgrade", "blocked"],
)
def test_a_wrong_proxy_is_named_and_seats_nobody(server, visit, fault, on_the_page, in_the_log):
    with proxies.running("nginx", start(server, "nginx", config=""), fault) as port:
        ada = come(visit, "Ada", port).sign_up().open_table()
        ada.button("Sit here").first.click()
        ada.button("Buy in").click()
        expect(ada.page.get_by_role("dialog")).to_contain_text("you were not seated")
        ada.button("Cancel").click()
        expect(ada.page.locator("#dialog")).to_be_empty()  # it has the same warning
        expect(ada.page.get_by_text("Reconnecting")).to_contain_text(on_the_page)
    assert server.sql("SELECT * FROM seats") == []
    assert not in_the_log or server.log.read_text().count(in_the_log) == 1


def test_a_form_that_fails_for_a_changed_host_says_so(server, visit):
    with proxies.running("nginx", start(server, "nginx"), NO_HOST) as port:
        ada = come(visit, "Ada", port)
        ada.page.goto("/login")
        ada.page.get_by_label("Username").fill("Ada")
        ada.page.get_by_label("Password", exact=True).fill(PASSWORD)
        ada.button("Sign in").click()
        expect(ada.page.get_by_role("main")).to_contain_text("must pass on the Host header")
    assert "pass on the browser's Host header" in server.log.read_text()


@pytest.mark.parametrize(
    ("fault", "config", "found"),
    [
        (None, "proxies = 1", "They get through.*They get through."),
        (None, "", "does not know that they came by HTTPS.*They get through."),
        (NO_HOST, "proxies = 1", "changes the Host header.*changes their Host header"),
        (NO_UPGRADE, "proxies = 1", "They get through.*pass on the Upgrade"),
    ],
    ids=["right", "not believed", "Host", "Upgrade"],
)
def test_the_console_checks_the_address_from_the_browser(server, visit, fault, config, found):
    with proxies.running("nginx", start(server, "nginx", config), fault) as port:
        olive = visit("Olive", ignore_https_errors=True).sign_up()
        fairfelt("user", "grant", "Olive", "--operator", "--instance", server.instance.folder)
        olive.page.goto("/staff/settings/address")
        olive.page.get_by_label("Public address").fill(f"{HOME_NETWORK}:{port}")
        olive.button("Save and check").click()
        expect(olive.page.get_by_role("heading", name=f"https://{HOME_NETWORK}")).to_be_visible()
        check = olive.region("From this browser")
        expect(check.get_by_text("Sockets, which tables need")).to_be_in_viewport()
        expect(check).to_contain_text(re.compile(found, re.DOTALL), use_inner_text=True)
        noted = server.sql("SELECT count(*) FROM site_settings WHERE name = 'checked_address'")
        assert noted == [(config != "" and not fault,)]
    olive.button("Check again").click()
    expect(check).to_contain_text(
        re.compile("No answer.*Not tried", re.DOTALL), use_inner_text=True
    )
