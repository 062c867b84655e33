"""How many forms each proxy loses: `python -m tests.bench.proxies`, with caddy and nginx.

They come in waves, each about when the site closes the idle connections of the wave before.
"""

import socket
import ssl
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection
from pathlib import Path
from tempfile import TemporaryDirectory

from tests import proxies
from tests.browser.visitor import HOME_NETWORK
from tests.server import Server

WAVES, AT_ONCE, APART = 20, 20, 2.0


def connect(port):
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
    connection = HTTPConnection(HOME_NETWORK, port)
    wire = socket.create_connection(("127.0.0.1", port), timeout=30)
    connection.sock = context.wrap_socket(wire, server_hostname=HOME_NETWORK)
    return connection


def post(connection, body="username=Ada"):
    """Returns the status. The site's is 400, since the form has no token."""
    kind = {"Content-Type": "application/x-www-form-urlencoded"}
    connection.request("POST", "/login", body, kind)
    with connection.getresponse() as response:
        response.read()
        return response.status


def post_in_waves(port):
    connection, statuses = connect(port), []
    for wave in range(WAVES):
        statuses.append(post(connection))
        time.sleep(APART - wave / 2000)
    connection.close()
    return statuses


if __name__ == "__main__":
    for name in ("caddy", "nginx"):
        with TemporaryDirectory() as folder, ThreadPoolExecutor(AT_ONCE) as threads:
            server = Server(Path(folder))
            server.set_timing()
            (server.instance.folder / "config.toml").write_text("proxies = 1")
            try:
                with proxies.running(name, server.start()) as port:
                    sent = threads.map(post_in_waves, [port] * AT_ONCE)
                    statuses = Counter(status for each in sent for status in each)
            finally:
                server.kill()
        print(f"{name}: {statuses.total() - statuses[400]} of {statuses.total()} lost, {statuses}")
