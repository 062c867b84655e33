"""Slow clients, and too many of them. The server here waits 1 s, and allows an address 8."""

import select
import socket
import sys
import time
from contextlib import ExitStack, suppress

import pytest
from wsproto.events import AcceptConnection

from poker.cli.connections import most_from_an_address
from poker.cli.serve import MOST_CONNECTIONS
from poker.services.home_games.members import MOST_IN_A_GAME
from tests.cli import impatient_server
from tests.cli.remote import Socket
from tests.server import ROOT

FORM = b"POST /login HTTP/1.1\r\nHost: x\r\nContent-Type: application/x-www-form-urlencoded\r\n"


@pytest.fixture
def opened():
    with ExitStack() as stack:
        yield stack.enter_context


def start(server, config=""):
    server.set_timing()
    (server.instance.folder / "config.toml").write_text(config)
    return server.start((sys.executable, "-m", impatient_server.__name__), cwd=ROOT)


def send(server, data):
    wire = socket.create_connection(("127.0.0.1", server.port), timeout=15)
    wire.sendall(data)
    return wire


def test_a_request_that_never_ends_is_cut_off_however_it_trickles(server, opened):
    start(server)
    sized, chunked = b"Content-Length: 60000\r\n\r\n", b"Transfer-Encoding: chunked\r\n\r\n"
    silent = opened(send(server, FORM + sized))
    trickles = {
        opened(send(server, FORM + b"X-Slow: ")): b"",
        opened(send(server, FORM + sized)): b"HTTP/1.1 408",
        opened(send(server, FORM + chunked + b"ea60\r\n")): b"HTTP/1.1 408",
        opened(send(server, b"GET /healthz HTTP/1.1\r\nHost: x\r\n" + sized)): b"HTTP/1.1 200",
    }
    heard, still_open = dict.fromkeys(trickles, b""), set(trickles)
    give_up_at = time.monotonic() + 20
    while still_open:
        assert time.monotonic() < give_up_at
        time.sleep(0.1)
        for wire in list(still_open):
            try:
                while select.select([wire], [], [], 0)[0] and (data := wire.recv(65536)):
                    heard[wire] += data
                wire.send(b"x")
            except ConnectionError:
                still_open.remove(wire)
    assert {wire: data[:12] for wire, data in heard.items()} == trickles
    assert silent.makefile("rb").read().startswith(b"HTTP/1.1 408")


def test_a_large_body_that_is_refused_unread_can_be_sent_to_its_end(server, opened):
    """A browser reads no answer until then. Behind a proxy, the connection closes afterwards."""
    start(server, "proxies = 1")
    size = 24 * 2**20
    wire = opened(send(server, FORM + b"Content-Length: %d\r\n\r\n" % size + bytes(size)))
    assert wire.makefile("rb").read().startswith(b"HTTP/1.1 413")


def test_a_proxy_is_answered_only_once_it_has_sent_the_whole_body(server, opened):
    """Or Caddy would cut the answer off."""
    server.set_timing()
    server.start()
    head = b"Host: x\r\nX-Forwarded-For: 203.0.113.9\r\nContent-Length: %d\r\n\r\n"
    for start_line, size, status in (
        (FORM.replace(b"Host: x\r\n", b""), 400_000, b"413"),
        (b"POST /nowhere HTTP/1.1\r\n", 10, b"404"),
    ):
        wire = opened(send(server, start_line + head % size + bytes(size - 1)))
        assert select.select([wire], [], [], 0.5)[0] == []
        wire.send(b"x")
        assert wire.makefile("rb").read().startswith(b"HTTP/1.1 " + status)


def test_a_client_that_never_reads_is_cut_off(server, opened):
    start(server)
    script = b"GET /static/vendor/htmx-4.0.1/htmx.min.js HTTP/1.1\r\nHost: x\r\n\r\n"
    deaf = opened(send(server, script * 400))  # far more than the buffers between us hold
    give_up_at = time.monotonic() + 20
    while not deaf.getsockopt(socket.SOL_SOCKET, socket.SO_ERROR):
        assert time.monotonic() < give_up_at
        time.sleep(0.05)


@pytest.mark.parametrize("proxies", [0, 1])
def test_an_address_holds_only_so_many_connections(server, opened, proxies):
    def is_let_in(forwarded):
        headers = [("Origin", server.url), ("X-Forwarded-For", forwarded)]
        with suppress(ConnectionError):  # the refusal does not wait for the request
            held.append(made := Socket(server.port, "/ws", headers))
            opened(made.wire)
            if isinstance(made.handshake, AcceptConnection):
                return True
            assert made.handshake.status_code == 429
        return False

    start(server, f"proxies = {proxies}")
    held = []
    # What a client says of itself comes first, and one home has a whole IPv6 network.
    assert [is_let_in(f"10.0.0.{n}, 2001:db8::{n}") for n in range(9)] == [True] * 8 + [False]
    assert is_let_in("203.0.113.9") == bool(proxies)
    held[0].wire.close()
    give_up_at = time.monotonic() + 15
    while not is_let_in("2001:db8::1"):
        assert time.monotonic() < give_up_at
        time.sleep(0.05)


def test_the_limit_is_well_above_a_full_home_game_on_one_network():
    assert most_from_an_address(MOST_CONNECTIONS) > 2 * MOST_IN_A_GAME * (1 + 6)


def test_where_few_files_may_be_open_one_address_still_leaves_room_for_others():
    assert most_from_an_address(924) == 739
