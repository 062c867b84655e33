"""Bonuses and new seasons for 10,000 members, by a table: `python -m tests.bench.play_money`."""

import json
import os
import re
from itertools import cycle
from pathlib import Path
from socket import IPPROTO_TCP, TCP_NODELAY
from tempfile import TemporaryDirectory
from time import perf_counter, sleep

from tests.bench import members
from tests.bench.history import SECONDS
from tests.cli.remote import Remote
from tests.server import Server

PAGE = "/staff/play-money"
GAME = {"name": "Friday", "small_blind": "0.25", "big_blind": "0.50"}
GAME |= {"game": "NT", "seats": "2", "clock": "30"}
BRISK = {"after_deal": 0, "results_after_folds": 0.02, "before_hand": 0.02}


class HomeDuel(members.SteadyDuel):
    """In a home game, which a new season does not cash out."""

    def __init__(self, server):
        players = host, friend = Remote(server, "Bob"), Remote(server, "Cy")
        host.submit("/games/new", **GAME)
        server.kill()
        server.sql("UPDATE tables SET timing = ?", json.dumps(BRISK))
        server.start()
        ((id, invite),) = server.sql("SELECT id, invite FROM games")
        friend.submit(f"/invite/{invite}", name="Cy")
        for seat, player in enumerate(players, 1):
            player.submit(f"/tables/{id}/seats/{seat}", amount="50")
        sockets = [player.connect(f"/tables/{id}/ws") for player in players]
        for socket in sockets:
            socket.wire.setsockopt(IPPROTO_TCP, TCP_NODELAY, 1)
        sockets[0].send({"do": "play"})
        self._sockets = cycle(sockets)


def give_bonus(boss):
    assert "players got" in boss.submit(f"{PAGE}/bonus", amount="25", note="Enjoy", step="confirm")


def begin_season(boss):
    terms = re.findall(
        r'name="(number|starting_balance)" value="(\d+)"', boss.get(f"{PAGE}/season")
    )
    assert "has begun." in boss.submit(f"{PAGE}/season", **dict(terms))


def measure(server):
    boss = Remote(server.start(), "Boss")
    server.sql("UPDATE users SET role = 'operator'")
    boss.upload(members.PAGE, members.preview(boss, members.member_list(members.MEMBERS)))
    duel = HomeDuel(server)
    print(f"{members.MEMBERS:,} members, load average {os.getloadavg()[0]:.1f}")

    def timed(work):
        start = perf_counter()
        work(boss)
        return f": {perf_counter() - start:.2f} s"

    duel.during("Nothing else", lambda: sleep(SECONDS))
    for _ in range(3):
        duel.during("A bonus", lambda: timed(give_bonus))
        duel.during("A new season", lambda: timed(begin_season))
    duel.during("Its standings", lambda: timed(lambda reader: reader.get("/seasons/1")))
    audit = server.audit()
    assert audit.returncode == 0, audit.stdout


def main():
    with TemporaryDirectory() as folder:
        server = Server(Path(folder))
        try:
            measure(server)
        finally:
            server.kill()


if __name__ == "__main__":
    main()
