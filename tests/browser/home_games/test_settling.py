"""A night in chips, ticked off on two phones and sent to the chat."""

import re

from PIL import Image
from playwright.sync_api import expect

from tests.browser.core.test_accessibility import faults
from tests.browser.home_games.test_home_game import join_by

CLIPBOARD = {"permissions": ["clipboard-read", "clipboard-write"]}


def test_a_night_in_chips_is_paid_in_money_ticked_off_and_recapped(server, visit):
    server.start()
    ada, bob = visit("Ada", **CLIPBOARD).sign_up(), visit("Bob")
    ada.page.goto("/games/new")
    ada.page.get_by_text("Currency or chips").click()
    ada.page.get_by_role("radio", name="Chips").check()
    ada.page.get_by_label("Currency symbol").fill("€")
    ada.button("Create game").click()
    join_by(ada.copy("Copy"), bob)
    ada.button("Hide").click()
    for each in ada, bob:
        each.buy_in("2,000")
    ada.button("Start game").click()
    ada.raise_to("150")
    bob.raise_to("400")
    ada.button("Game").click()
    ada.button("End game").click()
    ada.button("End and settle up").click()
    ada.button("Fold").click()

    bob.page.get_by_text("How you like to be paid").click()
    bob.page.get_by_label("A handle or a note").fill("@bob")
    bob.button("Save").click()
    assert ada.copy("Copy how to pay Bob") == "@bob"
    lines = ["Ada’s game, night 1", "Ada pays Bob €1.50"]
    assert ada.copy("Copy as text").splitlines() == lines
    ada.page.evaluate("navigator.clipboard.writeText = null")  # as over plain HTTP
    assert ada.copy("Copy how to pay Bob") == "@bob"
    assert ada.copy(re.compile("^Cop(y as text|ied)$")).splitlines() == lines
    ada.button("Sent").click()
    expect(bob.region("Who pays whom").get_by_text("Sent", exact=True)).to_be_visible()
    bob.button("Received").click()
    expect(ada.button("Received")).to_have_attribute("aria-pressed", "true")
    ada.button("Sent").click()
    expect(ada.button("Sent")).to_have_attribute("aria-pressed", "false")
    assert faults(ada) == []

    ada.page.get_by_role("link", name="Recap").click()
    with ada.page.expect_download() as download:
        ada.page.get_by_role("link", name="Save picture").click()
    with Image.open(download.value.path()) as picture:
        colours = {colour for _, colour in picture.convert("RGB").getcolors(2**24)}
    assert {(0xD9, 0x9A, 0x00), (0x3D, 0x9B, 0xFF)} <= colours  # of the two players' lines
    assert ada.copy("Copy as text").splitlines()[1:3] == ["1. Bob +€1.50", "2. Ada −€1.50"]
    assert faults(ada) == []
