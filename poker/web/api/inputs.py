"""Reading a request. A value of the wrong type is refused, and never converted."""

from collections.abc import Iterable
from typing import Any, NoReturn

import msgspec
from flask import Request
from marshmallow import RAISE, Schema, ValidationError, fields, missing, post_load
from marshmallow.validate import Length, OneOf, Range, Regexp
from webargs.flaskparser import FlaskParser

from poker.services import notes
from poker.services.api.shapes import Window
from poker.services.money.statement import NEWEST
from poker.web.api.errors import Invalid, Rejection, flattened

ID = f"int(max={NEWEST})"
USUAL_PAGE, LARGEST_PAGE = 50, 100

Arguments = dict[str, Any]


class Parser(FlaskParser):
    # A filter with a slip in its name would otherwise give everything.
    DEFAULT_UNKNOWN_BY_LOCATION = FlaskParser.DEFAULT_UNKNOWN_BY_LOCATION | {"query": RAISE}

    def load_json(self, req: Request, schema: Schema) -> Any:
        """With msgspec, which refuses text that no database could store."""
        if not req.get_data():
            return missing
        if not req.is_json:
            raise Rejection(415, "wrong_content_type")
        try:
            return msgspec.json.decode(req.get_data())
        except (ValueError, RecursionError) as error:
            raise Rejection(400, "bad_json", cause=str(error)) from None

    def handle_error(self, error: ValidationError, *_: Any, **__: Any) -> NoReturn:
        (of_location,) = error.messages_dict.values()
        raise Invalid(flattened(of_location))


class Flag(fields.Boolean):
    def _deserialize(self, value: Any, *_: Any, **__: Any) -> bool:
        if not isinstance(value, bool):
            raise self.make_error("invalid")
        return value


def about(description: str = "", example: object = None) -> dict[str, Any]:
    """A field's part of the reference."""
    given = {"description": description, "examples": None if example is None else [example]}
    return {name: value for name, value in given.items() if value}


def number(
    least: int, most: int, description: str = "", example: int | None = None, **options: Any
) -> fields.Integer:
    metadata = about(description, example)
    return fields.Integer(strict=True, validate=Range(least, most), metadata=metadata, **options)


def text(
    longest: int, description: str = "", example: str | None = None, **options: Any
) -> fields.String:
    checks: list[Any] = [Length(max=longest)]
    if options.get("required"):
        checks.append(Regexp(r"^\s*\S", error="It must not be empty."))
    return fields.String(validate=checks, metadata=about(description, example), **options)


def note(description: str, example: str | None = None, **options: Any) -> fields.String:
    return text(notes.LONGEST_NOTE, description, example, **options)


def choice(choices: Iterable[str], description: str = "", **options: Any) -> fields.String:
    listed = OneOf(list(map(str, choices)))
    return fields.String(validate=listed, metadata=about(description), **options)


def id_in_query(description: str, **options: Any) -> fields.Integer:
    return fields.Integer(validate=Range(1, NEWEST), metadata=about(description), **options)


class PageQuery(Schema):
    """It gives the view a `window` in place of its own two fields."""

    cursor = fields.String(
        validate=Regexp(r"^[0-9]{1,18}$", error="That is not a cursor of this list."),
        metadata=about("The `next_cursor` of the page before."),
    )
    limit = fields.Integer(load_default=USUAL_PAGE, validate=Range(1, LARGEST_PAGE))

    @post_load
    def _with_window(self, read: Arguments, **_: Any) -> Arguments:
        cursor, limit = read.pop("cursor", None), read.pop("limit")
        return read | {"window": Window(cursor and int(cursor), limit)}
