from contextlib import ExitStack

from tests.bench import shuffles
from tests.bench.load import servers
from tests.bench.load.wires import Loop
from tests.server import Server
from tests.site import give_database


def test_the_two_shuffles_are_measured_on_servers_that_deal_them(tmp_path, forks, capsys):
    loop, crowds = Loop(), {}
    with ExitStack() as held:
        for name in ("Open seed", "Sealed deck"):
            (folder := tmp_path / name).mkdir()
            server = Server(folder, forks)
            held.callback(server.kill)
            give_database(server.instance)
            players = servers.fill(server, 1)
            if name == "Open seed":
                shuffles.choose_open_seed(server)
            crowds[name] = held.enter_context(servers.connected(loop, server.start(), players))
        costs = shuffles.compare(crowds, rounds=2, actions=30)
    opened, sealed = costs.values()
    assert opened.proof_bytes == 0
    assert 104 * 32 < sealed.proof_bytes < sealed.update_bytes
    shuffles.report(costs)
    assert f"{sealed.cpu_ms / opened.cpu_ms:.3f}, with a" in capsys.readouterr().out
