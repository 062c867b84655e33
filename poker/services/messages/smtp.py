"""Talking to the mail server."""

import re
import smtplib
import ssl
from base64 import b64encode
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import datetime
from email.headerregistry import Address
from email.message import EmailMessage, MIMEPart
from email.policy import SMTP
from email.utils import format_datetime, make_msgid
from functools import cache

import gevent

from poker.services.branding.letter import LOGO_ID, Letter
from poker.store.config import Config

PATIENCE = 20.0
# A server on this port says nothing until TLS has begun, so waiting for STARTTLS would hang.
TLS_PORT = 465
# Long lines stay whole, so that a link can be copied from any mail program.
_POLICY = SMTP.clone(max_line_length=998)
_IN_BRACKETS = re.compile(r"<\s*([^<>\s]+)@([^<>@\s]+)\s*>")
_BARE = re.compile(r'([^<>\s,;"]+)@([^<>@\s,;"]+)')
_SIGNED_IN, _GO_ON, _OK = 235, 334, 250


def send(config: Config, to: str, letter: Letter, now: datetime) -> None:
    """Raises `OSError`, which smtplib's own errors are, or `ValueError`."""
    message, origin = EmailMessage(_POLICY), sender(config.smtp_from)
    name = origin.display_name or letter.site_name
    message["From"], message["To"] = Address(name, origin.username, origin.domain), to
    message["Subject"] = " ".join(letter.subject.split())
    message["Date"] = format_datetime(now)
    message["Message-ID"] = make_msgid(domain=origin.domain)
    message["Auto-Submitted"] = "auto-generated"
    _fill(message, letter)
    message["Content-Language"] = letter.language  # last, or it would move into the first part
    with _connected(config) as server:
        server.send_message(message, origin.addr_spec, [to])


def _fill(message: EmailMessage, letter: Letter) -> None:
    message.set_content(letter.text, cte=None if letter.text.isascii() else "base64")
    page = MIMEPart(SMTP)
    page.set_content(letter.html, "html", cte="quoted-printable")
    if letter.logo:
        page.add_related(
            letter.logo,
            "image",
            "png",
            cid=f"<{LOGO_ID}>",
            disposition="inline",
            filename="logo.png",
        )
    message.make_alternative()
    message.attach(page)  # type: ignore[arg-type]


def check(config: Config) -> None:
    """All that `send` does before it names anybody."""
    origin = sender(config.smtp_from).addr_spec
    with _connected(config) as server:
        code, words = server.mail(origin)
        if code != _OK:
            raise smtplib.SMTPSenderRefused(code, words, origin)


def sender(typed: str) -> Address:
    """One address, and the rest as its name. As a header, a comma in it would make it two."""
    if (found := _IN_BRACKETS.search(typed) or _BARE.search(typed)) is None:
        raise ValueError("smtp_from has no address")
    name = (typed[: found.start()] or typed[found.end() :]).strip(' ,;"()')
    return Address(name, found[1], found[2].encode("idna").decode())


@contextmanager
def _connected(config: Config) -> Iterator[smtplib.SMTP]:
    security = config.smtp_security
    place = config.smtp_host, config.smtp_port, sender(config.smtp_from).domain
    if security == "starttls" and config.smtp_port == TLS_PORT:
        security = "tls"
    with gevent.Timeout(PATIENCE, TimeoutError("timed out")):
        if security == "tls":
            server: smtplib.SMTP = smtplib.SMTP_SSL(*place, timeout=PATIENCE, context=_trust())
        else:
            server = smtplib.SMTP(*place, timeout=PATIENCE)
        with closing(server):
            if security == "starttls":
                server.starttls(context=_trust())
            server.ehlo_or_helo_if_needed()
            if config.smtp_user:
                _sign_in(server, config.smtp_user, config.smtp_password)
            yield server
            with suppress(OSError):  # it has the e-mail
                server.quit()


def _sign_in(server: smtplib.SMTP, user: str, password: str) -> None:
    """smtplib sends only ASCII, though these two mechanisms take UTF-8."""
    if (user + password).isascii():
        server.login(user, password)
        return
    if "PLAIN" in server.esmtp_features.get("auth", "").upper().split():
        mechanism, answers = "PLAIN", [f"\0{user}\0{password}"]
    else:
        mechanism, answers = "LOGIN", [user, password]
    code, words = server.docmd("AUTH", mechanism)
    for answer in answers:
        if code == _GO_ON:
            code, words = server.docmd(b64encode(answer.encode()).decode())
    if code != _SIGNED_IN:
        raise smtplib.SMTPAuthenticationError(code, words)


@cache
def _trust() -> ssl.SSLContext:
    return ssl.create_default_context()
