"""A long history on the real server, and what it costs a table: `python -m tests.bench.history`.

A number after that is how many hands, and then `mixed` deals every game.
"""

import os
import re
import sqlite3
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from copy import copy
from datetime import UTC, datetime, timedelta
from itertools import cycle, takewhile
from pathlib import Path
from socket import IPPROTO_TCP, TCP_NODELAY
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter, sleep
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

import psutil
from wsproto.events import Pong

from tests.cli.remote import Remote
from tests.history.records import house_records, more_game_records
from tests.history.stored import store_hands
from tests.server import Server

HANDS = 100_000
A_SITTING = 1000
SORTED = "sort=lost&position=BTN"
# As many holdings as a search may have.
HOLDINGS = "cards=AKs,AQs,AJs,ATs"
PAGES = (
    "/hands",
    "/hands?before=100",
    "/hands?table=nl50&result=won&showdown=yes&period=year",
    "/hands?min_pot=1000000",
    "/hands?table=nl50&min_pot=1000000",
    "/hands?sort=pot",
    "/hands?sort=won&before=500",
    "/hands?sort=lost&after=500&from=2000-01-01",
    f"/hands?{SORTED}",
    "/hands?game=NS",
    "/hands?game=PO5&sort=pot",
    "/hands?cards=AK",
    "/hands?cards=AAKKds",
    f"/hands?{HOLDINGS}&sort=pot",
    "/hands?cards=22%2B&sort=pot",
    "/hands?put_in=yes&sort=pot",
    "/hands?opponent=Dee",
    "/hands?opponent=Dee&sort=pot",
    "/hands?opponent=Dee&sort=pot&cards=22%2B&put_in=yes&min_pot=2bb",
    "/hands?opponent=Nobody",
    "/hands?bookmarked=yes&sort=pot",
    f"/hands?sitting=nl10-50&{SORTED}",
    "/hands/sittings",
    "/hands/500",
    "/hands/500?min_pot=1000000",
    "/hands/500?sort=pot",
    "/hands/500?opponent=Dee&sort=pot",
    "/hands/last/nl10",
    "/hands/results",
    "/hands/results?table=nl50",
    "/hands/results?game=NS",
    "/hands/results?period=week",
    "/hands/results?from=2000-01-01&to=2999-01-01",
)
IN_BIG_BLINDS = ("/hands?sort=pot", "/hands/500?sort=pot", "/hands/results")
LOADS = 9
SECONDS = 8


class Duel:
    """Two players who fold in turn, so that every action also stores a finished hand."""

    def __init__(self, server):
        players = Remote(server, "Bob"), Remote(server, "Cy")
        for seat, player in enumerate(players, 1):
            player.submit(f"/tables/hu50/seats/{seat}", amount="50")
        sockets = [player.connect("/tables/hu50/ws") for player in players]
        for socket in sockets:
            socket.wire.setsockopt(IPPROTO_TCP, TCP_NODELAY, 1)  # as a browser does
        self._sockets = cycle(sockets)
        self.slowest = 0  # in seconds, of all that `during` has timed

    def fold(self):
        socket = next(self._sockets)
        hand = re.search(r'id="answer-(\d+)-0"', socket.wait_for('id="answer-'))[1]
        socket.send(Pong())  # the server closes a socket that never sends one
        start = perf_counter()
        socket.send({"do": "fold", "hand": hand, "turn": "0"})
        socket.wait_for("data-paid-to")
        return perf_counter() - start

    def during(self, name, work):
        start, delays = perf_counter(), []
        with ThreadPoolExecutor(1) as pool:
            running = pool.submit(work)
            while not running.done():
                delays.append(1000 * self.fold())
        delays.sort()
        self.slowest = max(self.slowest, delays[-1] / 1000)
        print(
            f"{name} ({perf_counter() - start:.0f} s{running.result() or ''}): "
            f"{len(delays)} actions, median {median(delays):.1f} ms, "
            f"99% {delays[len(delays) * 99 // 100]:.1f} ms, most {delays[-1]:.1f} ms"
        )


def fetch(player, path):
    """Seconds and bytes."""
    http = build_opener(ProxyHandler({}), HTTPCookieProcessor(player.cookies))
    start = perf_counter()
    with http.open(player.server.url + path, timeout=60) as response:
        size = sum(map(len, iter(lambda: response.read(1 << 16), b"")))
    return perf_counter() - start, size


def add_company(server):
    """Dee was in every hand, a tenth are bookmarked, and each table has a sitting for each 1,000.

    Hand 500 shares its open seed with only an hour's hands, since its page reads them all.
    """
    with closing(sqlite3.connect(server.instance.database)) as db, db:
        db.executescript(f"""
            INSERT INTO flow_marks SELECT table_id, max(number) FROM hands GROUP BY table_id;
            UPDATE results SET opponents = opponents || 'dee ';
            INSERT INTO table_seeds SELECT 'own', table_id, -2, secret, created_at, revealed_at
            FROM table_seeds WHERE serial = -1;
            UPDATE hands SET seed_hash = 'own' WHERE number BETWEEN 450 AND 549;
            INSERT INTO bookmarks SELECT 1, number, dealt_at FROM hands WHERE number % 10 = 0;
            INSERT INTO sittings (key, user_id, table_id, brought, taken, started_at, ended_at,
                after_hand, last_hand)
            SELECT table_id || '-' || (number / {A_SITTING}), 1, table_id, 0, 0, min(dealt_at),
                max(dealt_at), min(number) - 1, max(number)
            FROM hands GROUP BY table_id, number / {A_SITTING};
            -- Waiting alone leaves sittings with no hand.
            INSERT INTO sittings (key, user_id, table_id, brought, taken, started_at, ended_at,
                after_hand, last_hand)
            SELECT key || '-alone', 1, table_id, 0, 0, started_at, started_at, after_hand,
                after_hand
            FROM sittings WHERE user_id = 1 AND key LIKE table_id || '-%';
        """)


def cpu_seconds(server):
    master = psutil.Process(server.process.pid)
    return sum(sum(each.cpu_times()[:2]) for each in (master, *master.children()))


def time_pages(player, paths):
    """The server's own CPU time too, which other work on the machine changes less."""
    for path in paths:
        used = cpu_seconds(player.server)
        times = [1000 * fetch(player, path)[0] for _ in range(LOADS)]
        cpu = 1000 * (cpu_seconds(player.server) - used) / LOADS
        print(f"{path}: median {median(times):.0f} ms, most {max(times):.0f} ms, CPU {cpu:.0f} ms")


def measure(server, hands, is_mixed):
    server.set_timing(after_deal=0, results_after_folds=0.02, before_hand=0.02)
    start = datetime.now(UTC) - timedelta(minutes=hands)
    mixed = [each for each in more_game_records(False) if "tournament" not in each]
    store_hands(server.instance.database, 1, mixed if is_mixed else house_records(), hands, start)
    add_company(server)
    ada = Remote(server.start(), "Ada")
    zone = copy(next(iter(ada.cookies)))  # whose days are not the stored totals' own
    zone.name, zone.value = "zone", "America/New_York"
    ada.cookies.set_cookie(zone)
    print(f"{hands:,} hands, load average {os.getloadavg()[0]:.1f}")
    time_pages(ada, PAGES)
    print("In big blinds")
    server.sql("""UPDATE users SET preferences = '{"big_blinds": true}' WHERE id = 1""")
    time_pages(ada, IN_BIG_BLINDS)

    def reload(paths):
        until = perf_counter() + SECONDS
        for path in takewhile(lambda _: perf_counter() < until, cycle(paths)):
            fetch(ada, path)

    duel = Duel(server)
    duel.during("Nothing else", lambda: sleep(SECONDS))
    duel.during("Results, again and again", lambda: reload(["/hands/results"]))
    duel.during("Every page in turn", lambda: reload(PAGES))
    print(f"Load average {os.getloadavg()[0]:.1f}")


def main():
    with TemporaryDirectory() as folder:
        server = Server(Path(folder))
        try:
            measure(server, int(sys.argv[1]) if sys.argv[1:] else HANDS, "mixed" in sys.argv)
        finally:
            server.kill()


if __name__ == "__main__":
    main()
