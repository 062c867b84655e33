"""Remakes the README's pictures from the real site: `make screenshots`."""

import json
import tempfile
from contextlib import closing
from dataclasses import replace
from itertools import cycle
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

from poker.rules.actions import Verb
from tests.browser import chromium
from tests.browser.scenes import STILL, TO_THE_END, Stage
from tests.browser.visitor import CHROMIUM_FLAGS, DESKTOP, Visitor
from tests.server import ROOT, Server

FOLDER = ROOT / "docs" / "screenshots"
PHONE = {"width": 390, "height": 740}
STACKS = 212_50, 187_00, 200_00, 164_25, 96_00, 243_75, 200_00, 131_50, 178_00, 150_00
NAMES = {
    "turn": "Maya Jonas Priya old_tom Lucia Kenji",
    "showdown": "Noor Felix Ines rivercat Omar Wen",
    "ten": "Tariq Hana Sam Zofia mr.nit Ravi Elke Diego Yui Abeni",
}
SEEDS = {"turn": 4057, "showdown": 21657, "ten": 1411}  # for cards worth looking at
# The real fifteen seconds, with a bank that outlasts the session.
CLOCK = replace(STILL, decision=15, bank_at_first=600)


def set_scenes(stage):
    def deal(id, timing):
        players = dict(zip(NAMES[id].split(), STACKS, strict=False))
        return stage.deal(id, players, (100, 200), timing, seed=SEEDS[id])

    heroes = {}
    for id in ("turn", "ten"):
        heroes[id] = deal(id, CLOCK)
        stage.act(Verb.RAISE, 6_00)
        verbs = cycle((Verb.CALL, Verb.FOLD, Verb.CALL))
        while stage.wait_for_turn().seat != stage.hero:
            stage.act(next(verbs))
        stage.act(Verb.CALL)
        while (turn := stage.wait_for_turn()).seat != stage.hero or not turn.call:
            if turn.call:
                stage.act(next(verbs))
            else:
                stage.act(Verb.BET, 14_25) if turn.seat > stage.hero else stage.act(Verb.CHECK)
    looks = json.dumps({"theme": "light", "four_colours": True, "felt": "green", "back": "blue"})
    stage.sql(f"UPDATE users SET preferences = '{looks}' WHERE name = '{heroes['ten']}'")
    heroes["showdown"] = deal("showdown", TO_THE_END)
    for action in (
        (Verb.FOLD,),
        (Verb.RAISE, 96_00),
        (Verb.FOLD,),
        (Verb.RAISE, 212_50),
        (Verb.FOLD,),
    ):
        stage.act(*action)
    return heroes


def main():
    FOLDER.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        server = Server(Path(folder))
        browser = playwright.chromium.launch(
            executable_path=chromium.find(playwright), args=CHROMIUM_FLAGS
        )
        try:
            with closing(Stage(server)) as stage:
                heroes = set_scenes(stage)
                stage.open()
            for id, name in heroes.items():
                hero = Visitor(browser, server.url, name, PHONE, device_scale_factor=1.5).return_to(
                    id
                )
                if id == "showdown":
                    hero.call()
                    expect(hero.region("Table")).to_contain_text("wins")
                hero.page.screenshot(path=FOLDER / f"{id}.jpg", quality=88, animations="disabled")
                if id == "turn":
                    hero.page.set_viewport_size(DESKTOP)
                    hero.page.get_by_role("tab", name="Log").click()
                    hero.page.screenshot(path=FOLDER / "desktop.jpg", quality=88, scale="css")
        finally:
            server.kill()


if __name__ == "__main__":
    main()
