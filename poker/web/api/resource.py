"""A subject's routes. Each names its scope, and is documented from its view.

The view's docstring is its entry in the reference, and its return type is the answer's schema.
"""

from collections.abc import Callable
from functools import wraps
from typing import Any, Literal, TypeVar, get_type_hints

import msgspec
from flask import Response, abort
from flask_smorest import Blueprint
from marshmallow import Schema

from poker.services.staff.roles import Scope
from poker.web.api import access, idempotency
from poker.web.api.inputs import Parser

T = TypeVar("T")
Function = Callable[..., Any]
View = TypeVar("View", bound=Function)

PREFIX = "/api/v1"
COMPONENT = "#/components/schemas/{name}"


class Resource(Blueprint):  # type: ignore[misc]
    ARGUMENTS_PARSER = Parser()

    def __init__(self, name: str, description: str) -> None:
        super().__init__(name, __name__, url_prefix=PREFIX, description=description)
        self.shapes: list[Any] = []

    def reads(self, path: str, query: type[Schema] | None = None) -> Callable[[View], View]:
        def add(view: View) -> View:
            @wraps(view)
            def answer(**arguments: Any) -> Response:
                return as_json(view(**arguments))

            parsed = self.arguments(query or Schema, location="query", as_kwargs=True)(answer)
            return self._add(view, parsed, "GET", path, Scope.READ, 200)

        return add

    def changes(
        self,
        path: str,
        scope: Scope,
        body: type[Schema] | None = None,
        *,
        key: Literal["required", "optional", "unused"],
        status: int = 200,
    ) -> Callable[[View], View]:
        """Whatever moves money requires a key, and must be harmless when repeated with it.

        An answer that holds a secret must not be kept, and so uses none.
        """

        def add(view: View) -> View:
            @wraps(view)
            def answer(*_: Any, **arguments: Any) -> Response:
                def act() -> Response:
                    return as_json(view(**arguments), status)

                return act() if key == "unused" else idempotency.once(arguments, act, status)

            parsed: Function = self.arguments(body, as_kwargs=True)(answer) if body else answer
            if key != "unused":
                header = idempotency.header_schema(key == "required")
                parsed = self.arguments(header, location="headers")(parsed)
            return self._add(view, parsed, "POST", path, scope, status)

        return add

    def _add(
        self, view: View, parsed: Function, method: str, path: str, scope: Scope, status: int
    ) -> View:
        @wraps(parsed)
        def guarded(**in_path: Any) -> Any:
            access.admit(scope)
            return parsed(**in_path)

        self.shapes.append(shape := get_type_hints(view)["return"])
        ((schema,), _) = msgspec.json.schema_components([shape], ref_template=COMPONENT)
        documented = self.doc(operationId=view.__name__, security=[{"token": [str(scope)]}])(
            self.response(status, schema)(guarded)
        )
        self.route(path, methods=[method])(documented)
        return view


def as_json(value: object, status: int = 200) -> Response:
    return Response(msgspec.json.encode(value), status, mimetype="application/json")


def or_404(found: T | None) -> T:
    return abort(404) if found is None else found
