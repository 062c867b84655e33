"""A person at a browser, who uses the site by the names on the screen."""

import re

from playwright.sync_api import Error, expect

from tests.site import PASSWORD

PHONE = {"width": 360, "height": 640}
DESKTOP = {"width": 1280, "height": 800}
# A name for loopback that, like an address on a home network, is no secure context.
HOME_NETWORK = "home-game.test"
CHROMIUM_FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--no-proxy-server",
    f"--host-resolver-rules=MAP {HOME_NETWORK} 127.0.0.1",
]

CLIPBOARD = "navigator.clipboard.readText()"
SEND_FORM = """async ([path, fields]) => {
    const form = await (await fetch(path)).text();
    const [, csrf_token] = form.match(/"csrf_token"[^>]*value="(.*?)"/);
    const body = new URLSearchParams({ ...fields, csrf_token });
    return (await fetch(path, { method: "POST", body, redirect: "manual" })).type;
}"""


class Visitor:
    def __init__(self, browser, url, name, screen=PHONE, **options):
        self.name = name
        options.setdefault("reduced_motion", "reduce")  # animations cost seconds without a GPU
        options.setdefault("color_scheme", "dark")
        self.context = browser.new_context(base_url=url, viewport=screen, **options)
        self.context.set_default_timeout(15_000)
        self.page = self.context.new_page()
        self.script_errors = []
        self.page.on("pageerror", lambda error: self.script_errors.append(str(error)))
        self.page.on("console", self._note_policy_violation)

    def _note_policy_violation(self, message):
        if "Content Security Policy" in message.text:
            self.script_errors.append(message.text)

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=isinstance(name, str))

    def region(self, name):
        return self.page.get_by_role("region", name=name, exact=True)

    def card_images(self, region):
        return self.region(region).get_by_role("img", name=re.compile(" of "))

    def cards(self, region):
        return self.card_images(region).evaluate_all("cards => cards.map(card => card.ariaLabel)")

    def sign_up(self):
        return self._enter("/signup", then="/")

    def sign_in(self, then="/"):
        return self._enter("/login", then)

    def _enter(self, form, then):
        """Without drawing the form, which is most of a short test's time. Other tests use it."""
        self.page.goto("/healthz")
        fields = {"username": self.name, "password": PASSWORD, "adult": "y"}
        assert self.page.evaluate(SEND_FORM, [form, fields]) == "opaqueredirect"
        self.page.goto(then)
        return self

    def return_to(self, table_id):
        """Sign in, straight to a table, and wait for its socket."""
        self.sign_in(then=f"/tables/{table_id}")
        expect(self.button("Leave table")).to_be_enabled()
        return self

    def keep_client_seeds(self):
        """Send none, so that the table's secret alone fixes the deck."""
        self.context.add_init_script("""{
            const send = WebSocket.prototype.send;
            WebSocket.prototype.send = function (data) {
                if (!data.includes('"client-seed"')) send.call(this, data);
            };
        }""")
        return self

    def slow_down(self, latency_ms):
        unlimited = {"offline": False, "downloadThroughput": -1, "uploadThroughput": -1}
        network = self.context.new_cdp_session(self.page)
        network.send("Network.enable")
        network.send("Network.emulateNetworkConditions", {"latency": latency_ms, **unlimited})
        return self

    @property
    def amount(self):
        return self.page.get_by_role("textbox", name="Amount")

    def box(self, name):
        return self.page.get_by_role("checkbox", name=name, exact=True)

    def open_table(self, name="Violet"):
        with self.page.expect_websocket(lambda socket: "/tables/" in socket.url):
            self.page.get_by_role("link", name=re.compile(f"^{name}")).click()
        return self

    def buy_in(self, amount):
        self.button("Sit here").first.click()
        self.page.get_by_label("Buy-in").fill(amount)
        self.button("Buy in").click()
        expect(self.page.get_by_role("dialog")).to_be_hidden()
        expect(self.button("Leave table")).to_be_visible()
        return self

    def fold_and_leave(self):
        self.button("Leave table").click()
        self.button("Fold and leave").click()
        expect(self.button("Leave table")).to_be_hidden()

    def raise_to(self, amount):
        self.amount.fill(amount)
        self._act(re.compile("^(Bet|Raise to) "))

    def call(self):
        self._act(re.compile("^Call "))

    def fold(self):
        self._act("Fold")

    def check(self):
        self._act("Check")

    def _act(self, name):
        """Returns once the turn has passed, though the next may be this player's too."""
        button = self.button(name).element_handle()
        button.click()
        try:
            button.wait_for_element_state("hidden")
        except Error as error:  # it went with its page, as when the hand moves them to a new table
            if not re.search("not attached|context was destroyed", error.message):
                raise

    def copy(self, button):
        """Returns what that button put on the clipboard, which it does a moment after the tap."""
        before = self.page.evaluate(CLIPBOARD)
        self.button(button).click()
        for _ in range(150):
            if (text := self.page.evaluate(CLIPBOARD)) != before:
                return text
            self.page.wait_for_timeout(100)
        raise AssertionError(f"{button} copied nothing")

    def balance(self):
        self.page.goto("/account")
        return self.page.locator(".balance strong").inner_text()
