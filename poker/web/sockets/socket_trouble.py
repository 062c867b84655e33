"""Why a page has no socket, for the page and for the log.

A browser hides the answer to a refused handshake. So it is kept for a moment, and the page asks
for it by adding `?why` to its socket's address.
"""

import logging
from dataclasses import dataclass, field

from flask import Flask, current_app, request
from flask.typing import ResponseReturnValue
from flask_login import current_user
from werkzeug.exceptions import BadRequest, Forbidden
from werkzeug.routing import WebsocketMismatch

from poker.web.core.current import site
from poker.web.core.language import lazy_
from poker.web.core.recent import Recent
from poker.web.sockets.socket_limits import client

log = logging.getLogger(__name__)

KEPT_FOR = 15
LOGGED_EVERY = 3600
NEVER_ARRIVED = lazy_(
    "The site answers, but this page’s websocket does not reach it. "
    "A proxy or a firewall may be blocking it."
)


class HostChanged(Forbidden):
    description = lazy_(
        "This page’s address is not the one that reached the site. Tell the site’s operator "
        "that its proxy must pass on the Host header."
    )
    for_the_log = (
        "A page was refused because its Origin is not the request's Host. "
        "A proxy must pass on the browser's Host header, with its port."
    )


class UpgradeDropped(BadRequest):
    description = lazy_(
        "A proxy is keeping this page’s websocket from opening. Tell the site’s operator "
        "that it must pass on the Upgrade header."
    )
    for_the_log = (
        "A websocket could not open because its request came without an upgrade. "
        "A proxy must pass on the Upgrade and Connection headers."
    )


@dataclass
class _Troubles:
    refusals: Recent[str] = field(default_factory=lambda: Recent(KEPT_FOR))  # by client
    logged: Recent[bool] = field(default_factory=lambda: Recent(LOGGED_EVERY))  # by kind
    has_any_opened: bool = False


def set_up(app: Flask) -> None:
    app.extensions["socket_troubles"] = _Troubles()
    app.before_request(_answer_plain_request)


def note_opened() -> None:
    _troubles().has_any_opened = True
    _troubles().refusals.forget(client())


def note_refusal(message: str) -> None:
    if _is_handshake():
        _troubles().refusals.put(client(), message, site().clock.seconds())


def report(fault: HostChanged | UpgradeDropped) -> None:
    """Anyone can send such a request. So the line holds nothing of it and comes once an hour,
    and a stranger is believed only until some socket has opened.
    """
    troubles, now = _troubles(), site().clock.seconds()
    is_believed = current_user.is_authenticated or not troubles.has_any_opened
    if is_believed and not troubles.logged.get(type(fault), now):
        troubles.logged.put(type(fault), True, now)
        log.warning(fault.for_the_log)


def _answer_plain_request() -> ResponseReturnValue | None:
    """One for a socket's address that asks for no upgrade."""
    if not isinstance(request.routing_exception, WebsocketMismatch):
        return None
    if not _is_handshake() and "why" in request.args:
        refusal = _troubles().refusals.get(client(), site().clock.seconds())
        return {"arrived": refusal is not None, "why": refusal or str(NEVER_ARRIVED)}
    if _is_handshake() and not _asks_for_upgrade():
        raise UpgradeDropped
    return None


def _is_handshake() -> bool:
    """A proxy that knows nothing of websockets still passes this header on."""
    return "Sec-WebSocket-Key" in request.headers


def _asks_for_upgrade() -> bool:
    headers = request.headers
    return "Upgrade" in headers and "upgrade" in headers.get("Connection", "").lower()


def _troubles() -> _Troubles:
    known: _Troubles = current_app.extensions["socket_troubles"]
    return known
