"""How many connections an address may hold, and how long a slow client is waited for."""

import socket
import struct
import time
from collections import Counter
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

import gevent
from gunicorn import util
from gunicorn.workers.ggevent import GeventWorker
from werkzeug.exceptions import RequestTimeout
from werkzeug.http import parse_list_header

# A home game's 250 guests on one Wi-Fi hold up to 1,750: a socket and six connections each.
MOST_FROM_AN_ADDRESS = 4000
LARGEST_SHARE = 0.8  # of all connections, where the system allows few open files
# In seconds. The time for headers is gunicorn's `keepalive`.
BODY_PATIENCE = 15
SEND_PATIENCE = 60
SLOWEST_UPLOAD = 64 * 1024  # bytes a second. What has arrived earns the rest this much more time.
LARGE_PIECE = 32 * 1024
MOST_PIECES_DROPPED = 1024

_REFUSAL = b"Too many connections are open from your address. Try again shortly.\n"
_TOO_MANY = (
    b"HTTP/1.1 429 Too Many Requests\r\nConnection: close\r\nRetry-After: 5\r\n"
    b"Content-Type: text/plain\r\nContent-Length: %d\r\n\r\n%s" % (len(_REFUSAL), _REFUSAL)
)
_DROP_UNSENT = struct.pack("ii", 1, 0)


def most_from_an_address(connections: int) -> int:
    return min(MOST_FROM_AN_ADDRESS, int(connections * LARGEST_SHARE))


class LimitingWorker(GeventWorker):  # type: ignore[misc]
    """Counts a connection when it is accepted; behind a proxy, once it says whose it is."""

    def run(self) -> None:
        # The master imports this file, and must not load the site.
        from poker.services.integrity.addresses import household

        self._household, self._open = household, Counter[str | None]()
        self._proxies_before: Callable[[int], int] = self.wsgi.extensions["site"].proxies_before
        self.wsgi.wsgi_app = partial(_untimed_until_answered, self.wsgi.wsgi_app)
        super().run()

    def handle(self, listener: Any, client: Any, peer: Any) -> None:
        if self._proxies_before(listener.getsockname()[1]):
            super().handle(listener, client, peer)
        else:
            self._counted(peer[0], client, super().handle, listener, client, peer)

    def handle_request(self, listener_name: Any, request: Any, client: Any, peer: Any) -> None:
        proxies = self._proxies_before(listener_name[1])
        forwarded = [value for name, value in request.headers if name == "X-FORWARDED-FOR"]
        if proxies or forwarded:
            # A proxy may send a form down an idle connection just as we close it, and cannot
            # know whether to send it again. No idle time of ours would outlast every proxy's.
            request.force_close()
        arguments = listener_name, request, client, peer
        if proxies:
            hops = parse_list_header(",".join(forwarded))  # as ProxyFix reads them
            sender = hops[-proxies] if len(hops) >= proxies else peer[0]
            self._counted(sender, client, self._answer, *arguments)
        else:
            self._answer(*arguments)

    def _counted(
        self, address: str, client: Any, serve: Callable[..., None], *arguments: Any
    ) -> None:
        network = self._household(address)
        if self._open[network] >= most_from_an_address(self.worker_connections):
            with suppress(OSError):
                client.send(_TOO_MANY)
            util.close(client)
            return
        self._open[network] += 1
        try:
            serve(*arguments)
        finally:
            self._open[network] -= 1
            if not self._open[network]:
                del self._open[network]

    def _answer(self, listener_name: Any, request: Any, client: Any, peer: Any) -> None:
        client.settimeout(SEND_PATIENCE)
        request.body = body = _TimedBody(request)
        try:
            super().handle_request(listener_name, request, client, peer)
            body.drop_the_rest()
        except TimeoutError:
            client.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, _DROP_UNSENT)
            raise StopIteration from None  # which is how gunicorn is told to close
        except StopIteration:
            if body.is_announced:
                body.drop_the_rest()
                # Closing on unread input resets the connection, which can overtake the answer.
                util.close_graceful(client, self.cfg.keepalive, max_drain=2**24)
            raise
        finally:
            request.body = body.untimed


def _untimed_until_answered(
    app: WSGIApplication, environ: WSGIEnvironment, start_response: StartResponse
) -> Iterable[bytes]:
    """A websocket lives within this call. Its pings and its outbox keep the time."""
    client, body = environ["gunicorn.socket"], environ["wsgi.input"]
    is_forwarded = "HTTP_X_FORWARDED_FOR" in environ
    client.settimeout(None)
    answer = app(environ, start_response)
    if is_forwarded and body.is_announced:
        body.read_to_the_end()  # Caddy cuts off an answer that begins while it is still sending
    client.settimeout(SEND_PATIENCE)
    return answer


class _TimedBody:
    """A request's body, whose deadline a trickle hardly moves."""

    def __init__(self, request: Any) -> None:
        self._request, self.untimed = request, request.body
        self._due_at = time.monotonic() + BODY_PATIENCE
        self.is_announced = any(
            name in ("CONTENT-LENGTH", "TRANSFER-ENCODING") for name, _ in request.headers
        )
        self._is_large = getattr(self.untimed.reader, "length", 0) > 2 * LARGE_PIECE

    def read(self, size: int = -1) -> bytes:
        with gevent.Timeout(max(0, self._due_at - time.monotonic()), False):
            data: bytes = self.untimed.read(size)
            self._due_at += len(data) / SLOWEST_UPLOAD
            if len(data) >= LARGE_PIECE:
                gevent.sleep(0.001)  # or the tables would wait for all of a fast upload
            return data
        self._request.force_close()
        raise RequestTimeout("The form took too long to arrive, so nothing was changed. Try again.")

    def drop_the_rest(self) -> None:
        """Of an upload that was refused unread. A browser hears why only once it has sent it all.

        gunicorn would read it a kilobyte at a time, without giving the tables a turn.
        """
        if self._is_large:
            self.read_to_the_end()

    def read_to_the_end(self) -> None:
        with suppress(RequestTimeout, OSError):
            if not all(self.read(LARGE_PIECE) for _ in range(MOST_PIECES_DROPPED)):
                return
        self._request.force_close()
