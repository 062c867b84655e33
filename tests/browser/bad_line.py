"""A relay on loopback that is slow, and on which one request in so many fails."""

import socket
import time
from contextlib import suppress
from itertools import count, cycle
from queue import SimpleQueue
from socketserver import BaseRequestHandler, ThreadingTCPServer
from threading import Thread

# A cut connection would be tried again by the browser itself, so a failure is a gateway's error.
GATEWAY_ERROR = b"HTTP/1.1 502 Bad Gateway\r\nContent-Length: 0\r\nConnection: close\r\n\r\n"
WAYS = ("request", "answer")  # which of them is lost


class Relay(BaseRequestHandler):
    def handle(self):
        self.is_answer_lost = False
        with socket.create_connection(("127.0.0.1", self.server.site_port)) as self.site:
            answers = Thread(target=self.carry, args=[self.site, self.answer], daemon=True)
            answers.start()
            self.carry(self.request, self.ask)
            with suppress(OSError):
                self.site.shutdown(socket.SHUT_RDWR)

    def carry(self, source, deliver):
        """Each piece arrives half a round trip after it was sent, whatever is ahead of it."""
        on_the_way = SimpleQueue()

        def read():
            with suppress(OSError):
                while data := source.recv(65536):
                    on_the_way.put((time.monotonic() + self.server.latency / 2, data))
            on_the_way.put(None)

        Thread(target=read, daemon=True).start()
        with suppress(OSError):
            for due, data in iter(on_the_way.get, None):
                time.sleep(max(0, due - time.monotonic()))
                deliver(data)
        with suppress(OSError):
            self.request.shutdown(socket.SHUT_RDWR)

    def ask(self, data):
        way = data.startswith((b"GET /", b"POST /", b"HEAD /")) and self.server.fate_of(data)
        if way == "request":
            self.fail()
        self.is_answer_lost |= way == "answer"
        self.site.sendall(data)

    def answer(self, data):
        if self.is_answer_lost:
            self.fail()
        self.request.sendall(data)

    def fail(self):
        self.request.sendall(GATEWAY_ERROR)
        raise ConnectionAbortedError


class BadLine(ThreadingTCPServer):
    daemon_threads = True

    def __init__(self, site_port, latency=0.4, one_in=20, first=0, ways=WAYS):
        super().__init__(("127.0.0.1", 0), Relay)
        self.site_port, self.latency, self.failed = site_port, latency, []
        self._one_in, self._numbers, self._ways = one_in, count(-first), cycle(ways)
        self.url = f"http://127.0.0.1:{self.server_address[1]}"
        Thread(target=self.serve_forever, args=[0.05], daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def fate_of(self, request):
        if next(self._numbers) % self._one_in:
            return None
        self.failed.append((way := next(self._ways), request.partition(b" HTTP/")[0].decode()))
        return way
