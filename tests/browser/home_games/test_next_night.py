"""A host in Berlin sets a date, and a friend in New York answers from the group chat's link."""

import re
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from playwright.sync_api import expect

from tests.browser.core.test_accessibility import faults
from tests.browser.home_games.test_home_game import join_by
from tests.browser.visitor import PHONE

ANY_FAULT = "minor", "moderate", "serious", "critical"


def test_a_date_is_set_in_one_zone_and_answered_in_another(server, visit):
    server.start()
    clipboard = ["clipboard-read", "clipboard-write"]
    ada = visit("Ada", timezone_id="Europe/Berlin", permissions=clipboard).sign_up()
    bob = visit("Bob", timezone_id="America/New_York", locale="en-GB", color_scheme="light")
    ada.page.goto("/games/new")
    ada.button("Create game").click()
    ada.page.wait_for_url(re.compile("/tables/"))
    ada.page.clock.install()
    ada.page.goto(ada.page.url.replace("/tables/", "/games/").removesuffix("#invite"))
    ada.page.get_by_role("link", name="Set the next night").click()
    expect(ada.page.get_by_label("Time zone")).to_have_value("Europe/Berlin")
    start = (datetime.now(ZoneInfo("Europe/Berlin")) + timedelta(days=3)).replace(hour=20, minute=0)
    ada.page.get_by_label("Date and time").fill(f"{start:%Y-%m-%dT%H:%M}")
    assert faults(ada, ANY_FAULT) == []
    ada.button("Set the date").click()

    join_by(ada.copy("Copy link"), bob)
    there = start.astimezone(ZoneInfo("America/New_York"))
    expect(bob.region("Next night")).to_contain_text(f"{there:%H:%M}")
    bob.button("Maybe").click()
    expect(bob.button("Maybe")).to_have_attribute("aria-pressed", "true")
    assert faults(bob, ANY_FAULT) == []

    ada.page.clock.run_for(15_000)
    expect(ada.region("Next night")).to_contain_text(re.compile(r"Maybe 1\s*Bob"))
    expect(ada.region("Next night")).to_contain_text("8:00")
    assert ada.page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]

    ada.page.get_by_role("link", name="Change").click()
    ada.page.get_by_label("Date and time").fill(f"{start:%Y-%m-%dT%H}:15")
    ada.page.get_by_label("Date and time").press("Enter")
    bob.page.goto("/hands")
    notice = re.compile(rf"now starts on .* {there:%H}:15\. Your answer stands")
    expect(bob.page.get_by_text(notice)).to_be_visible()
    assert faults(bob, ANY_FAULT) == []
    bob.page.get_by_role("link", name="Open", exact=True).click()
    expect(bob.region("Next night")).to_be_in_viewport()
