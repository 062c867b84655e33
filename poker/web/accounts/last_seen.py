"""Noting now and then that a sign-in is in use, and on what device."""

from contextlib import suppress
from datetime import timedelta

from flask import Response, g

from poker.operations import signing_in
from poker.store.database import WriteFailed
from poker.web.accounts.entry import device
from poker.web.core.current import is_socket_request, site

SEEN_EVERY = timedelta(minutes=10)


def note(response: Response) -> Response:
    sign_in, now = g.get("sign_in"), site().clock.now()
    if not sign_in or is_socket_request():
        return response
    if sign_in.seen_at is None or now >= sign_in.seen_at + SEEN_EVERY:
        with suppress(WriteFailed):
            signing_in.note_seen(site(), sign_in, device())
    return response
