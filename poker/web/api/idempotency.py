"""Answering a repeated request as it was answered the first time."""

import hashlib
from collections.abc import Callable
from weakref import WeakValueDictionary

import msgspec
from flask import Response, request
from gevent.lock import Semaphore
from marshmallow import Schema, fields
from marshmallow.validate import Regexp

from poker.operations import api
from poker.services.api import answers
from poker.web.api.access import token
from poker.web.api.errors import Rejection
from poker.web.api.inputs import Arguments, about
from poker.web.core.current import site

HEADER = "Idempotency-Key"

_in_hand: WeakValueDictionary[str, Semaphore] = WeakValueDictionary()


def header_schema(is_required: bool) -> type[Schema]:
    field = fields.String(
        data_key=HEADER,
        required=is_required,
        validate=Regexp(r"^[!-~]{1,255}$", error="Use 1 to 255 ASCII characters, with no spaces."),
        error_messages={"required": "Send this header, with a value that is new for each change."},
        metadata=about("New for each change, and the same for each retry of it.", "3f1c9a7e"),
    )
    return Schema.from_dict({"key": field})


def key() -> str:
    """The request's own, made fit to be stored, and unlike any other token's."""
    return _digest([token().id, request.headers[HEADER]])[:32]


def once(arguments: Arguments, answer: Callable[[], Response], status: int) -> Response:
    """A refusal is not kept, so its key can be used again."""
    if HEADER not in request.headers:
        return answer()
    asked = _digest([request.method, request.path, arguments])
    with _in_hand.setdefault(key(), Semaphore()):  # a retry can come before the answer
        with site().database.read() as connection:
            earlier = answers.find(connection, key())
        if earlier is None:
            response = answer()
            api.keep_answer(site(), key(), answers.Answer(asked, response.get_data()))
            return response
    if earlier.request != asked:
        raise Rejection(422, "key_reused")
    return Response(earlier.body, status, {"Idempotent-Replayed": "true"}, "application/json")


def _digest(value: object) -> str:
    return hashlib.sha256(msgspec.json.encode(value, order="sorted")).hexdigest()
