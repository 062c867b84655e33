import json
import socket
from contextlib import ExitStack
from email import message_from_bytes, policy
from email.message import EmailMessage

import pytest
from aiosmtpd.controller import Controller

from poker.store.instance import Instance
from tests.site import FakeClock, OpenSite, give_database


class Letter(EmailMessage):
    def get_content(self):
        """Of a whole e-mail, its plain text."""
        return (
            self.get_body(["plain"]).get_content() if self.is_multipart() else super().get_content()
        )


class Mailbox:
    def __init__(self):
        self.site, self.is_refusing, self._letters = None, False, []

    async def handle_RCPT(self, server, session, envelope, address, options):
        if address.startswith("nobody@"):
            return "550 No such mailbox"
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        letter = message_from_bytes(envelope.content, Letter, policy=policy.default)
        if self.is_refusing:
            return "554 Not wanted: " + " ".join(letter.get_content().split())
        letter["Return-Path"] = envelope.mail_from
        self._letters.append(letter)
        return "250 OK"

    def take(self):
        self.site.live.mailer.last_posted.wait()
        letters, self._letters = self._letters, []
        return letters


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as free:
        return free.getsockname()[1]


@pytest.fixture
def open_mail(tmp_path):
    """Starts a mail server on loopback, with aiosmtpd's `options`, and a site that uses it."""

    def start(options=None, **changes):
        mailbox, port = Mailbox(), free_port()
        server = Controller(
            mailbox, "127.0.0.1", port, server_hostname="mail.test", **options or {}
        )
        server.start()
        held.callback(server.stop)
        settings = {
            "address": "https://poker.test",
            "smtp_host": "127.0.0.1",
            "smtp_port": port,
            "smtp_security": "none",
            "smtp_from": "site@poker.test",
        }
        lines = (f"{name} = {json.dumps(value)}\n" for name, value in (settings | changes).items())
        (tmp_path / "config.toml").write_text("".join(lines))
        give_database(instance := Instance(tmp_path))
        mailbox.site = OpenSite(instance, FakeClock())
        held.callback(mailbox.site.close)
        held.callback(mailbox.take)
        return mailbox

    with ExitStack() as held:
        yield start


@pytest.fixture
def mail(open_mail):
    return open_mail()
