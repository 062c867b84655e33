import json
import re
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from typing import NamedTuple

import gevent
import pytest

from poker.services.webhooks.news import SUBSCRIBABLE
from tests.web.accounts.people import staff
from tests.web.client import submit


class Post(NamedTuple):
    path: str
    headers: dict
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)


class Receiver(ThreadingHTTPServer):
    """On loopback. It gives each of `answers` in turn, and then 204."""

    def __init__(self, site):
        self.site, self.posts, self.answers = site, [], []
        receiver = self

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                body = self.rfile.read(int(self.headers["Content-Length"]))
                receiver.posts.append(Post(self.path, dict(self.headers), body))
                status, headers = receiver.answers.pop(0) if receiver.answers else (204, {})
                self.send_response(status)
                for header in headers.items():
                    self.send_header(*header)
                self.end_headers()

        super().__init__(("127.0.0.1", 0), Handler)
        Thread(target=self.serve_forever, args=[0.01], daemon=True).start()
        self.url = f"http://127.0.0.1:{self.server_port}/news?key=1"
        self.boss = staff(site, "Boss", "operator")
        self.allow("127.0.0.1")

    def allow(self, networks):
        self.site.live.config = replace(self.site.live.config, webhook_networks=networks)

    def add(self, style="signed", topics=SUBSCRIBABLE):
        """Returns the path of its page."""
        form = {"url": self.url, "style": style, "topics": list(topics)}
        page = submit(self.boss, "/staff/webhooks", **form)
        assert page.status_code == 303, page.text
        return page.location

    def secret_on(self, page):
        return re.search('value="(whsec_[^"]+)"', self.boss.get(page).text)[1]

    def after(self, seconds=0):
        """What has come by then."""
        self.site.clock.elapsed += seconds
        self.site.live.webhooks.send_due()
        gevent.joinall(list(self.site.live.webhooks.senders.values()), raise_error=True)
        found, self.posts = self.posts, []
        return found


@pytest.fixture
def receiver(site):
    with Receiver(site) as made:
        yield made
        made.shutdown()
