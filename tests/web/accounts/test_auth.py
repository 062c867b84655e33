from io import BytesIO

import pytest

from poker.live.channels.outbox import CloseCode
from tests.site import PASSWORD
from tests.web.client import hidden_fields, signed_up, submit, words


def test_a_new_account_is_signed_in_with_a_thousand_dollars(site):
    assert "Ada Change picture Balance $1,000.00" in words(signed_up(site).get("/account"))
    assert site.sql("SELECT password_hash FROM users")[0][0].startswith("$argon2id$")


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"username": "aDA"}, "That username is taken"),
        ({"username": "B"}, "2 to 20 characters"),
        ({"username": "B" * 21}, "2 to 20 characters"),
        ({"username": "<b>Bob"}, "letters of any script"),
        ({"username": "\N{CYRILLIC CAPITAL LETTER A}da"}, "looks too much like"),
        ({"password": "hunter2"}, "8 to 200 characters"),
        ({"adult": ""}, "18 or older to play"),
        ({"adult": "false"}, "18 or older to play"),
    ],
)
def test_a_wrong_sign_up_says_what_is_allowed_and_makes_no_account(site, change, message):
    signed_up(site)
    fields = {"username": "Bob", "password": PASSWORD, "adult": "y"} | change
    page = submit(site.app.test_client(), "/signup", **fields)
    assert (page.status_code, site.sql("SELECT name FROM users")) == (422, [("Ada",)])
    assert message in words(page)
    assert "<b>" not in page.text
    assert fields["password"] not in page.text


def test_signing_in_ignores_case_and_a_keyboards_trailing_space(site):
    signed_up(site)
    client = site.app.test_client()
    assert submit(client, "/login", username="ADA ", password=PASSWORD).location == "/"
    assert client.get("/account").status_code == 200


@pytest.mark.parametrize(("name", "password"), [("Ada", "wrong horse"), ("Nobody", PASSWORD)])
def test_a_wrong_sign_in(site, name, password):
    signed_up(site)
    client = site.app.test_client()
    assert "do not match" in words(submit(client, "/login", username=name, password=password))
    assert client.get("/account").status_code == 302


@pytest.mark.parametrize(
    ("wanted", "taken"),
    [("/tables/nl10", "/tables/nl10"), ("//example.com", "/"), ("/\\example.com", "/")],
)
def test_signing_in_leads_back_only_to_this_site(site, wanted, taken):
    signed_up(site)
    client = site.app.test_client()
    page = submit(client, f"/login?next={wanted}", username="Ada", password=PASSWORD)
    assert page.location == taken


def test_signing_out_ends_that_cookie_and_its_sockets_and_cashes_the_seat_out(site):
    client, elsewhere = signed_up(site), site.app.test_client()
    submit(elsewhere, "/login", username="Ada", password=PASSWORD)
    submit(client, "/tables/nl10/seats/1", amount="10")
    ada, cookie = (
        site.table.seats[1].person,
        client.get_cookie(site.app.config["SESSION_COOKIE_NAME"]).value,
    )
    with client.session_transaction() as first, elsewhere.session_transaction() as second:
        own, other = (site.watch(ada, session["_user_id"]) for session in (first, second))

    assert client.get("/logout").status_code == 405
    submit(client, "/logout", form_at="/")
    client.set_cookie(site.app.config["SESSION_COOKIE_NAME"], cookie)
    assert client.get("/account").status_code == 302
    assert (own.closed_with, other.closed_with) == (CloseCode.SIGNED_OUT, None)
    assert "Balance $1,000.00" in words(elsewhere.get("/account"))


def test_a_sign_in_outlives_a_restart_but_not_thirty_days_unused(site):
    cookie = signed_up(site).get_cookie(site.app.config["SESSION_COOKIE_NAME"])
    assert (cookie.http_only, cookie.same_site) == (True, "Lax")
    site.restart()
    client = site.app.test_client()
    client.set_cookie(site.app.config["SESSION_COOKIE_NAME"], cookie.value)
    assert client.get("/account").status_code == 200
    site.clock.elapsed += 30 * 24 * 3600
    assert client.get("/account").status_code == 302


def test_a_sign_in_form_left_open_while_another_tab_signed_in_goes_on(site):
    signed_up(site)
    client, form = site.app.test_client(), {"username": "Ada", "password": PASSWORD}
    left_open = hidden_fields(client.get("/login"))
    submit(client, "/login", **form)
    page = client.post("/login?next=/account", data=form | left_open, follow_redirects=True)
    assert "Balance $1,000.00" in words(page)


@pytest.mark.parametrize("path", ["/signup", "/login"])
def test_values_that_are_not_text_are_refused(site, path):
    client = site.app.test_client()
    token = hidden_fields(client.get(path))
    upload = {"username": (BytesIO(b"Ada"), "name.txt"), "password": (BytesIO(b"x"), "word.txt")}
    assert client.post(path, data=token | upload).status_code == 422
    for body in ({"username": 5, "password": "\ud800" * 9}, [1]):
        page = client.post(path, json=body, headers={"X-CSRFToken": token["csrf_token"]})
        assert page.status_code == 422
