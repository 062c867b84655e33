import gzip
import json
import re
import struct
from pathlib import Path

import pytest

from poker.services.accounts.preferences import BACKS, FELTS
from poker.table.commands import Leave
from poker.web.assets import files
from tests.site import PASSWORD
from tests.web.client import hidden_fields, signed_up, submit, words
from tests.web.routes import Furnished

SEAT = "/tables/nl10/seats/3"


def test_every_script_is_in_the_head_where_the_page_waits_for_it(site):
    for path, page in Furnished(site).pages():
        head, _, body = page.text.rpartition("</head>")
        assert "<script" not in body, path
        assert head.count("<script async") == head.count('blocking="render"'), path
        assert head.count("joined/common.js") == bool(head), path


def test_the_lobby_filters_by_stakes(site):
    def tables(query):
        lobby = words(site.app.test_client().get(f"/?stakes={query}"))
        return [name for name in ("Violet", "Amethyst", "Duel", "Royal") if name in lobby]

    assert tables("25-50") == ["Amethyst", "Duel"]
    assert len(tables("<nonsense>")) == 4


def test_preferences_are_kept_with_the_account(site):
    client = signed_up(site)
    assert " data-sound>" in client.get("/").text
    chosen = {"four_colours": "y", "theme": "light"}
    assert submit(client, "/account/preferences", "/account", **chosen).status_code == 204
    assert submit(client, "/account/preferences", "/account", theme="x").status_code == 400
    other_device = site.app.test_client()
    submit(other_device, "/login", username="Ada", password=PASSWORD)
    page = other_device.get("/tables/nl10").text
    assert ('"$" data-four-colours>' in page, 'media="all"' in page) == (True, True)


def test_the_look_and_the_volume_are_kept_and_nonsense_changes_nothing(site):
    client = signed_up(site)

    def change(name, value):
        typed = {"only": name, "theme": "dark", name: value}
        return submit(client, "/account/preferences", "/account", **typed).status_code

    def looks():
        return re.search(r'<html lang="en" (.*) data-currency', client.get("/tables/nl10").text)[1]

    usual = 'data-felt="violet" data-back="red" data-volume="70" data-reactions data-bubbles'
    assert looks() == usual
    nonsense = [("felt", "pink"), ("back", ""), *(("volume", each) for each in (0, 101, "", "x"))]
    assert {change(*each) for each in nonsense} == {400}
    assert looks() == usual
    chosen = {"felt": "green", "back": "blue", "volume": 25, "positions": "y"}
    assert {change(*each) for each in (chosen | {"reactions": "", "bubbles": ""}).items()} == {204}
    assert looks() == 'data-felt="green" data-back="blue" data-volume="25" data-positions'


def test_every_felt_and_back_is_drawn_and_text_can_be_read_on_every_felt(site):
    def light(colour):
        parts = [each / 255 for each in bytes.fromhex(colour)]
        red, green, blue = (((each + 0.055) / 1.055) ** 2.4 for each in parts)
        return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05

    styles = files.read(Path(site.app.static_folder)).get("css/cloth,card.css").decode()
    centres = dict(re.findall(r'data-felt="(\w+)"]{--cloth-lit:#(\w+)', styles))
    assert list(centres) == list(FELTS)
    assert re.findall(r'data-back="(\w+)"', styles) == list(BACKS)
    assert min(light("ffd166") / light(centre) for centre in centres.values()) >= 4.5


def test_the_manifests_icons_are_served_at_the_sizes_that_it_gives(site):
    client = site.app.test_client()
    with client.get("/manifest.webmanifest") as manifest:
        icons = json.loads(manifest.text)["icons"]
    for icon in icons:
        with client.get(icon["src"]) as png:
            assert "{}x{}".format(*struct.unpack(">II", png.data[16:24])) == icon["sizes"]


def test_a_static_file_is_compressed_only_for_a_browser_that_asks(site):
    client, path = site.app.test_client(), "/static/css/theme.css"
    with client.get(path) as plain, client.get(path, headers={"Accept-Encoding": "gzip"}) as small:
        assert gzip.decompress(small.data) == plain.data
    with client.get(path, headers={"If-None-Match": small.headers["ETag"]}) as again:
        assert again.status_code == 304


def test_the_demos_shortcuts_are_not_on_a_normal_site(site):
    client = site.app.test_client()
    assert [client.get(path).status_code for path in ("/demo", "/demo/Ada")] == [404, 404]


def test_the_lobby_is_public(site):
    site.deal_heads_up()
    site.play_raked_hand()
    lobby = words(site.app.test_client().get("/"))
    assert "$4–$10 Players 2 of 6 Average pot $2.00 See flop 100% Hands/hour 537" in lobby
    assert "$1/$2 Buy-in $80–$200 Players 0 of 6 Status Take the first seat" in lobby


def test_a_buy_in_takes_the_seat_and_closes_the_dialog(site):
    client = signed_up(site)
    page = submit(client, SEAT, amount=" $7,50 ")
    assert (page.status_code, page.text, site.table.seats[3].stack) == (200, "", 750)
    assert "$992.50" in words(client.get("/"))


@pytest.mark.parametrize(
    ("amount", "message"),
    [
        ("3.99", "must be from $4 to $10"),
        ("5.005", "ambiguous"),
        ("", "Type an amount"),
        ("<script>", "“<script>” is not an amount"),
    ],
)
def test_a_wrong_buy_in_keeps_the_form_and_the_money(site, amount, message):
    client = signed_up(site)
    page = submit(client, SEAT, amount=amount)
    assert (page.status_code, site.table.seats) == (422, {})
    assert message in words(page)
    assert "<script>" not in page.text
    assert client.post(SEAT, data=hidden_fields(page) | {"amount": "5"}).status_code == 200


def test_a_buy_in_without_the_forms_own_key_is_refused(site):
    client = signed_up(site)
    form = {"csrf_token": hidden_fields(client.get(SEAT))["csrf_token"], "amount": "5"}
    for key in ({}, {"request": ""}, {"request": "x"}):
        assert client.post(SEAT, data=form | key).status_code == 400


def test_a_seat_taken_while_the_form_was_open(site):
    client = signed_up(site)
    form = hidden_fields(client.get(SEAT))
    site.sit(site.sign_up("Bob"), 3)
    assert "That seat has been taken" in words(client.post(SEAT, data=form | {"amount": "5"}))


def test_a_second_seat_is_refused_before_the_form(site):
    client = signed_up(site)
    submit(client, SEAT, amount="5")
    assert "already have a seat at Violet" in words(client.get("/tables/nl50/seats/1"))


def test_a_balance_below_the_least_buy_in(site):
    client = signed_up(site)
    site.sql("UPDATE accounts SET balance = 399 WHERE kind = 'player'")
    assert "You need at least $4.00, and your balance is $3.99." in words(client.get(SEAT))


@pytest.mark.parametrize("path", ["/tables/nl11", "/tables/nl11/top-up", "/tables/nl10/seats/x"])
def test_an_unknown_address(site, path):
    assert signed_up(site).get(path).status_code == 404


@pytest.mark.parametrize("query", ["", "?before=junk", f"?before={10**30}&before_hand=-1"])
def test_transactions_list_buy_ins_cash_outs_and_rake(site, query):
    ada, _ = site.deal_heads_up()
    site.play_raked_hand()
    site.runner.ask(Leave(ada.id))
    client = site.app.test_client()
    submit(client, "/login", username="Ada", password=PASSWORD)
    page = words(client.get(f"/account/transactions{query}"))
    when = "1 Jan 2030, 00:00 UTC"
    assert (
        f"Table cash-out Violet · {when} +$10.94 $1,000.94 "
        f"Table buy-in Violet · {when} −$10.00 $990.00 "
        f"Starting balance {when} +$1,000.00 $1,000.00"
    ) in page
    assert f"Hand 1 Violet · {when} $2.00 $0.06" in page
