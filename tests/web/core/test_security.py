import re

from poker.home_game.tables import home_table
from poker.services.accounts import links
from poker.services.home_games import games
from tests.web.client import HANDSHAKE, hidden_fields, words
from tests.web.routes import Furnished


def test_every_form_needs_its_csrf_token(site):
    world = Furnished(site)
    # An import is refused unread to all but its game's host, so the operator hosts one.
    world.values["game_id"], host = "game-1", world.people["operator"]
    site.write(lambda db: games.create(db, home_table("game-1", "Friday"), host, site.clock.now()))
    clients = [world.browser(who)[0] for who in ("operator", "visitor")]
    others = hidden_fields(site.app.test_client().get("/login"))
    forms = [(rule, path) for rule, method, path in world.routes() if method == "POST"]
    assert len(forms) > 40
    for rule, path in forms:
        for token in ({}, others):
            page = clients[rule.endpoint.startswith("auth.")].post(path, data=token)
            assert (page.status_code, "That form has expired" in words(page)) == (400, True), path


def test_every_page_has_the_policy_and_nothing_that_it_would_block(site):
    for path, page in Furnished(site).pages():
        policy = page.headers["Content-Security-Policy"]
        assert (policy.startswith("default-src 'self';"), "unsafe" in policy) == (True, False)
        assert not re.search(r" style=| hx-on| on[a-z]+=|<style|<script>", page.text), path
        assert page.cache_control.no_store


def test_an_oversized_form_is_refused(site):
    assert site.app.test_client().post("/login", data={"username": "x" * 70_000}).status_code == 413


def test_no_socket_opens_on_a_site_that_is_stopping_or_full(site):
    client = site.app.test_client()
    site.app.config["MOST_SOCKETS"] = 0
    assert "site is full" in words(client.get("/ws", headers=HANDSHAKE))
    site.live.stop_play()
    assert "site is restarting" in words(client.get("/ws", headers=HANDSHAKE))


def test_a_fault_on_a_link_does_not_log_the_link(site, monkeypatch, caplog):
    monkeypatch.setattr(links, "find", lambda *_, **__: 1 / 0)
    token = "a" * 40
    assert site.app.test_client().get(f"/reset/{token}").status_code == 500
    assert ("/reset/<token>" in caplog.text, token in caplog.text) == (True, False)


def test_a_new_role_voids_the_reset_links_that_staff_may_hold(site):
    client, token = Furnished(site).browser("operator")
    site.live.database.write(lambda db: links.make(db, links.Purpose.RESET, 1, site.clock.now()))
    form = hidden_fields(client.get("/staff/players/1/role")) | token
    client.post("/staff/players/1/role", data=form | {"role": "operator", "reason": "Test"})
    assert site.sql("SELECT role FROM users WHERE id = 1") == [("operator",)]
    assert site.sql("SELECT 1 FROM links WHERE expires_at > '2030-01-01 00:01'") == []
