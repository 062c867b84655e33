"""What a cashier, a tournament director and a moderator see, and their side doors to money."""

import html
import re

import pytest

from poker.operations.staff import balances, reviews, whole_site
from poker.operations.tournaments import editing
from poker.services.audit import audit_runs
from poker.services.integrity import hand_review, review
from poker.services.money.staff_cashier import Adjustment
from poker.services.series.editing import Wanted
from poker.text.refusal import Refusal
from tests.live.runners.test_tournaments import register
from tests.web.accounts.people import turn_on_two_step
from tests.web.client import HANDSHAKE, words
from tests.web.core.test_access import ANYONE
from tests.web.routes import Furnished, shape
from tests.web.staff.desk import Desk, logged
from tests.web.tournaments.forms import Filled, create, send

NARROW = ("cashier", "director", "moderator")
TABS = {
    "cashier": ["Overview", "Players", "Money", "Log"],
    "director": ["Overview", "Tournaments", "Players", "Log"],
    "moderator": ["Overview", "Tables", "Players", "Hands", "Review", "Log"],
    "staff": ["Overview", "Tables", "Players", "Hands", "Money", "Review", "Log"],
}
# Words that must be on these pages for the role whose part they are, and for no other narrow one.
PARTS = {
    "cashier": {
        "/staff": ("Money held", "Rake and fees by day", "1 cash request", "Nightly audit"),
        "/staff/live": ("Money held", "The house’s own", "1 cash request"),
        "/staff/players": ("Joined just now $",),
        "/staff/players/1": ("Balance", "Their own limits", "added $1.23"),
        "/staff/log": ("added $1.23",),
    },
    "director": {"/staff": ("New tournament",), "/staff/log": ("created tournament",)},
    "moderator": {
        "/staff": ("1 open flag", "Busiest tables"),
        "/staff/live": ("1 open flag",),
        "/staff/players": ("Muted", "Restricted"),
        "/staff/players/1": ("Measures", "Finished hands", "Rude at the table"),
        "/staff/log": ("Rude at the table",),
    },
}


def busy(site):
    """A closed site, with something in each role's part."""
    world, desk, now = Furnished(site), Desk(site), site.clock.now()
    balances.adjust(site.live, Adjustment(desk.id, 1, 1_23, "Bonus", "key"))
    desk.do("/staff/players/1/impose/mute", reason="Rude at the table")
    create(site, desk.client, name="Funded", guarantee="500")
    site.write(lambda db: review.raise_flag(db, review.Flag.ADDRESS, (1, 2), "One address", now))
    whole_site.change_settings(site.live, desk.id, is_open=False, is_dealing=False)
    return world


@pytest.mark.parametrize("role", TABS)
def test_no_link_or_button_in_a_roles_console_is_forbidden_to_it(site, role):
    client, token = busy(site).browser(role)
    seen, waiting, buttons = set(), ["/staff", "/leaderboards", "/tournaments"], set()
    while waiting:
        with client.get(path := waiting.pop(), follow_redirects=True) as page:
            assert page.status_code == 200, path
            text = page.text
        if path.startswith(("/staff", "/tournaments", "/series", "/leaderboards")):
            for link in re.findall(r'<(?:a\s[^>]*?href|[^>]*?hx-get)="(/[^"#]*)', text):
                # One of each form, or the reports' ranges and orders would be thousands.
                if (form := re.sub("=[^&]*", "", link)) not in seen:
                    seen.add(form)
                    waiting.append(html.unescape(link))
            buttons.update(re.findall(r'method="post" action="(/staff[^"]*)"', text))
    assert len(seen) > 25
    assert [path for path in buttons if client.post(path, data=token).status_code == 403] == []
    tabs = re.search(r'aria-label="Console">(.*?)</nav>', client.get("/staff").text, re.S)[1]
    assert re.findall(r">(\w+)</a>", tabs) == TABS[role]


def test_each_role_sees_its_own_part_and_staff_see_them_all(site):
    world = busy(site)
    for role in TABS:
        client, _ = world.browser(role)
        for owner, pages in PARTS.items():
            for path, phrases in pages.items():
                said = words(client.get(path))
                if (role, owner, path) != ("staff", "director", "/staff"):  # it is under Tables
                    wanted = list(phrases) if role in (owner, "staff") else []
                    assert [each for each in phrases if each in said] == wanted, (role, path)
        assert ("closed the site" in words(client.get("/staff/log"))) == (role == "staff")


@pytest.mark.parametrize("role", NARROW)
def test_required_two_step_sign_in_guards_every_route_that_needs_a_sign_in(site, role):
    world = Furnished(site)
    site.change_settings(staff_need_totp=True)
    client, token = world.browser(role)
    for rule, method, path in world.routes():
        if shape(rule) not in (*ANYONE.split(), "/account/two-step", "/account/ws"):
            headers = HANDSHAKE if rule.websocket else {}
            with client.open(path, method=method, data=token, headers=headers) as page:
                assert page.status_code == 403 or page.location == "/account/two-step", path


def test_a_cashier_has_the_console_once_two_step_sign_in_is_on(site):
    cashier = Desk(site, "Cass", "cashier")
    site.change_settings(staff_need_totp=True)
    assert cashier.get("/staff/cashier").location == "/account/two-step"
    turn_on_two_step(site, cashier.client)
    assert cashier.get("/staff/cashier").status_code == 200


def test_a_move_to_a_narrow_role_is_logged_and_ends_their_invitations(site, desk):
    sam, form = Desk(site, "Sam", "staff"), "/staff/players/2/role"
    site.change_settings(sign_up="invitation")
    assert send(sam.client, "/staff/invitations").status_code == 303
    link = re.search(r"/join/\w+", sam.get("/staff/invitations").text)[0]
    assert site.app.test_client().get(link).status_code == 200
    assert "Tournament director Runs tournaments and leaderboards" in desk.read(form)
    assert send(desk.client, form, role="director", reason="Fridays").status_code == 303
    assert "Sam Tournament director" in desk.read("/staff/players/2")
    assert logged(site)[-1] == "gave the role tournament director to"
    assert site.app.test_client().get(link).status_code == 403
    assert "for staff with another role" in words(sam.get("/staff/cashier"))


@pytest.mark.parametrize("field", ["guarantee", "added"])
def test_a_director_runs_a_tournament_with_the_houses_money_but_cannot_set_it_up(site, desk, field):
    director = Desk(site, "Dirk", "director")
    refused = send(director.client, **{field: "500"})
    assert (refused.status_code, Filled(refused).values[field]) == (409, "500")
    own = create(site, director.client).tournament
    page = send(director.client, f"/tournaments/{own.id}/edit", **{field: "500"})
    assert "Your role cannot create, edit or start" in words(page)
    assert site.live.tournaments.find(own.id).structure == own.structure

    runner = create(site, desk.client, **{field: "500"})
    funded = runner.tournament
    assert director.get(f"/tournaments/{funded.id}/edit").status_code == 403
    with pytest.raises(Refusal, match="Your role cannot"):
        editing.edit(site.live, director.id, funded, Wanted(own.structure, None))
    for name in ("Ada", "Bob"):
        register(runner, site.sign_up(name))
    start = f"/staff/tournaments/{funded.id}/start"
    assert start in desk.get(f"/staff/tournaments/{funded.id}").text
    assert start not in director.get(f"/staff/tournaments/{funded.id}").text
    assert "Your role cannot" in director.do(start)
    assert not runner.tournament.is_under_way
    director.do(f"/staff/tournaments/{funded.id}/cancel", reason="Too few")
    assert site.live.tournaments.find(funded.id).is_over


def test_a_moderator_cannot_void_a_hand_in_play_or_finished(site):
    site.deal_heads_up()
    site.play_raked_hand()
    moderator = Desk(site, "Mo", "moderator")
    with site.live.database.read() as connection:
        finished = hand_review.summary(connection, 1)
    site.wait_for_turn()
    with site.live.database.read() as connection:
        in_play = hand_review.summary(connection, 2)
    assert (finished.is_in_play, in_play.is_in_play) == (False, True)
    for hand in (finished, in_play):
        with pytest.raises(Refusal, match="outside your role"):
            reviews.void_hand(site.live, moderator.id, hand, "A friend lost", "0")


def test_a_failed_audit_is_told_to_those_who_pay_money_out(site):
    for role in (*NARROW, "staff", "operator"):
        site.make_staff(site.sign_up(role), role)
    run = audit_runs.Run(site.clock.now(), audit_runs.Verdict.UNBALANCED, "Short")
    site.write(lambda db: audit_runs.store(db, run, site.clock.now()))
    told = site.sql("SELECT role FROM notices JOIN users ON users.id = user_id ORDER BY role")
    assert told == [("cashier",), ("operator",), ("staff",)]
