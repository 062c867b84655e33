"""The signed cookie that says who a browser is.

Browsers share cookies between all the ports of a host, so each site's has a name of its own.
"""

import hmac
import re
from datetime import timedelta
from typing import Any

from flask import Flask, Request, current_app, request
from flask.sessions import SecureCookieSession, SecureCookieSessionInterface, SessionMixin
from itsdangerous import BadData
from werkzeug import Response

from poker.live.site import Site

PREFIX = "fairfelt"
# Longer than a sign-in can lie unused, so that it is the database that ends one.
KEPT_FOR = timedelta(days=60)
MOST_OTHER_SITES = 10  # with many more, the browser's requests would be too long
_NAME = re.compile(rf"{PREFIX}(-[0-9a-f]{{8}})?")
_WRITTEN_ON = "written_on"


class _Session(SecureCookieSessionInterface):
    def open_session(self, app: Flask, request: Request) -> SecureCookieSession:
        """Under any name, if this site signed it: the folder may have moved since."""
        own = self.get_cookie_name(app)
        for name in (own, *self._other_names(app, request)):
            if (data := self._read(app, request, name)) is not None:
                session = self.session_class(data)
                is_stale = data.get("_permanent") and data.get(_WRITTEN_ON) != _today(app)
                # Not on every request, or a slow response could put back a cookie just changed.
                session.modified = bool(name != own or is_stale)
                return session
        return self.session_class()

    def save_session(self, app: Flask, session: SessionMixin, response: Response) -> None:
        if request.path.startswith("/static/") and response.mimetype != "text/html":
            return  # or a browser would fetch it again each time that its cookie changed
        if session.accessed or session.modified:
            response.vary.add("Cookie")
        if session.modified and (signer := self.get_signing_serializer(app)):
            value = signer.dumps({**session, _WRITTEN_ON: _today(app)})
            kept_for = KEPT_FOR if session.permanent else None
            keep(response, self.get_cookie_name(app), value, kept_for)
            for name in self._surplus(app):
                response.delete_cookie(name)

    def _surplus(self, app: Flask) -> list[str]:
        """This site's if it has no mark, and the oldest of others', which a browser sends first."""
        others = self._other_names(app, request)
        unmarked = [PREFIX] if self._read(app, request, PREFIX) is not None else []
        return unmarked + others[:-MOST_OTHER_SITES]

    def _other_names(self, app: Flask, request: Request) -> list[str]:
        own = self.get_cookie_name(app)
        return [name for name in request.cookies if _NAME.fullmatch(name) and name != own]

    def _read(self, app: Flask, request: Request, name: str) -> dict[str, Any] | None:
        """Whatever its signature's date, which is in the future once a clock is put back."""
        signer, value = self.get_signing_serializer(app), request.cookies.get(name)
        try:
            return dict(signer.loads(value)) if signer and value else None
        except BadData:
            return None


def set_up(app: Flask) -> None:
    site: Site = app.extensions["site"]
    # With the folder, since a copy of a site has the same key.
    folder = bytes(site.instance.folder.resolve())
    mark = hmac.digest(site.secret_key.encode(), b"cookie name " + folder, "sha256").hex()[:8]
    app.config.update(
        SESSION_COOKIE_NAME=f"{PREFIX}-{mark}",
        SESSION_COOKIE_SAMESITE="Lax",
        SESSION_REFRESH_EACH_REQUEST=False,
    )
    app.session_interface = _Session()


def own_name(purpose: str) -> str:
    return f"{current_app.config['SESSION_COOKIE_NAME']}-{purpose}"


def keep(
    response: Response, name: str, value: str, kept_for: timedelta | None, path: str = "/"
) -> None:
    """For a length of time and not until a date, as the two clocks may disagree."""
    # A Secure cookie would never come back from a home game's plain HTTP.
    terms: dict[str, Any] = {"secure": request.is_secure, "httponly": True, "samesite": "Lax"}
    response.set_cookie(name, value, max_age=kept_for, path=path, **terms)


def _today(app: Flask) -> int:
    site: Site = app.extensions["site"]
    return site.clock.now().toordinal()
