"""The signed cookie that says who a browser is."""

from flask import Flask, request
from flask.sessions import SecureCookieSessionInterface


class _Session(SecureCookieSessionInterface):
    def get_cookie_secure(self, app: Flask) -> bool:
        """A Secure cookie would never come back from a home game's plain HTTP."""
        return request.is_secure


def set_up(app: Flask) -> None:
    app.config.update(
        SESSION_COOKIE_NAME="fairfelt",
        SESSION_COOKIE_SAMESITE="Lax",
        # Or a slow response could put back the cookie of a sign-in that has just changed.
        SESSION_REFRESH_EACH_REQUEST=False,
    )
    app.session_interface = _Session()
