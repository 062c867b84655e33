"""Which token is asking, and whether it may."""

from contextlib import suppress

from flask import g, request

from poker.operations import api
from poker.services.api import tokens
from poker.services.staff.roles import Scope
from poker.store.database import WriteFailed
from poker.web.api.errors import Rejection
from poker.web.core import throttle
from poker.web.core.current import site


def admit(scope: Scope) -> None:
    given = request.authorization
    with site().database.read() as connection:
        found = given and given.type == "bearer" and tokens.find(connection, given.token or "")
    if not found:
        raise Rejection(401, "unauthorized")
    throttle.spend(throttle.api_requests(found.id, site().config.api_requests_a_minute))
    g.token = found
    require(scope)
    if not site().settings.is_open:  # after a restore, whose books may still be behind
        raise Rejection(503, "site_is_closed")
    with suppress(WriteFailed):  # a full disk need not stop a read
        api.note_use(site(), found)


def require(scope: Scope) -> None:
    if scope not in token().scopes:
        raise Rejection(403, "forbidden", scope=str(scope))


def token() -> tokens.Token:
    asking: tokens.Token = g.token
    return asking
