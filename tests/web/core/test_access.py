"""Who may use each route. It is stated here a second time, so a new route fails until it is."""

import re

import pytest
from flask import Flask

from poker.web.core import access
from tests.web.client import HANDSHAKE
from tests.web.routes import Furnished, shape

ANYONE = """
    / /ws /fairness /learn /rules /terms /responsible-gambling /shared/<token>
    /shared/<token>.<kind>
    /learn/help /learn/practice /language
    /signup /join/<token> /login /login/code /logout /reset /reset/<token> /confirm-email/<token>
    /welcome/<token> /enter/<token> /api/v1
    /application /application/news /application/withdraw /application/confirm/<token>
    /setup/<token> /probe/<token> /probe/<token>/ws
    /healthz /manifest.webmanifest /static/<filename>
    /static/v/<fingerprint>/<filename>
    /invite/<token> /claim /claim/state /claim/withdraw /return /tournaments /tournaments/ws
    /news /static/brand/<digest>/<name>.png /static/brand/<digest>/<theme>.css
    /notifications.js /cash-nights/<night_id> /cash-nights/<night_id>.ics
"""
GUESTS = """
    /account /account/ws /account/preferences /account/limits /account/limits/<name> /account/close
    /account/data.json /fairness/deals /fairness/seals/<seal> /hands /hands.<kind> /hands/results
    /hands/downloads /hands/sittings
    /account/quick-sizes
    /account/notifications /account/notifications/state /account/notifications/<action>
    /account/picture /account/reminders /account/reminders/stop
    /report /games /return/replace /claim/confirm
"""
PLAYERS = """
    /account/transactions /account/<sheet>.csv /account/cashier /account/cashier/refill
    /account/cashier/withdraw /account/security /account/password /account/email
    /account/email/confirm
    /cash-nights/<night_id>/<action>
    /account/devices/sign-out /account/devices/sign-out-all /account/two-step
    /account/two-step/codes /account/two-step/off
    /hands/last/<table_id> /tables/<table_id> /tables/<table_id>/ws /tables/<table_id>/leave
    /tables/<table_id>/seats/<seat> /tables/<table_id>/top-up /games/new /games/<game_id>/reopen
    /tables/<table_id>/top-up/maximum
    /account/picture/upload /account/picture/remove /account/picture/uploaded/<key>
    /tables/<table_id>/players/<handle> /tables/<table_id>/players/<handle>/<action>
    /tables/<table_id>/players/<handle>/picture/<key>
    /play /play/<key> /tables/<table_id>/move
    /tournaments/new /tournaments/<id>/manage /tournaments/<id>/hosting
    /tournaments/<id>/rebuy /tournaments/<id>/rebuy/decline /tournaments/<id>/add-on
    /tournaments/<id>/deal /tournaments/<id>/deal/agree /tournaments/<id>/deal/refuse
    /tournaments/<id>/deal/terms
    /tournaments/<id> /tournaments/<id>/ws /tournaments/<id>/register /tournaments/<id>/unregister
    /tournaments/<id>.ics /tournaments/<id>/reminder /tournaments/<id>/reminder/stop
    /leaderboards /leaderboards/<id> /leaderboards/series/<id> /account/leaderboards/<action>
    /series/<series_id>
    /seasons/<season>
"""
# tests/web/home_games has members. Here the id is a house table's.
MEMBERS = """
    /games/<game_id>/standings /games/<game_id>/standings.csv /games/<game_id>/standings/formula
    /games/<game_id>/standings/nights /games/<game_id>/standings/nights/<night_id>
    /games/<game_id>/standings/nights/new /games/<game_id>/standings/names
    /games/<game_id>/standings/requests /games/<game_id>/standings/seasons
    /games/<game_id>/import /games/<game_id>/import/<import_id>/undo
    /games/<game_id> /games/<game_id>/ws /games/<game_id>/nights/<number>
    /games/<game_id>/nights/<number>.csv /games/<game_id>/settings /games/<game_id>/<action>
    /games/<game_id>/players/<user_id> /games/<game_id>/players/<user_id>/<action>
    /games/<game_id>/players/<user_id>/readmit /games/<game_id>/claims
    /games/<game_id>/players/<user_id>/free-seat /games/<game_id>/tables
    /games/<game_id>/tables/<number>
    /games/<game_id>/next-night /games/<game_id>/next-night.ics /games/<game_id>/next-night/card
    /games/<game_id>/next-night/answer /games/<game_id>/next-night/call-off
    /games/<game_id>/nights/<number>/payments /games/<game_id>/nights/<number>/pay-note
    /games/<game_id>/nights/<number>/recap
"""
ITS_OWNER = """
    /hands/<number> /hands/<number>.<kind> /hands/<number>/share /hands/<number>/unshare
    /hands/<number>/bookmark
"""
ITS_ASKER = "/account/cashier/<request_id>/cancel"
# The staff's routes, in one block for each duty.
ANY_STAFF = """
    /staff /staff/live /staff/log /staff/players /staff/players/<user_id>
"""
MONEY_DUTY = """
    /staff/cashier /staff/cashier/<sheet>.csv /staff/cashier/<request_id>
    /staff/cashier/<request_id>/<action> /staff/reconciliation
    /staff/play-money /staff/play-money/bonus
    /staff/players/<user_id>/adjust /staff/players/<user_id>/transactions
    /staff/players/<user_id>/<sheet>.csv
"""
TOURNAMENTS_DUTY = """
    /staff/tournaments /staff/tournaments/<id> /staff/tournaments/<id>/<action>
    /staff/tournaments/<id>/cancel /staff/players/<user_id>/entries
    /tournaments/<id>/edit /tournaments/<id>/<action> /tournaments/<id>/cancel
    /tournaments/<id>/tools /tournaments/<id>/tools/time
    /tournaments/<id>/tools/disqualify/<user_id>
    /series/<series_id>/skip /series/<series_id>/put-back /series/<series_id>/stop
    /staff/leaderboards/months /staff/leaderboards/new /staff/leaderboards/<id>/edit
    /staff/leaderboards/<id>/delete
"""
CONDUCT_DUTY = """
    /staff/hands /staff/hands/<number> /staff/review /staff/review/<case_id>
    /staff/players/<user_id>/picture/<key> /staff/players/<user_id>/picture/<key>/remove
    /staff/players/<user_id>/impose/<kind> /staff/players/<user_id>/lift/<kind>
    /staff/players/<user_id>/restrictions /staff/players/<user_id>/sign-out
    /staff/tables/<table_id>/chat/<message_id>/remove
"""
TABLES_OR_CONDUCT_DUTY = """
    /staff/tables /staff/tables/<table_id> /staff/tables/<table_id>/live
"""
TABLES_DUTY = """
    /staff/tables/new /staff/tables/<table_id>/edit /staff/tables/<table_id>/<action>
    /staff/tables/<table_id>/cash-out /staff/tables/<table_id>/close /staff/hands/<number>/void
    /staff/cash-nights /staff/cash-nights/new /staff/cash-nights/<night_id>/edit
    /staff/cash-nights/<night_id>/skip /staff/cash-nights/<night_id>/put-back
    /staff/cash-nights/<night_id>/cancel
"""
MEMBERS_DUTY = """
    /staff/groups /staff/groups/<id> /staff/groups/<id>/rename /staff/groups/<id>/delete
    /staff/groups/<id>/members/<user_id>/add /staff/groups/<id>/members/<user_id>/remove
    /staff/applications /staff/applications/<id>/<action>
    /staff/invitations /staff/invitations/<invitation_id>/revoke
    /staff/players/import /staff/players/import/links.csv /staff/players/import/mail
    /staff/players/import/mail/stop
    /staff/players/<user_id>/keys/clear-two-step /staff/players/<user_id>/keys/close
    /staff/players/<user_id>/keys/reset /staff/players/<user_id>/keys/welcome
"""
SITE_DUTY = """
    /staff/announcement /staff/announcement/end /staff/audit /staff/dealing /staff/open /staff/mail
    /staff/reports /staff/reports/<sheet>.csv
    /staff/news /staff/news/<id> /staff/news/<id>/delete
"""
OPERATOR = """
    /staff/reconciliation/apply /staff/reconciliation/<movement_id>/<action>
    /staff/settings /staff/settings/<page> /staff/players/<user_id>/role
    /staff/tokens /staff/tokens/<id>/revoke /staff/webhooks /staff/webhooks/<id>
    /staff/webhooks/<id>/live /staff/webhooks/<id>/<action> /staff/webhooks/<id>/remove
    /staff/webhooks/<id>/deliveries/<delivery_id>
    /staff/play-money/allowance /staff/play-money/season
    /staff/settings/address /staff/settings/friends /staff/settings/club
    /staff/settings/branding /staff/settings/branding/logo /staff/settings/branding/logo/remove
    /staff/settings/checklist/hide /staff/settings/address/works
"""

IN, SIGN_IN, FORBIDDEN, NOT_FOUND = "let in", "asked to sign in", "forbidden", "not found"
STAFF = ("cashier", "director", "moderator", "staff", "operator")
PEOPLE = ("visitor", "guest", "player", "another player", *STAFF)


def for_all(outcome, **exceptions):
    return dict.fromkeys(PEOPLE, outcome) | {"visitor": SIGN_IN} | exceptions


def for_staff_and(*narrow_roles):
    return for_all(FORBIDDEN, staff=IN, operator=IN, **dict.fromkeys(narrow_roles, IN))


OUTCOMES = {
    ANYONE: for_all(IN, visitor=IN),
    GUESTS: for_all(IN),
    PLAYERS: for_all(IN, guest=FORBIDDEN),
    ITS_OWNER: for_all(NOT_FOUND, player=IN),
    MEMBERS: for_all(NOT_FOUND),
    ITS_ASKER: for_all(NOT_FOUND, player=IN, guest=FORBIDDEN),
    ANY_STAFF: for_staff_and("cashier", "director", "moderator"),
    MONEY_DUTY: for_staff_and("cashier"),
    TOURNAMENTS_DUTY: for_staff_and("director"),
    CONDUCT_DUTY: for_staff_and("moderator"),
    TABLES_OR_CONDUCT_DUTY: for_staff_and("moderator"),
    TABLES_DUTY: for_staff_and(),
    MEMBERS_DUTY: for_staff_and(),
    SITE_DUTY: for_staff_and(),
    OPERATOR: for_all(FORBIDDEN, operator=IN),
}
STATED = {route: outcomes for routes, outcomes in OUTCOMES.items() for route in routes.split()}
OWNED = (*ITS_OWNER.split(), ITS_ASKER, *MEMBERS.split())


def outcome(page, path, is_owned):
    assert page.status_code < 500 or "The site is full" in page.text, path
    if page.status_code == 401 or page.location == f"/login?next={path}":
        return SIGN_IN
    if page.status_code == 403 and re.search("This page is for|A guest can enter only", page.text):
        return FORBIDDEN
    return NOT_FOUND if page.status_code == 404 and is_owned else IN


@pytest.mark.parametrize("who", PEOPLE)
def test_every_route_lets_in_exactly_those_that_it_is_for(site, who):
    world = Furnished(site)
    assert {shape(rule) for rule, _, _ in world.routes()} == STATED.keys()
    # A socket that is let in has nowhere to go here, so the last check before it says "full".
    site.app.config["MOST_SOCKETS"] = 0
    client, token = world.browser(who)
    for rule, method, path in world.routes():
        headers = HANDSHAKE if rule.websocket else {}
        with client.open(path, method=method, data=token, headers=headers) as page:
            found = outcome(page, path, is_owned=shape(rule) in OWNED)
        expected = STATED[shape(rule)][who]
        # A table or a game has its say after that check, which tests/web/guests goes past.
        if "id>/ws" in shape(rule) and expected != SIGN_IN:
            expected = IN
        assert found == expected, (method, path, page.status)
        if "out" in path and method == "POST":
            client, token = world.browser(who)
    if who not in STAFF:
        assert site.sql("SELECT count(*) FROM staff_log") == [(0,)]


def test_a_route_that_does_not_say_who_may_use_it_stops_the_start():
    app = Flask(__name__)
    app.add_url_rule("/forgotten", "forgotten", lambda: "")
    with pytest.raises(LookupError, match="forgotten does not say"):
        access.guard(app)
