"""What the console's check of the public address calls, from whichever address it is open at.

It reads no cookie and tells only what the caller sent, so any page may ask. The token shows that
the address leads to this site and not to another.
"""

import hmac
from typing import Any

from flask import Response, abort, jsonify, request, url_for

from poker.web.accounts.entry import derived
from poker.web.core.access import Area, Who
from poker.web.core.current import is_socket_request
from poker.web.sockets.receiving import sock

blueprint = Area("probe", Who.DOOR, "/probe/<token>")


def path() -> str:
    return url_for("probe.page", token=_token())


@blueprint.before_request
def _check_socket() -> None:
    if is_socket_request() and not _is_ours():
        abort(404)


@blueprint.get("")
def page(token: str) -> Response:
    response = jsonify(is_this_site=_is_ours(), host=request.host, is_secure=request.is_secure)
    response.access_control_allow_origin = "*"
    return response


@sock.route("/ws", bp=blueprint)  # type: ignore[untyped-decorator]
def socket(websocket: Any, token: str) -> None:
    websocket.send(request.host)


def _token() -> str:
    return derived("address check").hex()[:32]


def _is_ours() -> bool:
    return hmac.compare_digest((request.view_args or {})["token"].encode(), _token().encode())
