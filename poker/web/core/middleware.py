"""What meets a request before Flask does: the proxy's word on who sent it, and its turn."""

import time
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

import gevent
from flask import Flask, Response, request
from gevent.lock import Semaphore
from werkzeug import Request
from werkzeug.middleware.proxy_fix import ProxyFix
from werkzeug.utils import redirect
from werkzeug.wsgi import get_current_url

from poker.live.site import Site
from poker.live.token_bucket import TokenBucket
from poker.services.integrity.addresses import household
from poker.text.language import ENGLISH
from poker.text.message import Message
from poker.text.words import words
from poker.web.core.language import language_of_browser

BURST_SECONDS = 5
MOST_WAITING = 200
STATIC_FILE = 0.1  # of a request
MOST_REMEMBERED = 10_000
AT_A_TIME = 4


def stand_before(app: Flask, site: Site) -> None:
    pacer = app.extensions["pacer"] = Pacer(app.wsgi_app, site.config.requests_a_second)
    believing = cache(lambda proxies: ProxyFix(pacer, x_for=proxies, x_proto=1))

    def outermost(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        proxies = site.proxies_before(int(environ["SERVER_PORT"]))
        inner: WSGIApplication = believing(proxies) if proxies else pacer
        if proxies and site.reach.own_proxy and environ.get("HTTP_X_FORWARDED_PROTO") == "http":
            # A tunnel answers plain HTTP too, and that is what a typed address can get.
            inner = redirect(get_current_url(environ).replace("http:", "https:", 1), 308)
        return inner(environ, start_response)

    app.wsgi_app = outermost  # type: ignore[method-assign]
    app.after_request(_insist_on_https)


def _insist_on_https(response: Response) -> Response:
    if request.is_secure:
        response.headers["Strict-Transport-Security"] = "max-age=31536000"
    return response


def _too_many(asked: Request) -> Response:
    language = ENGLISH if asked.path.startswith("/api/") else language_of_browser(asked)
    refusal = words(Message("too_often.requests"), language)
    return Response(f"{refusal}\n", 429, {"Retry-After": "5"}, "text/plain")


@dataclass
class _Client:
    allowance: TokenBucket
    turn: Semaphore = field(default_factory=Semaphore)
    waiting: int = 0


class Pacer:
    """Lets each address's requests in one by one, and no faster than its share.

    A page is drawn without yielding, so fifty at once would stop every table for their sum.
    """

    def __init__(self, app: WSGIApplication, per_second: int) -> None:
        self._app, self._per_second = app, per_second
        self._clients: dict[str, _Client] = {}
        self._line = Semaphore(AT_A_TIME)

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        client = self._client(household(environ.get("REMOTE_ADDR")) or "unknown")
        if client.waiting >= MOST_WAITING:
            gevent.sleep(1)  # or it would be straight back
            return _too_many(Request(environ))(environ, start_response)
        is_static = environ.get("PATH_INFO", "").startswith("/static/")
        cost = STATIC_FILE if is_static else 1
        client.waiting += 1
        try:
            with client.turn:
                if is_static:
                    gevent.sleep(0.001 * cost)
                else:
                    self.wait_in_line()
                while not client.allowance.spend(time.monotonic(), cost):
                    gevent.sleep(cost / self._per_second)
        finally:
            client.waiting -= 1
        return self._app(environ, start_response)

    def wait_in_line(self) -> None:
        """A few for each turn of the loop, so that a crowd from many addresses stops no table."""
        with self._line:
            gevent.sleep(0.001)

    def _client(self, network: str) -> _Client:
        if network not in self._clients:
            if len(self._clients) >= MOST_REMEMBERED:
                self._clients = {key: each for key, each in self._clients.items() if each.waiting}
            burst = BURST_SECONDS * self._per_second
            self._clients[network] = _Client(TokenBucket(burst, self._per_second, time.monotonic()))
        return self._clients[network]
