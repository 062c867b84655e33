"""A signed-in person at the real server, without a browser."""

import json
import re
import socket
import time
from contextlib import suppress
from http.cookiejar import CookieJar
from io import BytesIO
from threading import Thread
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

from werkzeug.datastructures import FileStorage
from werkzeug.test import encode_multipart
from wsproto import ConnectionType, WSConnection, events
from wsproto.extensions import PerMessageDeflate
from wsproto.utilities import LocalProtocolError

from tests.site import PASSWORD


class Remote:
    def __init__(self, server, name=None, address=None):
        self.server, self.cookies = server, CookieJar()
        self._http = build_opener(ProxyHandler({}), HTTPCookieProcessor(self.cookies))
        if address:  # as a proxy would report it
            self._http.addheaders.append(("X-Forwarded-For", address))
        if name:
            self.submit("/signup", username=name, password=PASSWORD, adult="y")

    def open(self, path, form=None):
        return self._http.open(self.server.url + path, form, timeout=15)

    def get(self, path, form=None):
        with self.open(path, form) as response:
            return response.read().decode()

    def submit(self, path, form_at=None, **fields):
        """While it asks for a seat it has a socket, as a page does."""
        if not (page := re.match(r"(/tables/[^/]+)/seats/|(/tournaments/\d+)/register", path)):
            return self.post(path, form_at, **fields)
        with self.connect(f"{page[1] or page[2]}/ws").wire:
            return self.post(path, form_at, **fields)

    def post(self, path, form_at=None, **fields):
        page = self.get(form_at or path)
        hidden = re.findall(r'name="(csrf_token|request)"[^>]* value="([^"]*)"', page)
        return self.get(path, urlencode(dict(hidden) | fields).encode())

    def upload(self, path, fields, **files):
        """As multipart, with the bytes of each file."""
        parts = {name: FileStorage(BytesIO(data), "upload") for name, data in files.items()}
        boundary, body = encode_multipart(fields | parts)
        headers = {"Content-Type": f"multipart/form-data; boundary={boundary}"}
        with self._http.open(Request(self.server.url + path, body, headers), timeout=60) as page:
            return page.read().decode()

    def connect(self, path="/tables/nl10/ws", origin="own"):
        headers = [("Cookie", "; ".join(f"{each.name}={each.value}" for each in self.cookies))]
        if origin:
            headers.append(("Origin", self.server.url if origin == "own" else origin))
        return Socket(self.server.port, path, headers)


class Socket:
    def __init__(self, port, path, headers):
        self.wire = socket.create_connection(("127.0.0.1", port), timeout=15)
        self._protocol = WSConnection(ConnectionType.CLIENT)
        self._events = self._read()
        offer = [PerMessageDeflate()]
        self.send(events.Request(f"127.0.0.1:{port}", path, offer, headers))
        self.handshake = next(self._events)

    def send(self, message):
        if isinstance(message, dict):
            message = json.dumps(message)
        event = message if isinstance(message, events.Event) else events.Message(message)
        self.wire.sendall(self._protocol.send(event))

    def wait_for(self, text):
        """The next message that holds this text."""
        message, give_up_at = "", time.monotonic() + 30
        for event in self._events:
            assert time.monotonic() < give_up_at, f"{text} never came"
            assert not isinstance(event, events.CloseConnection), event
            if isinstance(event, events.Ping):
                self.send(event.response())
            elif isinstance(event, events.TextMessage):
                message += event.data
                if event.message_finished:
                    if text in message:
                        return message
                    message = ""
        raise AssertionError("the socket ended")

    def keep_open(self):
        """Read and answer pings, as a page does, until it is closed."""

        def answer():
            with suppress(OSError, LocalProtocolError):
                self.wire.settimeout(None)
                for event in self._events:
                    if isinstance(event, events.Ping):
                        self.send(event.response())

        Thread(target=answer, daemon=True).start()
        return self

    def next_event(self, kind):
        return next(each for each in self._events if isinstance(each, kind))

    def close_code(self):
        return self.next_event(events.CloseConnection).code

    def _read(self):
        while True:
            data = self.wire.recv(65536)
            self._protocol.receive_data(data or None)
            yield from self._protocol.events()
            if not data:
                return
