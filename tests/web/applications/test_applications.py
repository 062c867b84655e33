"""Sign-up by approval, as applicants and staff meet it."""

import re

import pytest

from poker.live.jobs import housekeeping
from poker.services.accounts import invitations, sign_ins
from poker.services.applications import queue
from poker.table.reasons import Reason
from poker.table.seat import Person
from tests.site import PASSWORD
from tests.web.accounts import conftest as mailing
from tests.web.client import HANDSHAKE, hidden_fields, submit, words
from tests.web.guests.party import Party, person_of
from tests.web.routes import Furnished
from tests.web.staff.desk import Desk, logged

open_mail, mail = mailing.open_mail, mailing.mail
LIST = "/staff/applications"


@pytest.fixture
def desk(site):
    return by_approval(site)


def by_approval(site):
    desk = Desk(site)
    site.change_settings(sign_up="approval")
    return desk


def ask(client, name="Nia", path="/signup", **more):
    return submit(client, path, username=name, password=PASSWORD, adult="y", **more)


def applicant(site, name="Nia", client=None, **more):
    client = client or site.app.test_client()
    assert ask(client, name, **more).location == "/application"
    return client


def sign_in(site, name="Nia", password=PASSWORD):
    return submit(site.app.test_client(), "/login", username=name, password=password)


def is_refreshed(client):
    return "HX-Refresh" in client.get("/application/news?sign_up=approval").headers


def test_an_applicant_waits_with_no_account_until_staff_approve(site, desk):
    assert "waiting" not in desk.read("/staff")
    nia = applicant(site, note="<b>Bo’s</b> sister")
    assert "Waiting for approval" in words(nia.get("/application"))
    assert not is_refreshed(nia)
    assert site.sql("SELECT name FROM users") == [("Olive",)]
    assert sign_in(site).location == "/application"
    assert sign_in(site, password="not the one").status_code == 422
    assert "1 person is waiting" in desk.read("/staff")
    assert "Someone is waiting" in desk.read("/")
    assert "<b>Bo’s</b> sister" in desk.read(LIST)

    assert "Nia is now a player" in desk.do(f"{LIST}/1/approve")
    assert "no longer waiting" in desk.do(f"{LIST}/1/approve")
    assert is_refreshed(nia)
    assert "You are in" in words(nia.get("/application"))
    assert sign_in(site).location == "/"
    assert site.balance(Person(2, "Nia")) == 1000_00
    assert "waiting" not in desk.read("/staff")
    assert logged(site)[-1] == "approved the application of"
    assert not site.faults()


def test_every_route_takes_an_applicant_for_a_visitor(site):
    world = Furnished(site)
    site.change_settings(sign_up="approval")
    site.app.config["MOST_SOCKETS"] = 0
    clients = applicant(site), site.app.test_client()
    tokens = [hidden_fields(each.get("/login")) for each in clients]
    for rule, method, path in world.routes():
        if path.startswith(("/application", "/signup", "/join")):
            continue
        answers, headers = [], HANDSHAKE if rule.websocket else {}
        for client, token in zip(clients, tokens, strict=True):
            with client.open(path, method=method, data=token, headers=headers) as page:
                answers.append((page.status_code, page.location))
        assert answers[0] == answers[1], (method, path)
    assert "Waiting for approval" in words(clients[0].get("/application"))


@pytest.mark.parametrize("ending", ["declined", "expired", "withdrawn"])
def test_any_other_ending_frees_the_name_erases_the_rest_and_is_told(site, desk, ending):
    nia = applicant(site, note="From the chess club")
    for name in ("NIA", "Ni\u0430"):
        assert ask(site.app.test_client(), name).status_code == 422
    if ending == "declined":
        desk.do(f"{LIST}/1/decline")
    elif ending == "withdrawn":
        submit(nia, "/application/withdraw")
    else:
        site.sql("UPDATE applications SET created_at = '2029-12-01 00:00:00.000000'")
        housekeeping.forget_old(site.live)
    assert re.search(f"{ending}.* has been erased", words(nia.get("/application")))
    stored = repr(site.sql("SELECT * FROM applications") + site.sql("SELECT * FROM staff_log"))
    assert not re.search("'[Nn]ia'|chess|argon", stored)
    assert site.sql("SELECT count(*) FROM notices") == [(0,)]
    applicant(site)


def test_the_queue_is_bounded(site, desk, monkeypatch):
    monkeypatch.setattr(queue, "MOST_WAITING", 1)
    applicant(site)
    assert "Too many people are waiting" in words(site.app.test_client().get("/signup"))
    assert "queue is full" in desk.read(LIST)


def test_an_invitation_skips_the_queue_even_for_someone_in_it(site, desk):
    terms = invitations.Terms("", 1, 7)
    site.write(lambda db: invitations.make(db, desk.id, "token", terms, site.clock.now()))
    assert ask(applicant(site), path="/join/token").location == "/"
    assert "Nobody is waiting" in desk.read(LIST)
    assert ask(site.app.test_client(), "Late", "/join/token").location == "/application"


def test_a_change_of_mode_lets_nobody_in_and_strands_nobody(site, desk):
    nia, _ = applicant(site), applicant(site, "Omar")
    site.change_settings(sign_up="closed")
    assert "Omar is now a player" in desk.do(f"{LIST}/2/approve")
    site.change_settings(sign_up="open")
    assert is_refreshed(nia)
    assert "you need not wait" in words(nia.get("/application"))
    assert ask(nia).location == "/"
    assert "Nobody is waiting" in desk.read(LIST)


@pytest.mark.parametrize("loses_the_name", [False, True])
def test_a_guest_stays_one_and_is_approved_only_into_a_name_still_theirs(site, loses_the_name):
    party, desk = Party(site), by_approval(site)
    sam = applicant(site, "Samuel", party.guest())
    guest = person_of(site, sam)
    assert (sam.get(party.page).status_code, sam.get("/tables/nl10").status_code) == (200, 403)
    assert site.balance(guest) == 0
    if loses_the_name:
        site.write(lambda db: sign_ins.hand_on(db, guest.id, Reason.RECLAIMED, keep=None))
    desk.do(f"{LIST}/1/approve")
    ((id,),) = site.sql("SELECT id FROM users WHERE name = 'Samuel' AND role = 'player'")
    assert (id != guest.id) == loses_the_name
    assert sam.get("/tables/nl10").status_code == (302 if loses_the_name else 200)


def test_only_a_confirmed_address_is_mailed_the_answer(mail):
    site = mail.site
    desk, nia = by_approval(site), applicant(site, email="nia@example.org")
    (letter,) = mail.take()
    link = re.search(r"/application/confirm/\S+", letter.get_content())[0]
    applicant(site, "Omar", email="omar@example.org")
    assert len(mail.take()) == 1
    assert "is confirmed" in words(submit(nia, link))
    desk.do(f"{LIST}/1/approve")
    desk.do(f"{LIST}/2/decline")
    (letter,) = mail.take()
    assert letter["To"] == "nia@example.org"
    assert "have approved" in letter.get_content()
    assert site.sql("SELECT address, confirmed_at > 0 FROM emails") == [("nia@example.org", 1)]
    assert nia.get(link).status_code == 410
