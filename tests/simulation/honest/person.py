"""One person's browser: what is done to it, and what its notebook says."""

import json
from contextlib import suppress
from pathlib import Path

from playwright.sync_api import Error

from tests.browser.visitor import HOME_NETWORK, PHONE
from tests.simulation.honest import room

PLAYER = Path(__file__).with_name("player.js").read_text()
STILL_PAGE = "/healthz"
OTHER_PAGES = ("/", "/hands", "/fairness", "/account")
READ_NOTEBOOK = """async () => {
    if (!(await indexedDB.databases()).length) return null;
    const done = (request) => new Promise((resolve, reject) => {
        request.onsuccess = () => resolve(request.result);
        request.onerror = () => reject(request.error);
    });
    const database = await done(indexedDB.open("fairfelt-proof"));
    const books = await done(database.transaction("notebooks").objectStore("notebooks").getAll());
    database.close();
    return books[0];
}"""
LEAVE = """async () => {
    const form = document.querySelector("#leave button:enabled")?.form;
    if (!form) return false;
    const send = async (...fields) => {
        const body = new URLSearchParams(fields);
        return (await fetch(form.getAttribute("hx-post"), { method: "POST", body })).text();
    };
    const asked = new DOMParser().parseFromString(await send(...new FormData(form)), "text/html");
    if (asked.forms[0]) await send(...new FormData(asked.forms[0]), ["when", "now"]);
    return true;
}"""


class Person:
    """Each disturbance returns whether it came about."""

    def __init__(self, browser, remote, name, chance):
        self.name, self._chance = name, chance
        table = room.BROWSERS[name]
        self._cash_table = table and f"/tables/{table}"
        self.script_errors, self.book, self.notes = [], {}, {}  # the notes by hand, pruned or not

        url = f"http://{HOME_NETWORK}:{remote.server.port}"
        context = browser.new_context(base_url=url, viewport=PHONE, reduced_motion="reduce")
        context.add_cookies(
            [{"name": x.name, "value": x.value, "url": url} for x in remote.cookies]
        )
        context.on(
            "weberror", lambda it: self.script_errors.append(it.error.stack or str(it.error))
        )
        given = json.dumps([chance.getrandbits(30), self._cash_table])
        is_player = f"location.protocol === 'http:' && location.pathname !== '{STILL_PAGE}'"
        context.add_init_script(f"{{ {PLAYER}\nif ({is_player}) play(...{given}); }}")
        self._context, self._still = context, context.new_page()
        self._still.goto(STILL_PAGE)
        assert not self._still.evaluate("isSecureContext")
        self._tabs = []
        self._open_tab(self._cash_table or "/")

    def close(self):
        self._context.close()

    def reload(self):
        return self._is_at_table(tab := self._chance.choice(self._tabs)) and self._go(tab)

    def open_second_tab(self):
        first, *others = self._tabs
        return not others and self._is_at_table(first) and self._open_tab(first.url)

    def close_a_tab(self):
        if len(self._tabs) == 1:
            return False
        self._tabs.pop(self._chance.randrange(2)).close()
        return True

    def visit_another_page(self):
        tab = self._tabs[0]
        return self._is_at_table(tab) and self._go(tab, self._chance.choice(OTHER_PAGES))

    def leave_the_table(self):
        with suppress(Error):  # the page is on its way elsewhere
            return self._tabs[0].evaluate(LEAVE)
        return False

    def mend_tabs(self):
        """One that was loading when the server was killed shows Chromium's own error."""
        for tab in self._tabs:
            if not tab.url.startswith("http:"):
                self._go(tab, self._cash_table or "/")

    def stop_playing(self):
        self._still.evaluate("localStorage.ending = true")

    def look_at_the_counts(self):
        """For the last hands, whose tournament table may be gone."""
        self._still.evaluate("localStorage.ended = true")
        self._open_tab("/fairness")

    def wait(self, seconds):
        self._still.wait_for_timeout(1000 * seconds)

    def read_notebook(self):
        """It keeps only its last hundred hands, so this has to be done often."""
        self.book = json.loads(self._still.evaluate(READ_NOTEBOOK) or "{}")
        self.notes |= {note["number"]: note for note in self.book.get("notes", ())}

    def read_storage(self):
        return self._still.evaluate("({ ...localStorage })")

    def _open_tab(self, address):
        self._tabs.append(self._context.new_page())
        return self._go(self._tabs[-1], address)

    def _go(self, tab, address=None):
        with suppress(Error):  # the page chose to go elsewhere at the same moment
            if address:
                tab.goto(address, wait_until="commit")
            else:
                tab.reload(wait_until="commit")
            return True
        return False

    def _is_at_table(self, tab):
        return "/tables/" in tab.url
