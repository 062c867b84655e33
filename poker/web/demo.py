"""The demo's shortcuts. Only `fairfelt demo` adds them, to a site that it then throws away.

Each player has a port of their own, and a cookie named for it, so one browser can be both.
"""

import secrets
from collections.abc import Sequence
from contextlib import suppress
from urllib.parse import urlsplit

from flask import Flask, Response, redirect, render_template, request, session, url_for
from flask.sessions import SecureCookieSessionInterface
from flask.typing import ResponseReturnValue
from flask_login import login_user

from poker.live.site import Site
from poker.operations import signing_in, tables
from poker.services.accounts.usernames import NameRefusal
from poker.text.refusal import Refusal
from poker.web.accounts.entry import load
from poker.web.core.access import Area, Who

NAMES = ("Ada", "Bob")


class _CookieForEachPort(SecureCookieSessionInterface):
    def get_cookie_name(self, app: Flask) -> str:
        return f"fairfelt-demo-{request.server[1] if request.server else ''}"


def add_demo(app: Flask, table_id: str, ports: Sequence[int]) -> None:
    site: Site = app.extensions["site"]
    password = site.secret_key  # known to nobody, and the same for a worker that is restarted
    for name in NAMES:
        with suppress(NameRefusal):
            signing_in.sign_up(site, name, password)
    blueprint = Area("demo", Who.ANYONE, "/demo")

    def origins() -> list[str]:
        return [f"http://{urlsplit(request.host_url).hostname}:{port}" for port in ports]

    @blueprint.get("")
    def both() -> str:
        return render_template("demo.html", screens=dict(zip(NAMES, origins(), strict=True)))

    @blueprint.get(f"/<any({', '.join(NAMES)}):name>")
    def enter(name: str) -> ResponseReturnValue:
        if user := load(signing_in.sign_in(site, name, password)):
            session.clear()
            login_user(user)
            settings = (runner := site.tables[table_id]).table.settings
            seat = 1 + NAMES.index(name) * (settings.seat_count // 2)
            chips = tables.Chips(settings.most_buy_in, secrets.token_hex(12))
            with suppress(Refusal):  # the page then offers a seat in the usual way
                if runner.table.seat_of(user.person.id):
                    tables.come_back(runner, user.person.id)
                else:
                    tables.buy_in(site, runner, user.person, seat, chips)
        return redirect(url_for("tables.table", table_id=table_id))

    def allow_frames(response: Response) -> Response:
        if not request.routing_exception:
            policy = response.content_security_policy
            policy.frame_ancestors = policy.frame_src = " ".join(origins())
        return response

    app.register_blueprint(blueprint)
    app.config["IS_DEMO"] = True
    app.session_interface = _CookieForEachPort()
    # Or another site could give its own name to 127.0.0.1, and walk in as a player.
    app.config["TRUSTED_HOSTS"] = ["127.0.0.1", "localhost"]
    # These run last to first, and this one amends what the others set.
    app.after_request_funcs[None].insert(0, allow_frames)
