"""The settings page, and what its script and the service worker ask of the site."""

from urllib.parse import urlsplit

from flask import Response, jsonify, render_template, request
from flask.typing import ResponseReturnValue
from flask_wtf.csrf import generate_csrf

from poker.operations import notifications
from poker.services.notifications import subscriptions
from poker.services.notifications.subscriptions import Browser, Kind
from poker.services.protection import restrictions
from poker.text.refusal import Refusal
from poker.web.core.access import Area, Who, open_to
from poker.web.core.current import signed_in, site
from poker.web.core.language import say

blueprint = Area("notifications", Who.GUESTS)


@blueprint.get("/account/notifications")
def settings() -> str:
    with site().database.read() as connection:
        stop = restrictions.stopping_play(connection, signed_in().person.id, site().clock.now())
    return render_template("notifications/settings.html", barred=stop and stop.kind.stops_play)


@blueprint.get("/account/notifications/state")
def state() -> Response:
    """Of this browser. It has the CSRF token, since a live part or a worker cannot hold one."""
    key = site().notifier.key.public
    with site().database.read() as connection:
        own = subscriptions.of_sign_in(connection, signed_in().sign_in.id)
    own = own if own and own.browser.site_key == key else None
    endpoint, kinds = (own.browser.endpoint, sorted(own.kinds)) if own else (None, [])
    return jsonify(key=key, endpoint=endpoint, kinds=kinds, csrf_token=generate_csrf())


@blueprint.post("/account/notifications/<any(on, off, renew):action>")
def change(action: str) -> ResponseReturnValue:
    me = signed_in().sign_in
    try:
        if action == "on":
            notifications.turn_on(site(), me, _browser(), _kind())
        elif action == "off":
            notifications.turn_off(site(), me, _kind())
        else:
            notifications.renew(site(), me, _browser())
    except Refusal as refusal:
        return jsonify(refusal=say(refusal.message)), 422
    return state()


@blueprint.get("/notifications.js")
@open_to(Who.DOOR)
def service_worker() -> Response:
    """At the top and with no fingerprint, since its address is its scope and its name."""
    return Response(render_template("notifications/worker.js"), mimetype="text/javascript")


def _kind() -> Kind:
    try:
        return Kind(request.form.get("kind", ""))
    except ValueError:
        raise Refusal("push_kind_unknown") from None


def _browser() -> Browser:
    endpoint, p256dh, auth = (request.form.get(name, "") for name in ("endpoint", "p256dh", "auth"))
    host = urlsplit(request.host_url).hostname or ""
    return Browser(endpoint, p256dh, auth, host, site().notifier.key.public)
