"""Picking a language on the invite page and at a table."""

from playwright.sync_api import expect

from tests.browser.core.test_accessibility import faults
from tests.browser.home_games.test_home_game import host_a_game

SMALL_PHONE = {"width": 360, "height": 640}


def test_a_guest_picks_a_language_and_loses_nothing_that_they_typed(server, visit):
    server.start()
    _, invite = host_a_game(visit)
    zoe = visit("Zoë", SMALL_PHONE)
    page, root, join = zoe.page, zoe.page.locator("html"), zoe.page.locator(".joining .primary")
    page.goto(invite)
    page.get_by_label("Your name").fill("Zoë")
    zoe.box("I am 18 or older").click()
    picker = page.get_by_role("banner").get_by_role("combobox")
    picker.select_option(label="Deutsch")

    expect(root).to_have_attribute("lang", "de")
    expect(page.locator("#name")).to_have_value("Zoë")
    expect(picker).to_be_in_viewport(ratio=1)
    button = join.bounding_box()
    assert button["y"] + button["height"] <= page.locator(".sections").bounding_box()["y"]
    assert faults(zoe) == []

    join.click()
    table = page.locator(".room")
    page.locator("[data-opens=options]:visible").first.click()
    page.locator("#options-panel [name=language]").select_option("")
    expect(root).to_have_attribute("lang", "en")
    expect(table).to_be_visible()
