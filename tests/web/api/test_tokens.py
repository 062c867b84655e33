import re

import pytest

from poker.operations.staff import players
from poker.services.protection.restrictions import Kind
from poker.services.staff.roles import Role
from poker.services.staff.sanctions import Order
from tests.server import fairfelt
from tests.web.accounts.people import staff
from tests.web.api.caller import Caller
from tests.web.client import hidden_fields, submit, words


def status_with(site, secret):
    headers = {"Authorization": f"Bearer {secret}"}
    return site.app.test_client().get("/api/v1/players", headers=headers).status_code


def test_the_console_shows_a_token_once_and_stores_only_its_hash(site):
    boss = staff(site, "Boss", "operator")
    form = hidden_fields(boss.get("/staff/tokens")) | {
        "name": "<b>Site",
        "scopes": ["read", "money"],
    }
    (secret,) = {
        re.search("fairfelt_[0-9a-f]+", boss.post("/staff/tokens", data=form).text)[0]
        for _ in range(2)
    }
    assert status_with(site, secret) == 200
    page = boss.get("/staff/tokens")
    assert "<b>Site read, money Last used" in words(page)
    assert "webhooks Add webhooks of its own" in words(page)
    assert secret not in page.text
    assert secret[9:].encode() not in b"".join(
        x.read_bytes() for x in site.instance.folder.glob("*.sqlite3*")
    )
    assert "already" in words(submit(boss, "/staff/tokens", name="<B>site", scopes="read"))
    assert "Choose what" in words(submit(boss, "/staff/tokens", name="Other"))
    assert "(API)" not in words(boss.get("/staff/players"))
    for path in ("/staff/players/2", "/staff/players/2/transactions"):
        assert boss.get(path).status_code == 404
    assert boss.get("/staff/log?staff=2").status_code == 200
    submit(boss, "/staff/tokens/2/revoke")
    assert status_with(site, secret) == 401


@pytest.mark.parametrize("how", ["dismissed", "suspended"])
def test_an_operator_who_loses_the_console_takes_no_token_with_them(site, how):
    boss, other = (site.make_staff(site.sign_up(name), "operator") for name in ("Boss", "Olive"))
    theirs, of_the_server = Caller(site, by=boss.id), Caller(site)
    order = Order(other.id, boss.id, "Left the club", "", site.clock.now())
    if how == "dismissed":
        players.give_role(site.live, order, Role.STAFF)
    else:
        players.restrict(site.live, order, Kind.SUSPENSION, None)
    assert (status_with(site, theirs.secret), status_with(site, of_the_server.secret)) == (401, 200)


def test_the_command_makes_lists_and_revokes(site):
    site.close()

    def token(*arguments):
        return fairfelt("token", *arguments, "--instance", site.instance.folder)

    kept = token(
        "create", "Club site", "--scope", "money,read", "--scope", "sign-in"
    ).stdout.split()[-1]
    gone = token("create", "Bot", "--scope", "read").stdout.split()[-1]
    refused = token("create", "Other", "--scope", "admin")
    assert (refused.returncode, "--scope takes read," in refused.stderr) == (2, True)
    assert (token("revoke", "bot").returncode, token("revoke", "bot").returncode) == (0, 2)
    (listed,) = token("list").stdout.splitlines()[1:]
    assert re.fullmatch(r"Club site +[-\d]+ +never +read,money,sign-in", listed)
    site.open()
    assert (status_with(site, kept), status_with(site, gone)) == (200, 401)


def test_the_reference_links_only_to_this_site_and_to_what_it_has(site):
    page = site.app.test_client().get("/api/v1").text
    assert not re.search(r'(src|href)="(https?:)?//', page)
    assert set(re.findall('href="#([^"]+)"', page)) <= set(re.findall('id="([^"]+)"', page))
    assert "Idempotency-Key" in page.partition('id="adjust_balance"')[2].partition("</details>")[0]
