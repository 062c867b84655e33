"""The script in docs/club/api.md, as it stands, while the site is killed under it."""

import os
import re
import socket
import subprocess
import sys
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import requests

from tests.cli.proxy.online import until
from tests.cli.remote import Remote
from tests.server import ROOT, fairfelt

PAGE = (ROOT / "docs/club/api.md").read_text()


class LosingFirstAnswers(ThreadingHTTPServer):
    """Passes each request on. The first time for a credit, the site dies before it is heard."""

    def __init__(self, site):
        self.credits = 0
        proxy = self

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                body = self.rfile.read(int(self.headers["Content-Length"]))
                answer = requests.post(site.url + self.path, body, headers=dict(self.headers))
                proxy.credits += self.path.endswith("/adjustments")
                if self.path.endswith("/adjustments") and proxy.credits == 1:
                    site.kill()
                    site.start()
                    return
                self.send_response(answer.status_code)
                self.end_headers()
                self.wfile.write(answer.content)

        super().__init__(("127.0.0.1", 0), Handler)
        Thread(target=self.serve_forever, daemon=True).start()


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        return taken.getsockname()[1]


def shove(line):
    """Until the socket ends."""
    with suppress(AssertionError, OSError):
        line.send({"do": "come-back"})
        while turn := line.wait_for('name="turn"'):
            ids = dict(re.findall(r'name="(hand|turn)" value="(\d+)"', turn))
            if most := re.search(r'data-most="([^"]+)"', turn):
                line.send({"do": "raise", "amount": most[1], **ids})
            line.send({"do": "call", **ids})


def test_it_credits_once_and_gets_the_signed_result(server, tmp_path):
    server.instance.folder.mkdir(exist_ok=True)
    (server.instance.folder / "config.toml").write_text(
        re.search("```toml\n(.*?)```", PAGE, re.S)[1]
    )
    server.start()
    scopes = re.search(r"create Friday --scope (\S+)", PAGE)[1]
    made = fairfelt(
        "token", "create", "Friday", "--scope", scopes, "--instance", server.instance.folder
    )
    (tmp_path / "friday.py").write_text(re.search("```python\n(.*?)```", PAGE, re.S)[1])
    with LosingFirstAnswers(server) as proxy:
        given = {"SITE": f"http://127.0.0.1:{proxy.server_port}", "PORT": str(free_port())}
        given |= {"TOKEN": made.stdout.split()[-1], "NO_PROXY": "*"}

        def run():
            command = [sys.executable, tmp_path / "friday.py"]
            return subprocess.Popen(
                command, env=os.environ | given, stdout=subprocess.PIPE, text=True
            )

        with run() as script:
            try:
                links = [script.stdout.readline().split()[-1] for _ in range(2)]
                until(lambda: server.sql("SELECT 1 FROM tournament_tables"))
            finally:
                script.kill()  # so that the result has nowhere to go
        ((table,),) = server.sql("SELECT table_id FROM tournament_tables")
        for link in links:
            player = Remote(server)
            player.post(link.removeprefix(server.url), adult="y")
            Thread(target=shove, args=[player.connect(f"/tables/{table}/ws")], daemon=True).start()
        until(lambda: server.sql("SELECT 1 FROM webhook_deliveries"), patience=120)
        server.kill()
        server.start()
        with run() as script:
            try:
                said = script.communicate(timeout=90)[0].splitlines()
            finally:
                script.kill()
        proxy.shutdown()

    assert proxy.credits == 5
    assert server.sql("SELECT amount FROM transfers WHERE kind = 'adjustment'") == [(2500,)] * 2
    stored = (
        "SELECT place || ' ' || name || ' ' || prize FROM entries JOIN users ON users.id = user_id"
    )
    assert said[2:] == sorted(line for (line,) in server.sql(stored))
    assert said[2].endswith(" 2000")
    assert fairfelt("audit", "--instance", server.instance.folder).returncode == 0
