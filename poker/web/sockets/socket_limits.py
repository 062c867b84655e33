"""Who may not open another socket just now. It is decided before the handshake."""

from flask import Flask, abort, current_app, request
from flask_login import current_user

from poker.live.channels.channel import NOBODY
from poker.services.integrity.addresses import household
from poker.web.core.current import is_socket_request, signed_in, site
from poker.web.core.language import _, ngettext

MOST_FOR_AN_ACCOUNT = 20
VISITORS_SHARE = 0.1
WAIT_AFTER_FLOODING = 10


class Flooders:
    """A new socket comes with a fresh allowance, so whoever used one up has to wait."""

    def __init__(self) -> None:
        self._until: dict[object, float] = {}

    def add(self, client: object, now: float) -> None:
        self._until = {each: until for each, until in self._until.items() if until > now}
        self._until[client] = now + WAIT_AFTER_FLOODING

    def holds(self, client: object, now: float) -> bool:
        return self._until.get(client, now) > now


def set_up(app: Flask) -> None:
    app.extensions["flooders"] = Flooders()
    app.before_request(_check)


def flooders() -> Flooders:
    known: Flooders = current_app.extensions["flooders"]
    return known


def client() -> object:
    """An account, or for a visitor their network."""
    return (
        signed_in().person.id if current_user.is_authenticated else household(request.remote_addr)
    )


def _check() -> None:
    if not is_socket_request():
        return
    people, most = site().online, current_app.config["MOST_SOCKETS"]
    if len(people.viewers) >= most:
        abort(503, _("The site is full. Try again soon."))
    if flooders().holds(client(), site().clock.seconds()):
        abort(
            429,
            ngettext(
                "You sent too much at once. Wait %(count)s second.",
                "You sent too much at once. Wait %(count)s seconds.",
                WAIT_AFTER_FLOODING,
            ),
        )
    if current_user.is_authenticated:
        if len(people.viewers_of(signed_in().person.id)) >= MOST_FOR_AN_ACCOUNT:
            abort(
                429,
                ngettext(
                    "You have %(count)s page of this site open. Close some.",
                    "You have %(count)s pages of this site open. Close some.",
                    MOST_FOR_AN_ACCOUNT,
                ),
            )
    # A visitor's lobby only stops updating, so they give way to players.
    elif len(people.viewers_of(NOBODY)) >= most * VISITORS_SHARE:
        abort(503, _("The site is full. Try again soon."))
