"""Errors, refusals and the pages of an account, in the pseudo-language."""

import re

import pytest

from poker.text.language import PSEUDO
from poker.text.message import Message
from poker.text.pseudo import stretched
from poker.text.words import words as in_words
from poker.web.core import middleware
from tests.languages.test_picking import browser, entered
from tests.web.client import HANDSHAKE, submit, words
from tests.web.tournaments.forms import Filled


def plain_words(page):
    main = re.search(r"(?s)<main.*</main>", page.text)[0]
    return re.findall(r"\b[A-Za-z]{2,}\b", re.sub(r"<[^>]*>|&\w+;", " ", main))


@pytest.fixture
def visitor(site):
    return browser(site, PSEUDO.tag)


def test_no_error_page_has_werkzeugs_english(visitor):
    for status, page in {
        400: visitor.post("/language"),
        404: visitor.get("/nowhere"),
        405: visitor.get("/logout"),
        410: visitor.get("/reset/old"),
        413: visitor.post("/login", data={"username": "a" * 70_000}),
    }.items():
        assert (page.status_code, plain_words(page)) == (status, [])


def test_a_host_is_asked_about_a_slip_of_the_decimal_point_in_their_language(visitor):
    host = entered(visitor)
    blinds = {"small_blind": "25", "big_blind": "50"}
    page = host.post("/games/new", data=Filled(host.get("/games/new")).values | blinds)
    question = re.search(r'role="alert">([^<]*)', page.text)[1]
    assert (page.status_code, re.findall("[A-Za-z]+", question)) == (409, [])


def test_too_many_tries_are_refused_in_whole_sentences(visitor):
    for _ in range(11):
        page = submit(visitor, "/login", username="Ada", password="not the one")
    wait = stretched("Try again in %(count)s minutes.") % {"count": 15}
    assert f"{in_words(Message('too_often.sign_ins_by_name'), PSEUDO)} {wait}" in words(page)
    assert (page.status_code, plain_words(page)) == (429, [])


def test_a_flood_is_refused_in_the_browsers_language_but_the_apis_in_english(visitor, monkeypatch):
    monkeypatch.setattr(middleware, "MOST_WAITING", 0)
    monkeypatch.setattr(middleware.gevent, "sleep", lambda seconds: None)
    refusal = Message("too_often.requests")
    assert visitor.get("/").text.strip() == in_words(refusal, PSEUDO)
    assert visitor.get("/api/v1/players").text.strip() == in_words(refusal)


def test_a_socket_is_refused_in_its_pages_language(site):
    site.app.config["MOST_SOCKETS"] = 0
    ada = entered(browser(site))
    assert ada.get(f"/ws?language={PSEUDO.tag}", headers=HANDSHAKE).status_code == 503
    assert ada.get("/ws?why").json["why"] == stretched("The site is full. Try again soon.")


@pytest.mark.parametrize(
    ("path", "link"), [("/terms", "/rules"), ("/responsible-gambling", "tel:08088020133")]
)
def test_a_standard_policy_is_translated_and_keeps_its_links(visitor, path, link):
    page = visitor.get(path)
    assert (plain_words(page), f'<a href="{link}">' in page.text) == ([], True)


def test_a_break_is_asked_for_by_the_same_value_in_every_language(visitor):
    option = f'<option value="24 hours">{stretched("24 hours")}</option>'
    assert option in entered(visitor).get("/account/limits").text
