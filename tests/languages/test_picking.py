"""Which language a page is in, and how a pick is made and remembered."""

import re
from html import unescape

import pytest
from sqlalchemy.exc import OperationalError

from poker.services.accounts import sign_ins
from poker.web.core.language import current_language
from tests.site import PASSWORD
from tests.web.client import hidden_fields, submit, without_tokens
from tests.web.guests.party import Party


def browser(site, accepts="en"):
    client = site.app.test_client()
    client.environ_base["HTTP_ACCEPT_LANGUAGE"] = accepts
    return client


def entered(client, path="/signup", name="Ada"):
    assert submit(client, path, username=name, password=PASSWORD, adult="y").status_code == 303
    return client


def pick(client, tag, page=None, **options):
    page = page or client.get("/terms")
    back = unescape(re.search(r'name="next" value="([^"]*)"', page.text)[1])
    fields = hidden_fields(page) | {"language": tag, "next": back}
    return client.post("/language", data=fields, **options)


def language_in(client, path="/terms"):
    return re.search(r'<html lang="([^"]*)"', client.get(path).text)[1]


def test_a_visitor_follows_the_browser_until_they_pick_and_can_go_back_to_that(site):
    visitor = browser(site, "tlh, fr-CA;q=0.8, en;q=0.5")
    page = visitor.get("/terms")
    assert (language_in(visitor), "Set-Cookie" in page.headers) == ("fr", False)
    for tag, name in {"de": "Deutsch", "es": "Español", "pt-BR": "Português (Brasil)"}.items():
        assert f'<option value="{tag}" lang="{tag}">{name}</option>' in page.text
    assert '<option value="">' not in page.text

    pick(visitor, "pt-BR")
    assert language_in(visitor) == language_in(visitor, "/nowhere") == "pt-BR"
    assert pick(visitor, "tlh").status_code == 400
    assert pick(visitor, "de", headers={"Origin": "https://other.test"}).status_code == 400
    assert '<option value="">' in visitor.get("/terms").text
    assert language_in(visitor) == "pt-BR"

    pick(visitor, "")
    assert language_in(visitor) == "fr"
    visitor.set_cookie("language", "nonsense")
    assert language_in(visitor) == "fr"


def test_an_accounts_pick_holds_on_every_device_and_after_signing_out(site):
    phone, laptop = entered(browser(site)), browser(site, "fr")
    pick(phone, "de")
    pick(laptop, "es")
    assert language_in(entered(laptop, "/login")) == language_in(phone) == "de"
    assert phone.post("/language", data={"language": "es"}).status_code == 400, "no token"

    pick(phone, "")
    assert (language_in(phone), language_in(laptop)) == ("en", "fr")
    pick(phone, "pt-BR")
    submit(laptop, "/logout", "/terms")
    assert language_in(laptop) == "pt-BR"


def test_a_pick_made_before_joining_or_signing_up_goes_into_the_account(site):
    party, guest, player = Party(site), browser(site), browser(site)
    assert pick(guest, "de", guest.get(party.link)).location == party.link
    party.answer(guest, "Sam")
    pick(player, "es")
    entered(player, name="Bea")
    for client, tag in (guest, "de"), (player, "es"):
        client.delete_cookie("language")
        assert language_in(client) == tag


def test_it_works_while_the_site_is_closed(site):
    ada = entered(browser(site))
    site.change_settings(is_open=False)
    for client in ada, browser(site):
        answer = pick(client, "de", client.get("/"), headers={"Referer": "http://localhost/news"})
        assert (answer.location, language_in(client, "/")) == ("/news", "de")


def test_it_leads_back_to_the_page_and_never_off_the_site(site):
    ada = entered(browser(site))
    assert pick(ada, "de", ada.get("/report?player=Zo%C3%AB")).location == "/report?player=Zo%C3%AB"
    assert pick(ada, "de", submit(ada, "/account/password")).location == "/account/password"
    limits = {"Referer": "http://localhost/account/limits"}
    refused = ada.post("/account/limits/session", data=hidden_fields(ada.get("/")), headers=limits)
    assert pick(ada, "de", refused).location == "/account/limits"
    assert without_tokens(ada.get("/games/a")) == without_tokens(ada.get("/games/b"))

    visitor = browser(site)
    for back in "//other.test", "/\\other.test", "https://other.test/", "/\t/other.test", "/logout":
        fields, headers = {"language": "de", "next": back}, {"Referer": "https://other.test/terms"}
        assert visitor.post("/language", data=fields, headers=headers).location == "/"


@pytest.mark.parametrize(("cookie", "expected"), [("es", "es"), ("", "fr")])
def test_a_database_that_cannot_be_read_leaves_the_browsers_word(
    site, monkeypatch, cookie, expected
):
    def fail(*arguments):
        raise OperationalError("SELECT", {}, OSError())

    ada = entered(browser(site))
    session = ada.get_cookie(site.app.config["SESSION_COOKIE_NAME"])
    monkeypatch.setattr(sign_ins, "look_up", fail)
    cookies = f"{session.key}={session.value}; language={cookie}"
    with site.app.test_request_context(headers={"Cookie": cookies, "Accept-Language": "fr"}):
        assert current_language().tag == expected
