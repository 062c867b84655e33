"""The browser's own check of real hands, on plain HTTP under a name that is not localhost."""

import json
import re
import sys
from contextlib import closing
from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from tests.browser import chromium, crooked_server
from tests.browser.visitor import CHROMIUM_FLAGS, DESKTOP
from tests.server import BRISK, ROOT
from tests.site import FakeClock, OpenSite
from tests.web.client import signed_up

HOST = "poker.test"
NAMES = ("Ada", "Bob")
TIMING = BRISK | {"results_after_folds": 0.1, "before_hand": 0.1, "decision": 120}
# In one read, since the next hand soon clears them.
BOTH_BOARDS = """() => {
    const boards = ["board", "second-board"].map((id) =>
        [...document.querySelectorAll(`#${id} [aria-label*=" of "]`)].map((it) => it.ariaLabel));
    return boards.every((cards) => cards.length === 5) && boards;
}"""
NO_STORAGE = "IDBFactory.prototype.open = () => { throw new DOMException('', 'SecurityError'); }"
FULL = "IDBObjectStore.prototype.put = () => { throw new DOMException('', 'QuotaExceededError'); }"


@pytest.fixture(scope="module")
def browser(browser):
    path = chromium.find(SimpleNamespace(chromium=browser.browser_type))
    flags = [*CHROMIUM_FLAGS, f"--host-resolver-rules=MAP {HOST} 127.0.0.1", "--no-proxy-server"]
    with browser.browser_type.launch(executable_path=path, args=flags) as insecure:
        yield insecure


@pytest.fixture
def arrive(server, visit):
    """Opens a browser at the table, signed up without the forms, which other tests cover."""

    def at_the_table(name, *screen, script=""):
        url = f"http://{HOST}:{server.port}"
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


def held_seed(page):
    return page.locator("#client-seed [data-for]")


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

    def _wait_for_seeds(self, number):
        for visitor, used in self.seeds[number - 1].items():
            expect(held_seed(visitor.page)).not_to_have_text(used)
        self.seeds[number] = {
            visitor: held_seed(visitor.page).text_content() for visitor in (self.ada, self.bob)
        }


def test_an_honest_table_is_verified_through_reloads_tabs_and_a_restart(server, arrive):
    server.set_timing(**TIMING, hands_per_seed=2)
    server.start()
    ada, bob = arrive("Ada", DESKTOP), arrive("Bob")
    ada.buy_in("10")
    assert ada.page.evaluate("[isSecureContext, typeof crypto.subtle]") == [False, "undefined"]

    ada.page.get_by_role("tab", name="Fairness").click()
    ada.page.get_by_label("Your own words").fill("café")
    expect(ada.page.get_by_text("A seed cannot hold “é”")).to_be_visible()
    ada.page.get_by_label("Your own words").fill("<b>  luck: &")
    ada.button("Use").click()
    expect(held_seed(ada.page)).to_have_text(re.compile("^<b>  luck: & [0-9a-f]{32}$"))
    second_tab, sent = ada.context.new_page(), []
    second_tab.on("websocket", lambda ws: ws.on("framesent", lambda frame: sent.append(frame)))
    second_tab.goto("/tables/nl10")
    game = Game(ada, bob)

    game.wait_for_hand(1)
    says(ada.page, re.compile(r"1 hand waiting\. The seed is due by .*\d"))
    bob.page.reload()
    game.fold(1)
    game.wait_for_hand(2)
    assert not ada.page.evaluate("performance.getEntries().some((it) => /sha2/.test(it.name))")
    server.kill()
    server.start()
    game.fold(2)
    for page in (ada.page, second_tab, bob.page):
        verified(page, 2)

    # Bob sees a showdown. Ada has gone by then, so her notes are checked away from the table.
    game.fold(3)
    game.wait_for_hand(4)
    second_tab.close()
    bob.button("All-in").click()
    bob.button(re.compile("^Raise to ")).click()
    ada.button(re.compile("^Call ")).click()
    ada.page.goto("/")
    verified(bob.page, 4)
    ada.page.goto("/fairness?hand=4#calculator")
    verified(ada.page, 4)
    expect(ada.page.locator(".outcome")).to_contain_text("the deck gives your cards and the board")
    for visitor in (ada, bob):
        expect(visitor.page.locator("#proof-alarm")).to_be_hidden()
    assert sum('"client-seed"' in frame for frame in sent) <= 6

    ada.context.clear_cookies()
    ada.context.add_cookies(bob.context.cookies())
    ada.page.goto("/fairness")
    verified(ada.page, 0)


def test_a_seed_from_another_device_is_not_checked_and_storage_may_fail(server, arrive):
    server.set_timing(**TIMING, hands_per_seed=1)
    server.start()
    ada, bob = arrive("Ada"), arrive("Bob", script=NO_STORAGE)
    ada.buy_in("10")
    expect(held_seed(ada.page)).not_to_have_text("none")
    own = held_seed(ada.page).text_content()
    tablet = arrive("Ada", script=FULL)
    expect(held_seed(ada.page)).not_to_have_text(own)
    game = Game(ada, bob)
    game.fold(1)

    for visitor in (bob, tablet):
        verified(visitor.page, 1)
        expect(visitor.page.locator("[data-line=unkept]")).not_to_have_attribute("hidden", "")
    says(ada.page, re.compile(r"\d hands? not checked: the client seed was not from here"))
    verified(ada.page, 0)

    game.wait_for_hand(2)
    bob.page.clock.set_fixed_time(datetime.now(UTC) + timedelta(hours=2))
    bob.page.dispatch_event("html", "visibilitychange")
    says(bob.page, re.compile("1 hand overdue.* no proof of cheating", re.DOTALL))
    for visitor in (ada, bob, tablet):
        expect(visitor.page.locator("#proof-alarm")).to_be_hidden()


def test_each_way_of_cheating_raises_the_alarm(server, arrive):
    server.set_timing(**TIMING, hands_per_seed=1)
    server.start((sys.executable, "-m", crooked_server.__name__), cwd=ROOT)
    ada, bob = arrive("Ada"), arrive("Bob")
    game = Game(ada.buy_in("10"), bob)
    alarm = ada.page.locator("#proof-alarm")

    for number, words in {
        crooked_server.OTHER_DECK: "failed the fairness check You were dealt",
        crooked_server.DROPPED_SEED: "failed the fairness check The table accepted your client",
    }.items():
        game.fold(number)
        expect(alarm).to_contain_text(f"Hand {number} {words}")
        box = alarm.bounding_box()
        assert box["y"] + box["height"] < ada.page.locator(".dock").bounding_box()["y"]
        ada.button("Dismiss").click()
        expect(alarm).to_be_hidden()
    game.fold(crooked_server.DENIED)
    game.wait_for_hand(crooked_server.SKIPPED_NONCE)
    expect(alarm).to_contain_text("not dealt with the seed and nonce that the table had announced")
    says(ada.page, "1 hand missing from the site’s records")

    ada.page.goto("/fairness")
    expect(alarm).to_be_visible()
    verified(ada.page, 0)
    says(ada.page, "3 hands failed the check")
    with ada.page.expect_download() as download:
        ada.button("Download evidence").click()
    other_deck, dropped, *_ = json.loads(download.value.path().read_text())["cases"]
    assert len(other_deck["against"]["deck"].split()) == 52
    assert dropped["against"]["deal"]["client_seeds"]["1"] == "none" != dropped["notes"]["held"]


def test_omaha_that_is_run_twice_is_verified_here_and_in_the_calculator(server, arrive):
    server.set_timing(**TIMING | {"between_all_in_cards": 0.05}, hands_per_seed=1)
    server.sql("UPDATE tables SET game = 'PO', extras = ?", '{"run_twice": true}')
    server.sql("UPDATE tables SET small_blind = 200, big_blind = 400")
    server.start()
    ada, bob = arrive("Ada"), arrive("Bob")
    game = Game(ada.buy_in("10"), bob)
    bob.box("Run it twice").click()
    ada.button("Options").click()
    ada.page.get_by_role("tabpanel").get_by_role("checkbox", name="Run it twice").click()
    ada.button("Hide").click()
    game.wait_for_hand(1)
    assert len(ada.cards("Your cards")) == 4
    ada.call()
    bob.check()
    bob.button("All-in").click()
    bob.button("Bet $6.00").click()
    ada.call()
    first, second = ada.page.wait_for_function(BOTH_BOARDS).json_value()
    assert first[:3] == second[:3]
    for visitor in (ada, bob):
        verified(visitor.page, 1)
    ada.page.goto("/fairness?hand=1")
    expect(ada.page.get_by_text("the deck gives your cards and both boards")).to_be_visible()
