"""A guest's evening in Safari's engine and in Firefox, with a host in Chromium."""

import pytest
from playwright.sync_api import expect
from selenium.common.exceptions import WebDriverException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.browser import engines
from tests.browser.home_games.test_home_game import host_a_game
from tests.browser.scenes import crowd
from tests.browser.tables.test_layout import FAULTS
from tests.browser.wiretap import Wiretap
from tests.site import PASSWORD

READY = "not(@aria-disabled) and not(ancestor::fieldset[@disabled])"
NOTE_ERRORS = """window.errors = [];
addEventListener("error", ({ message }) => errors.push(message));
addEventListener("unhandledrejection", ({ reason }) => errors.push(String(reason)));"""
SUIT_IS_DRAWN = """return getComputedStyle(document.querySelector("#hole .card"), "::after")
    .maskImage.startsWith('url("data:')"""


class Guest:
    def __init__(self, driver):
        self.driver = driver
        self._wait = WebDriverWait(driver, 30, 0.1, ignored_exceptions=[WebDriverException])

    def until(self, is_so):
        return self._wait.until(lambda _: is_so())

    def tap(self, name):
        path = (
            f"//*[self::button or self::label][starts-with(normalize-space(), '{name}')][{READY}]"
        )
        self.until(lambda: self.driver.find_element(By.XPATH, path).click() or True)

    def text_of(self, selector):
        return self.driver.find_element(By.CSS_SELECTOR, selector).get_property("textContent")

    def is_offline(self):
        return self.driver.find_element(By.CSS_SELECTOR, ".room .when-offline").is_displayed()


@pytest.mark.filterwarnings("ignore:setting remote_server_addr")  # Selenium's own doing
@pytest.mark.parametrize("engine", [engines.webkit, engines.firefox])
def test_a_guest_joins_plays_a_hand_reconnects_and_verifies(server, visit, tmp_path, engine):
    server.start()
    with Wiretap(server.port) as tap, engine(tmp_path) as driver:
        ada, link = host_a_game(visit)
        ada.button("Hide").click()
        ada.buy_in("20")
        bob = Guest(driver)
        driver.get(link.replace(server.url, tap.url))
        driver.find_element(By.NAME, "name").send_keys("Bob")
        for name in ("I am 18 or older", "Join game", "Sit here"):
            bob.tap(name)
        driver.execute_script(NOTE_ERRORS)
        bob.tap("Buy in")
        bob.until(lambda: len(bob.text_of("[data-held]")) == 32)
        ada.button("Start game").click()
        ada.call()
        assert bob.until(lambda: driver.execute_script(SUIT_IS_DRAWN))
        assert driver.execute_script("return document.documentElement.scrollWidth <= innerWidth")

        tap.flowing.clear()
        bob.until(bob.is_offline)
        tap.flowing.set()
        bob.tap("Raise to")
        ada.button("Fold").click()
        expect(ada.region("Table")).to_contain_text("Bob wins")
        bob.until(lambda: "1 hand verified on this device" in bob.text_of("#proof"))
        assert driver.execute_script("return errors") == []
        assert not driver.find_elements(By.ID, "page-trouble")


@pytest.mark.filterwarnings("ignore:setting remote_server_addr")
@pytest.mark.parametrize("engine", [engines.webkit, engines.firefox])
def test_ten_seats_are_laid_out_as_in_chromium(stage, server, tmp_path, engine):
    name = stage.deal("t", crowd("f", 10), (100, 200))
    stage.side_pots_then_bets(600_00)
    stage.open()
    with engine(tmp_path) as driver:
        hero = Guest(driver)
        driver.get(f"{server.url}/login?next=/tables/t")
        driver.find_element(By.NAME, "username").send_keys(name)
        driver.find_element(By.NAME, "password").send_keys(PASSWORD)
        hero.tap("Sign in")
        hero.until(lambda: driver.find_element(By.CSS_SELECTOR, ".dock:enabled"))
        hero.until(lambda: driver.execute_script('return document.fonts.status === "loaded"'))
        found = driver.execute_script(f"return (\n{FAULTS}\n)()")
        assert [fault for fault in found if "overlaps" in fault or "nearer" in fault] == []
        assert len(driver.find_elements(By.CSS_SELECTOR, ".seat .pile")) > 2
