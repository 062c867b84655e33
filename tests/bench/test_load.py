import re

from tests.bench.load import engines, past, servers
from tests.bench.load.crowd import SEATS
from tests.bench.load.wires import Loop
from tests.site import give_database


def test_the_benchmarks_clients_and_history_still_suit_the_server(server):
    give_database(server.instance)
    players = servers.fill(server, 1)
    assert past.store(server, 150, table_count=1) == 150
    with servers.connected(Loop(), server.start(), players) as crowd:
        crowd.begin(0)
        tally = crowd.count(30, until=lambda: crowd.tally.actions >= 100)
        crowd.rest()
    assert tally.actions >= 100
    assert tally.proof_bytes > 104 * 32 * tally.proofs > 0
    played = "".join(row[0] for row in server.sql("SELECT record FROM hands WHERE number > 150"))
    assert all(f'"{verb}"' in played for verb in ("fold", "check", "call", "raise"))
    # Six are drawn for each deal, though without pauses the odd one comes too late.
    assert len(set(re.findall(r'"client_seed": ?"(\w+)"', played))) > 2 * SEATS
    assert server.audit().stdout.startswith("The books balance")


def test_the_two_engines_agree_on_the_benchmarks_hands():
    assert engines.compare(hands=20, rounds=1)["actions_a_hand"] > 6
