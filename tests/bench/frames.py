"""The felt's frame rate on a slow phone: `python -m tests.bench.frames [SLOWDOWN]`.

Ten players call each other down at the table's real pace, and Chromium draws one player's page.
Its own trace says which frames of the animations it showed, of the 60 a second that were due.
"""

import json
import re
import sys
import tempfile
from contextlib import closing, suppress
from pathlib import Path
from random import Random
from threading import Thread
from time import sleep

from playwright.sync_api import sync_playwright

from poker.table.settings import Timing
from tests.browser import chromium
from tests.browser.scenes import Stage
from tests.browser.visitor import CHROMIUM_FLAGS, Visitor
from tests.cli.remote import Remote
from tests.server import Server
from tests.site import PASSWORD

SECONDS, THINKING = 90, 0.6
PHONE = {"width": 390, "height": 844}
NAMES = [f"Player{number}" for number in range(1, 11)]
FRAMES = "disabled-by-default-devtools.timeline.frame"
REPORT = "PipelineReporter"
KINDS = {
    "Once things move": ["has_compositor_animation"],
    "With the waits for them to start": ["has_compositor_animation", "has_main_animation"],
}


def play(server, name):
    player, chance = Remote(server), Random(name)
    player.post("/login", username=name, password=PASSWORD)
    socket = player.connect("/tables/t/ws")
    with suppress(OSError, AssertionError):  # when the server stops
        while turn := socket.wait_for('id="answer-'):
            hand, number = re.search(r'id="answer-(\d+)-(\d+)"', turn).groups()
            verb = re.search(r'name="do" value="(call|check)"', turn)[1]
            if verb == "call" and chance.random() < 0.45:
                verb = "fold"
            elif 'name="do" value="bet"' in turn and chance.random() < 0.4:
                verb = "bet"
            sleep(THINKING)
            socket.send({"do": verb, "hand": hand, "turn": number, "amount": "6.75"})


def measure(browser, server, slowdown):
    with closing(Stage(server)) as stage:
        stage.deal("t", dict.fromkeys(NAMES, 200_00), (100, 200), Timing(wait_after_restart=0))
        stage.open()
    viewer = Visitor(browser, server.url, NAMES[0], PHONE, reduced_motion="no-preference")
    page = viewer.return_to("t").page
    page.locator(".room-bar h1").click()  # so that it may make its sounds
    page.keyboard.press("Escape")
    viewer.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": slowdown})
    browser.start_tracing(page=page, categories=[FRAMES])
    for name in NAMES:
        Thread(target=play, args=(server, name), daemon=True).start()
    page.wait_for_timeout(1000 * SECONDS)
    return json.loads(browser.stop_tracing())["traceEvents"]


def shown_and_due(events, flags):
    """Of the frames with one of these flags. A frame can have several reports."""
    reports = (it["args"].get("frame_reporter") for it in events if it["name"] == REPORT)
    due = [it for it in reports if it and it["state"] != "STATE_NO_UPDATE_DESIRED"]
    frames = {it["frame_sequence"] for it in due if any(it[flag] for flag in flags)}
    shown = {it["frame_sequence"] for it in due if it["state"] != "STATE_DROPPED"}
    return len(shown & frames), len(frames)


def main(slowdown=4):
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        server, path = Server(Path(folder)), chromium.find(playwright)
        browser = playwright.chromium.launch(executable_path=path, args=CHROMIUM_FLAGS)
        try:
            events = measure(browser, server, float(slowdown))
        finally:
            server.kill()
    for kind, flags in KINDS.items():
        shown, due = shown_and_due(events, flags)
        print(f"{kind}: {shown} of {due} frames, or {60 * shown / due:.1f} a second")


if __name__ == "__main__":
    main(*sys.argv[1:])
