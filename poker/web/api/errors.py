"""The one shape of every error that the API gives."""

import logging
from typing import Annotated, Any

import msgspec
from flask import Flask, Response
from msgspec import Meta, Struct
from werkzeug.datastructures import WWWAuthenticate
from werkzeug.exceptions import HTTPException

from poker.live.channels.table import Trouble
from poker.live.runners.tournaments import Unreadable
from poker.services.accounts import emails, usernames
from poker.store.database import ReaderBusy, WriteFailed
from poker.text.message import Message, Value
from poker.text.refusal import Refusal
from poker.text.words import words
from poker.tournament.structure import Fault

log = logging.getLogger(__name__)

# Refusals that say nothing of the request, which may work if it is sent again.
_PASSING = {"site_restarting", "table_busy", Trouble.CANNOT_SAVE.text.code}
_FIELD_OF = {emails.AddressRefusal: "email", usernames.NameRefusal: "name"}
_OF_STATUS = {
    400: Message("bad_request"),
    404: Message("not_found"),
    405: Message("method_not_allowed"),
    413: Message("request_too_large"),
    429: Message("rate_limited"),
}


class Problem(Struct):
    code: Annotated[str, Meta(description="For a program to act on.")]
    message: Annotated[str, Meta(description="For a person to read.")]
    fields: Annotated[
        dict[str, str], Meta(description="What is wrong with each field that is at fault.")
    ]


class Error(Struct):
    error: Problem


class Rejection(Refusal):
    """With a status of its own. Any other refusal is a 409."""

    def __init__(self, status: int, code: str, /, **values: Value) -> None:
        super().__init__(code, **values)
        self.status = status


class Invalid(Exception):
    def __init__(self, faults: dict[str, str]) -> None:
        self.faults = faults


def set_up(app: Flask) -> None:
    app.register_error_handler(HTTPException, _http_error)
    app.register_error_handler(Refusal, _refused)
    app.register_error_handler(Invalid, lambda error: _invalid(error.faults))
    app.register_error_handler(Unreadable, lambda _: _answer(409, Message("tournament_damaged")))
    app.register_error_handler(ReaderBusy, lambda _: _unavailable())
    app.register_error_handler(WriteFailed, _cannot_save)


def flattened(messages: Any, path: str = "") -> dict[str, str]:
    """Marshmallow's nested faults, by paths such as `levels.2.minutes`."""
    if not isinstance(messages, dict):
        return {path or "body": " ".join(messages)}
    found: dict[str, str] = {}
    for name, inner in messages.items():
        found |= flattened(inner, path if name == "_schema" else f"{path}.{name}".lstrip("."))
    return found


def _http_error(error: HTTPException) -> Response:
    status = error.code or 500
    response = _answer(status, _OF_STATUS.get(status, Message("server_fault")))
    response.headers.extend([x for x in error.get_headers() if x[0] != "Content-Type"])
    return response


def _refused(refusal: Refusal) -> Response:
    message = refusal.message
    if message.code in _PASSING:
        return _unavailable()
    if isinstance(refusal, Rejection):
        response = _answer(refusal.status, message)
        if refusal.status == 401:
            response.www_authenticate = WWWAuthenticate("bearer")
        return response
    if isinstance(refusal, Fault):
        return _invalid({refusal.field: words(message)})
    field = _FIELD_OF.get(type(refusal))
    return _answer(409, message, {field: words(message)} if field else {})


def _invalid(faults: dict[str, str]) -> Response:
    return _answer(422, Message("invalid", fields=tuple(faults)), faults)


def _cannot_save(error: WriteFailed) -> Response:
    log.error("Cannot save: %s", error)
    return _unavailable()


def _unavailable() -> Response:
    response = _answer(503, Message("unavailable"))
    response.retry_after = 5
    return response


def _answer(status: int, message: Message, fields: dict[str, str] | None = None) -> Response:
    error = Error(Problem(message.code, words(message), fields or {}))
    return Response(msgspec.json.encode(error), status, mimetype="application/json")
