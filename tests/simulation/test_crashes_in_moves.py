"""A home game's players go to and fro between two tables while the server is killed."""

import random
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from itertools import cycle

from poker.operations import home_games
from tests.browser.scenes import Stage
from tests.cli.remote import Remote
from tests.simulation.crashes import CUT_OFF
from tests.site import PASSWORD
from tests.web.client import signed_up, submit
from tests.web.guests.party import Party

KILLS = 5
STACKS = {"Ada": 11_00, "Bob": 12_00, "Cyd": 13_00, "Dee": 14_00}
SEATED = """SELECT name, stack FROM seats JOIN users ON users.id = seats.user_id
    JOIN sittings USING (user_id, table_id) WHERE ended_at IS NULL ORDER BY name"""


def shuttle(player):
    with suppress(*CUT_OFF):
        socket = player.connect("/tables/game-1/ws").keep_open()
        with closing(socket.wire):
            for table in cycle("21"):
                socket.send({"do": "move-to", "table": table})
                time.sleep(0.015)


def moves(server):
    return server.sql("SELECT count(*) FROM sittings WHERE key LIKE 'moved-%'")[0][0]


def test_each_kill_leaves_every_stack_whole_at_one_table(server):
    with closing(Stage(server)) as stage:
        party = Party(stage)
        for seat, (name, stack) in enumerate(STACKS.items(), 1):
            if name != party.host.name:
                submit(signed_up(stage, name), party.link)
            stage.sit(party.person(name), seat, stack)
        home_games.open_table(stage.live, party.id, party.host, 2)
    server.start()
    players, chance = [Remote(server) for _ in STACKS], random.Random(1)
    for player, name in zip(players, STACKS, strict=True):
        player.submit("/login", username=name, password=PASSWORD)
    for _ in range(KILLS):
        moved = moves(server)
        with ThreadPoolExecutor(len(players)) as threads:
            moving = [threads.submit(shuttle, player) for player in players]
            give_up_at = time.monotonic() + 30
            while moves(server) < moved + 10 and time.monotonic() < give_up_at:
                time.sleep(0.02)
            time.sleep(chance.uniform(0, 0.05))
            server.kill()
        for each in moving:
            each.result()
        assert moves(server) >= moved + 10
        assert server.audit().returncode == 0
        assert server.sql(SEATED) == list(STACKS.items())
        server.start()
