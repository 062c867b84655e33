"""Letting a browser in, and knowing it again."""

import hmac
import re
from datetime import timedelta

from flask import g, redirect, request, session, url_for
from flask_login import current_user, login_user
from werkzeug import Response

from poker.operations import signing_in
from poker.services.accounts import devices, sign_ins, usernames
from poker.web.accounts import own_language
from poker.web.core import cookies
from poker.web.core.current import SignedIn, signed_in, site

_OWN_PATH = re.compile(r"(/[A-Za-z0-9_-]+)+")
# It outlives signing out, and opens nothing: it only chooses whose failures are counted.
_KNOWN, _KNOWN_FOR, _MOST_KNOWN = "known", timedelta(days=365), 5


def enter(token: str, then: str = "") -> Response:
    if current_user.is_authenticated:
        signing_in.sign_out(site(), signed_in().person.id, signed_in().sign_in.id)
    session.clear()
    session.permanent = True
    response = redirect(then or next_page(), 303)
    if user := load(token):
        login_user(user)
        own_language.bring_into_account(user.sign_in)
        marks = dict.fromkeys([_mark(user.person.name), *_marks()])
        known = ".".join(list(marks)[:_MOST_KNOWN])
        cookies.keep(response, cookies.own_name(_KNOWN), known, _KNOWN_FOR, url_for("auth.sign_in"))
    return response


def load(token: str) -> SignedIn | None:
    with site().database.read() as connection:
        sign_in = sign_ins.look_up(connection, token, site().clock.now())
    if sign_in is None:
        return None
    if sign_in.ended_because:
        g.signed_out_because = sign_in.ended_because
        return None
    g.sign_in = sign_in
    return SignedIn(sign_in, token)


def next_page() -> str:
    wanted = request.args.get("next", "")
    return wanted if _OWN_PATH.fullmatch(wanted) else url_for("lobby.lobby")


def device() -> devices.Device:
    return devices.Device(
        devices.name_of(request.user_agent.string), (request.remote_addr or "")[:45]
    )


def has_been_in_as(name: str) -> bool:
    return any(hmac.compare_digest(_mark(name), mark) for mark in _marks())


def derived(*parts: object) -> bytes:
    """A secret that is the same for the same parts, and that only this site can work out."""
    return hmac.digest(site().secret_key.encode(), repr(parts).encode(), "sha256")


def link_to(endpoint: str, token: str) -> str:
    return site().address + url_for(endpoint, token=token)


def _mark(name: str) -> str:
    return derived("known browser", usernames.fold(name)).hex()[:32]


def _marks() -> list[str]:
    """Under any of our names, its own first. Another site's marks match nothing here."""
    names = [cookies.own_name(_KNOWN), *(x for x in request.cookies if x.endswith(f"-{_KNOWN}"))]
    return [mark for x in names for mark in re.findall("[0-9a-f]{32}", request.cookies.get(x, ""))]
