"""Each route's scope. It is stated here a second time, so a new route fails until it is."""

import re
from dataclasses import replace

import pytest

from poker.services.staff.roles import Scope
from poker.web.api.app import create_api, specification
from tests.web.api.caller import Caller, error
from tests.web.client import signed_up
from tests.web.routes import shape

NEEDS = {
    "read": """
        GET/players GET/players/<id> GET/players/<id>/transactions
        GET/cash-requests GET/cash-requests/<id> GET/tables GET/tables/<id>
        GET/tournaments GET/tournaments/<id> GET/tournaments/<id>/entries
        GET/hands GET/hands/<number> GET/leaderboards GET/leaderboards/<id> GET/leaderboards/month
        GET/reports/totals GET/reports/days GET/reports/players GET/reports/tables
        GET/reports/tournaments
        GET/applications GET/applications/<id> GET/groups GET/groups/<id> GET/groups/<id>/members
    """,
    "players": """
        POST/players POST/players/<id>/suspend POST/players/<id>/unsuspend
        POST/players/<id>/welcome-link POST/applications/<id>/approve POST/applications/<id>/decline
        POST/groups/<id>/members POST/groups/<id>/members/<player_id>/remove
    """,
    "money": """
        POST/players/<id>/adjustments POST/cash-requests/<id>/confirm POST/cash-requests/<id>/reject
        POST/cash-requests/<id>/start-paying POST/cash-requests/<id>/stop-paying
    """,
    "tables": "POST/tables POST/tables/<id>/state",
    "tournaments": """
        POST/tournaments POST/tournaments/<id>/entries
        POST/tournaments/<id>/entries/<entry_id>/refund
        POST/tournaments/<id>/start POST/tournaments/<id>/<control> POST/tournaments/<id>/cancel
    """,
    "webhooks": "POST/webhooks POST/webhooks/<id>/remove",
    "sign-in": "POST/players/<id>/sign-in-link",
}
STATED = {route: scope for scope, routes in NEEDS.items() for route in routes.split()}


def routes(site):
    """Each as it is stated above, with a method and a path."""
    for rule in create_api(site.live).url_map.iter_rules():
        if rule.endpoint != "openapi":
            (method,) = rule.methods - {"HEAD"}
            name = shape(rule).removeprefix("/api/v1")
            yield method + name, method, re.sub(r"<\w+>", "1", name.replace("<control>", "pause"))


@pytest.mark.parametrize("scope", Scope)
def test_every_route_lets_in_exactly_its_scope(site, scope):
    site.sign_up("Ada")
    caller = Caller(site, scope)
    assert {name for name, _, _ in routes(site)} == STATED.keys()
    for name, method, path in routes(site):
        answer = caller.open(method, path)
        assert answer.status_code not in (401, 500), name
        assert (answer.status_code == 403) == (STATED[name] != scope), name


def test_no_route_takes_a_cookie_a_wrong_token_or_a_revoked_one(site):
    operator, caller = signed_up(site), Caller(site)
    site.sql("UPDATE users SET role = 'operator' WHERE id = 1")
    site.sql(f"UPDATE users SET closed_at = created_at WHERE id = {caller.id}")
    for name, method, path in routes(site):
        for given in ("", "Bearer", "Bearer fairfelt_0", f"Bearer {caller.secret}", "Basic eDp5"):
            answer = operator.open(
                f"/api/v1{path}", method=method, headers={"Authorization": given}
            )
            assert error(answer) == (401, "unauthorized"), name
            assert answer.headers["WWW-Authenticate"] == "Bearer"


def test_a_token_opens_no_page(site, bot):
    page = site.app.test_client().get("/staff", headers={"Authorization": f"Bearer {bot.secret}"})
    assert page.location == "/login?next=/staff"


def test_the_reference_gives_each_route_its_scope():
    documented = {
        method.upper() + re.sub(r"{(\w+)}", r"<\1>", path.removeprefix("/api/v1")): each["security"]
        for path, methods in specification()["paths"].items()
        for method, each in methods.items()
        if method != "parameters"
    }
    assert documented == {route: [{"token": [scope]}] for route, scope in STATED.items()}


def test_each_token_has_a_rate_of_its_own(site, bot):
    site.live.config = replace(site.live.config, api_requests_a_minute=3)
    answers = [bot.get("/tables") for _ in range(4)]
    assert [each.status_code for each in answers] == [200, 200, 200, 429]
    assert error(answers[-1]) == (429, "rate_limited")
    assert 0 < int(answers[-1].headers["Retry-After"]) <= 60
    assert Caller(site).get("/tables").status_code == 200


def test_a_closed_site_answers_no_token(site, bot):
    site.change_settings(is_open=False)
    assert error(bot.get("/players")) == (503, "site_is_closed")


def test_a_token_acts_on_neither_staff_nor_a_token(site, bot):
    staff = site.make_staff(site.sign_up("Cas"), "cashier")
    event = bot.do("/tournaments", name="Friday", buy_in=100)["id"]
    for answer in (
        bot.post(f"/players/{staff.id}/adjustments", change=1, reason="x"),
        bot.post(f"/players/{staff.id}/suspend", reason="x"),
        bot.post(f"/players/{staff.id}/welcome-link"),
        bot.post(f"/tournaments/{event}/entries", player_id=staff.id),
    ):
        assert error(answer) == (409, "operator_only_for_staff")
    assert error(bot.post(f"/players/{bot.id}/adjustments", change=1, reason="x"))[0] == 404
    assert [each["name"] for each in bot.every("/players")] == ["Cas"]


def test_the_houses_money_goes_into_a_tournament_only_with_the_money_scope(site):
    terms = {"name": "Friday", "buy_in": 0, "added": 100_00}
    assert Caller(site, Scope.TOURNAMENTS).post("/tournaments", **terms).status_code == 409
    assert (
        Caller(site, Scope.TOURNAMENTS, Scope.MONEY).post("/tournaments", **terms).status_code
        == 201
    )
