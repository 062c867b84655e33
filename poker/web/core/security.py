"""What every request must pass, and what every response carries."""

from urllib.parse import urlsplit

from flask import Flask, Response, abort, g, request
from flask_wtf import CSRFProtect

from poker.web.assets.routes import static_files
from poker.web.core import cookies, throttle
from poker.web.core.access import View
from poker.web.core.current import is_socket_request, site
from poker.web.core.language import _
from poker.web.sockets.socket_trouble import HostChanged

LARGEST_REQUEST = 64 * 1024

_POLICY = (
    "default-src 'self'; script-src 'self' '{loader}'; img-src 'self' data:; base-uri 'none'; "
    "object-src 'none'; form-action 'self'; frame-ancestors 'none'"
)

_csrf = CSRFProtect()


def protect(app: Flask) -> None:
    app.config.update(
        MAX_CONTENT_LENGTH=LARGEST_REQUEST,
        MOST_SOCKETS=900,  # the server raises this to what it can hold
        WTF_CSRF_TIME_LIMIT=None,  # a table stays open for hours
    )
    cookies.set_up(app)
    _csrf.init_app(app)
    throttle.set_up(app)
    app.before_request(_check_socket)
    app.after_request(_add_headers)


def checks_its_own_token(view: View) -> View:
    """With `check_token`, which reads the form. So the view can first allow a larger one."""
    _csrf.exempt(view)
    return view


def check_token() -> None:
    _csrf.protect()


def is_from_another_host() -> bool:
    """Another site's page, or one of ours behind a proxy that changes the Host header."""
    return _origins_host() not in ("", request.host.lower())


def let_page_connect_to(address: str) -> None:
    g.also_connects_to = f"{address} {address.replace('http', 'ws', 1)}"


def _origins_host() -> str:
    try:
        return urlsplit(request.origin or "").netloc.lower()
    except ValueError:
        return ""


def _check_socket() -> None:
    """This cannot wait for the handler, which starts after the handshake."""
    if not is_socket_request():
        return
    if is_from_another_host() and request.blueprint != "probe":  # which knows nobody
        raise HostChanged
    if not _origins_host():
        abort(403, _("A socket can be opened only by this site's own pages."))
    headers = request.headers
    if "Sec-WebSocket-Key" not in headers or headers.get("Sec-WebSocket-Version") != "13":
        abort(400, _("That is not a websocket handshake."))
    if site().is_stopping:
        abort(503, _("The site is restarting. Try again soon."))
    # Deflate costs six times the memory, and would compress hole cards with other people's text.
    request.environ.pop("HTTP_SEC_WEBSOCKET_EXTENSIONS", None)


def _add_headers(response: Response) -> Response:
    response.headers["X-Content-Type-Options"] = "nosniff"
    if not request.path.startswith("/static/") or response.mimetype == "text/html":
        policy = _POLICY.format(loader=static_files().loader_hash)
        if "also_connects_to" in g:
            policy += f"; connect-src 'self' {g.also_connects_to}"
        response.headers["Content-Security-Policy"] = policy
        response.headers["Referrer-Policy"] = "same-origin"
        if "token" in (request.view_args or ()) or "next" in request.args:
            # Its address can hold a secret. Over HTTPS the CSRF check needs the origin.
            response.headers["Referrer-Policy"] = "strict-origin"
        if not response.cache_control.immutable:  # as an uploaded picture is
            response.cache_control.no_store = True  # pages hold cards and balances
    return response
