"""One try at one post. It goes only to an address that has been checked, and no further."""

import re
import socket
import ssl
from contextlib import suppress
from datetime import datetime, timedelta
from functools import cache
from ipaddress import IPv6Address, IPv6Network, ip_address

import gevent
from standardwebhooks import Webhook as Signer
from urllib3 import HTTPConnectionPool, HTTPSConnectionPool, exceptions
from urllib3.util import Url, parse_url

from poker.services.webhooks.deliveries import Outcome
from poker.store.config import networks
from poker.text.message import Message
from poker.text.refusal import Refusal

PATIENCE = 15.0
LONGEST_URL = 2000
_NAT64 = IPv6Network("64:ff9b::/96")


def addresses_of(url: str, allowed: str) -> list[str]:
    """Its host's, if the site may post to every one. `allowed` is from `config.toml`."""
    parts = _parsed(url)
    try:
        with gevent.Timeout(PATIENCE, TimeoutError()):
            found = socket.getaddrinfo(_host(parts), None, type=socket.SOCK_STREAM)
    except (OSError, UnicodeError):
        raise Refusal("webhook_host_unknown", host=parts.host) from None
    addresses = list(dict.fromkeys(str(each[4][0]) for each in found))
    for address in addresses:
        if not any(ip_address(address) in each for each in networks(allowed)):
            if not is_public(address):
                raise Refusal("webhook_is_private", host=parts.host, address=address)
            if parts.scheme != "https":
                raise Refusal("webhook_needs_https")
    return addresses


def is_public(written: str) -> bool:
    address = ip_address(written)
    if isinstance(address, IPv6Address):
        if address in _NAT64:  # a gateway to the IPv4 address at its end
            return is_public(str(ip_address(address.packed[-4:])))
        if address.is_site_local or address.ipv4_mapped or address.sixtofour:
            return False
    return address.is_global and not (address.is_multicast or address.is_reserved)


def signed(secret: str, message_id: str, body: bytes, now: datetime) -> dict[str, str]:
    """The headers of https://www.standardwebhooks.com."""
    return {
        "webhook-id": message_id,
        "webhook-timestamp": str(int(now.timestamp())),
        "webhook-signature": Signer(secret).sign(message_id, now, body),
    }


def post(url: str, body: bytes, headers: dict[str, str], allowed: str) -> Outcome:
    try:
        with gevent.Timeout(PATIENCE, exceptions.TimeoutError()):
            *others, last = addresses_of(url, allowed)
            for address in others:
                with suppress(exceptions.NewConnectionError):
                    return _post_to(address, _parsed(url), body, headers)
            return _post_to(last, _parsed(url), body, headers)
    except Refusal as refusal:
        return Outcome(refusal.message)
    except exceptions.SSLError:
        return Outcome(Message("delivery_not_secure"))
    except exceptions.NewConnectionError:
        return Outcome(Message("delivery_no_connection"))
    except exceptions.TimeoutError:
        return Outcome(Message("delivery_too_slow", seconds=int(PATIENCE)))
    except exceptions.HTTPError:
        return Outcome(Message("delivery_no_answer"))


def _post_to(address: str, url: Url, body: bytes, headers: dict[str, str]) -> Outcome:
    """By address, since a second look-up of the name could give another."""
    pool = (
        HTTPSConnectionPool(address, url.port, ssl_context=_trust(), server_hostname=_host(url))
        if url.scheme == "https"
        else HTTPConnectionPool(address, url.port)
    )
    usual = {"Host": url.netloc or "", "Content-Type": "application/json", "User-Agent": "Fairfelt"}
    with pool:
        answer = pool.urlopen(
            "POST",
            url.request_uri,
            body,
            usual | headers,
            retries=False,
            redirect=False,
            timeout=PATIENCE,
            preload_content=False,  # its body is never read, however large
        )
        answer.close()
    if 200 <= answer.status < 300:
        return Outcome(None, answer.status)
    if 300 <= answer.status < 400:
        return Outcome(Message("delivery_redirected", status=answer.status), answer.status)
    asked = re.fullmatch("[0-9]{1,6}", answer.headers.get("Retry-After", ""))
    wait = timedelta(seconds=int(asked[0]) if asked else 0)
    return Outcome(Message("delivery_refused", status=answer.status), answer.status, wait)


def _parsed(url: str) -> Url:
    with suppress(exceptions.LocationParseError):
        parts = parse_url(url)
        if parts.auth:
            raise Refusal("webhook_has_password")
        if parts.scheme in ("http", "https") and parts.host and len(url) <= LONGEST_URL:
            return parts
    raise Refusal("webhook_bad_address")


def _host(url: Url) -> str:
    return (url.host or "").strip("[]")


@cache
def _trust() -> ssl.SSLContext:
    return ssl.create_default_context()
