"""Two players whose browsers check their hands, on plain HTTP and away from localhost."""

import json
import re
from contextlib import closing
from datetime import UTC, datetime

from playwright.sync_api import expect

from tests.browser.visitor import HOME_NETWORK
from tests.server import BRISK
from tests.site import FakeClock, OpenSite
from tests.web.client import signed_up

NAMES = ("Ada", "Bob")
TIMING = BRISK | {"results_after_folds": 0.1, "before_hand": 0.1, "decision": 120}


def arrivals(server, visit):
    """Opens a browser at the table, signed up without the forms, which other tests cover."""

    def at_the_table(name, *screen, script=""):
        url = f"http://{HOME_NETWORK}:{server.port}"
        visitor = visit(name, *screen, url=url)
        cookie = {"name": cookie_name, "value": cookies[name], "url": url}
        visitor.context.add_cookies([cookie])
        visitor.context.add_init_script(script)
        visitor.page.goto("/tables/nl10")
        return visitor

    server.set_timing()
    with closing(OpenSite(server.instance, FakeClock(datetime.now(UTC)))) as site:
        cookie_name = site.app.config["SESSION_COOKIE_NAME"]
        cookies = {name: signed_up(site, name).get_cookie(cookie_name).value for name in NAMES}
    return at_the_table


def says(page, words):
    expect(page.locator("#proof")).to_contain_text(words)


def verified(page, count):
    says(page, re.compile(rf"(?<!\d){count} hands? verified on this device"))


def tick(page):
    return page.get_by_role("img", name="Verified on this device").filter(visible=True)


def evidence(visitor):
    with visitor.page.expect_download() as download:
        visitor.button("Save the evidence").click()
    return json.loads(download.value.path().read_text())["cases"]


def held_seed(page):
    return page.locator("[data-held]")


class Game:
    """Lets each deal come only once the table holds fresh seeds, so none is late on a busy machine.

    Ada has the button, and so the first turn, in the odd hands.
    """

    def __init__(self, ada, bob):
        self.ada, self.bob = ada, bob
        self.seeds = {0: {ada: "none", bob: "none"}}
        ada.button("Sit out").click()
        expect(ada.button("I’m back")).to_be_visible()
        bob.buy_in("10")
        self._wait_for_seeds(1)
        ada.button("I’m back").click()

    def wait_for_hand(self, number):
        for visitor in (self.ada, self.bob):
            expect(visitor.page.locator("#deal")).to_have_text(f"Hand {number}")
        self._wait_for_seeds(number + 1)

    def fold(self, number):
        self.wait_for_hand(number)
        (self.ada if number % 2 else self.bob).button("Fold").click()

    def wait_for_new_seeds(self, number):
        """A restart shows another seal for that hand."""
        self.seeds[number - 1] = self.seeds[number]
        self._wait_for_seeds(number)

    def _wait_for_seeds(self, number):
        for visitor, used in self.seeds[number - 1].items():
            expect(held_seed(visitor.page)).not_to_have_text(used)
        self.seeds[number] = {
            visitor: held_seed(visitor.page).text_content() for visitor in (self.ada, self.bob)
        }
