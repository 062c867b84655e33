"""The long run: `python -m tests.simulation.honest 2000`. A second number is another seed."""

import sys
from contextlib import closing
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from tests import shortcuts
from tests.browser import chromium
from tests.browser.visitor import CHROMIUM_FLAGS
from tests.forks import Forks
from tests.server import Server
from tests.simulation.honest import evening, room

# The rest are dealt while a page is loading, or in pauses too short for a client seed.
LEAST_VERIFIED = 0.7


def main(hands=2000, seed=1):
    shortcuts.take()
    with TemporaryDirectory() as folder, closing(Forks()) as forks, sync_playwright() as playwright:
        path = chromium.find(playwright) or sys.exit(chromium.HOW_TO_GET_ONE)
        browser = playwright.chromium.launch(executable_path=path, args=CHROMIUM_FLAGS)
        room.prepare(server := Server(Path(folder), forks))
        try:
            counts, faults = evening.run(
                server, browser, hands, seed, say=partial(print, flush=True)
            )
        finally:
            server.kill()
        if "Traceback" in (log := server.log.read_text()):
            faults.append(log)
    for name, count in sorted(counts.items()):
        print(f"{count:7,}  {name}")
    print(f"{len(faults):7,}  alarms and other faults")
    if counts["hands verified"] < LEAST_VERIFIED * counts["hands dealt"]:
        faults.append("Too few hands were verified for that to mean much.")
    return "\n".join(faults) or 0


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
