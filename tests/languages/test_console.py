"""The console is translated, and what it gives to programs is not."""

import html
import re

from poker.text.pseudo import stretched
from tests.web.api.caller import Caller
from tests.web.staff.desk import Desk
from tests.web.staff.test_roles import busy

PSEUDO = {"Accept-Language": "en-XA"}
AS_IT_IS = re.compile(
    r"<(select|textarea|code|script|bdi)\b.*?</\1>|<(\w+)[^>]* translate=.no.*?</\2>|http://\w+",
    re.S,
)
TYPED = {"address"}  # in the text of a flag
OF_TABLES = re.compile(r"/hands/\d|/tables/(new|.*/edit)")


def test_a_spreadsheet_is_the_same_in_every_language(site):
    client, _ = busy(site).browser("staff")
    assert stretched("Download CSV") in client.get("/staff/cashier", headers=PSEUDO).text
    for path in (
        "/staff/cashier/transactions.csv",
        "/staff/players/1/transactions.csv",
        "/staff/reports/days.csv",
    ):
        with client.get(path) as english, client.get(path, headers=PSEUDO) as other:
            assert english.mimetype == "text/csv"
            assert len(english.text.splitlines()) > 1
            assert other.data == english.data


def test_the_api_refuses_in_english_whatever_the_language(site):
    bot = Caller(site)
    bot.do("/players", name="Ada")
    for status, path, body in (
        (404, "/nowhere", {}),
        (409, "/players", {"name": "Ada"}),
        (422, "/players", {"name": 1}),
        (422, "/tables", {"name": "Late", "small_blind": 50, "big_blind": 25}),
    ):
        english, other = (
            bot.open("POST", path, {"Idempotency-Key": "key"} | headers, json=body)
            for headers in ({}, PSEUDO)
        )
        assert english.status_code == status
        assert other.json == english.json


def test_the_api_reference_says_that_it_is_english(site):
    page = site.app.test_client().get("/api/v1", headers=PSEUDO).text
    assert '<html lang="en-XA"' in page
    assert '<div class="api" lang="en">' in page


def test_a_choice_that_is_made_as_the_site_starts_is_in_the_readers_language(site):
    page = Desk(site).client.get("/staff/cash-nights/new", headers=PSEUDO).text
    assert stretched("Weekly") in page
    assert f'aria-label="{stretched("Monday")}"' in page


def test_the_console_has_no_english_but_names_and_what_was_typed(site):
    client, _ = busy(site).browser("operator")
    seen, waiting, left = set(), ["/staff", "/leaderboards"], {}
    while waiting:
        with client.get(path := waiting.pop(), headers=PSEUDO, follow_redirects=True) as page:
            assert page.status_code == 200, path
            text = page.text if page.mimetype == "text/html" else ""
        shown = html.unescape(re.sub("<[^>]*>", " ", AS_IT_IS.sub("", text)))
        # Names have a capital, and any English sentence has some word without one.
        left |= dict.fromkeys(set(re.findall(r"\b[a-z]{2,}\b", shown)) - TYPED, path)
        for link in re.findall(r'<a\s[^>]*?href="(/(?:staff|leaderboards|series)[^"#]*)', text):
            if (form := re.sub("=[^&]*", "", link)) not in seen and not OF_TABLES.search(link):
                seen.add(form)
                waiting.append(html.unescape(link))
    assert len(seen) > 60
    assert left == {}
