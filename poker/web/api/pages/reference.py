"""The API's reference, drawn from its OpenAPI document. It needs no script."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from flask import render_template
from markdown_it import MarkdownIt
from markupsafe import Markup

from poker.web.core.access import Area, Who

Json = dict[str, Any]

blueprint = Area("api_reference", Who.ANYONE)

_markdown = MarkdownIt("zero").enable("backticks")


class Type(NamedTuple):
    name: str
    is_shape: bool = False  # which has an entry of its own
    is_list: bool = False
    may_be_null: bool = False


class Field(NamedTuple):
    name: str
    type: Type
    is_required: bool
    schema: Json
    description: str


class Route(NamedTuple):
    id: str
    method: str
    path: str
    summary: str
    description: str
    scope: str
    parameters: list[Field]
    body: list[Field]
    example: Json
    status: str
    answer: Type


@blueprint.get("/api/v1", strict_slashes=False)
def page() -> str:
    from poker.web.api.app import specification  # on first use, as in `mounting.py`

    document = specification()
    shapes = document["components"]["schemas"]
    routes: dict[str, list[Route]] = {tag["name"]: [] for tag in document["tags"]}
    for path, operations in document["paths"].items():
        for method in sorted(operations.keys() & {"get", "post"}):
            routes[operations[method]["tags"][0]].append(_route(method, path, operations, shapes))
    webhooks = {
        topic: _type(_schema_of(each["post"]["requestBody"])["properties"]["data"], shapes)
        for topic, each in document["webhooks"].items()
    }
    return render_template(
        "api/reference.html",
        tags=document["tags"],
        routes=routes,
        webhooks=webhooks,
        shapes=_shown(routes, webhooks, shapes),
        inline=lambda text: Markup(_markdown.renderInline(text)),
    )


def _route(method: str, path: str, operations: Json, shapes: Json) -> Route:
    operation = operations[method]
    body = (
        _resolved(_schema_of(operation["requestBody"]), shapes)
        if "requestBody" in operation
        else {}
    )
    fields = list(_fields(body, shapes))
    status = min(operation["responses"])
    return Route(
        operation["operationId"],
        method.upper(),
        path,
        operation["summary"],
        operation.get("description", ""),
        operation["security"][0]["token"][0],
        [
            Field(
                x["name"],
                _type(x["schema"], shapes),
                x["required"],
                x["schema"],
                x.get("description", ""),
            )
            for x in operation.get("parameters", ())
        ],
        fields,
        {x.name: x.schema["examples"][0] for x in fields if "examples" in x.schema},
        status,
        _type(_schema_of(operation["responses"][status]), shapes),
    )


def _shown(
    routes: dict[str, list[Route]], webhooks: dict[str, Type], shapes: Json
) -> dict[str, list[Field]]:
    """Each shape that something links to."""
    every = [route for each in routes.values() for route in each]
    linked = [Type("Error", True), *webhooks.values(), *(route.answer for route in every)]
    linked += [field.type for route in every for field in route.body]
    found = {}
    for each in linked:
        if each.is_shape and each.name not in found:
            found[each.name] = list(_fields(shapes[each.name], shapes))
            linked += [field.type for field in found[each.name]]
    return dict(sorted(found.items()))


def _fields(shape: Json, shapes: Json) -> Iterator[Field]:
    for name, schema in shape.get("properties", {}).items():
        is_required = name in shape.get("required", ())
        inner = _resolved(schema.get("items", schema), shapes)
        choices = {"enum": inner["enum"]} if "enum" in inner else {}
        yield Field(
            name,
            _type(schema, shapes),
            is_required,
            schema | choices,
            schema.get("description", ""),
        )


def _type(schema: Json, shapes: Json) -> Type:
    if "anyOf" in schema:
        (other,) = (each for each in schema["anyOf"] if each.get("type") != "null")
        return _type(other, shapes)._replace(may_be_null=True)
    if "items" in schema:
        inner = _type(schema["items"], shapes)
        return Type("list", is_list=True) if inner.is_list else inner._replace(is_list=True)
    if "enum" in _resolved(schema, shapes):
        return Type("string")
    if "$ref" in schema:
        return Type(schema["$ref"].rpartition("/")[2], is_shape=True)
    return Type(schema.get("format") or schema["type"])


def _resolved(schema: Json, shapes: Json) -> Json:
    found: Json = shapes[schema["$ref"].rpartition("/")[2]] if "$ref" in schema else schema
    return found


def _schema_of(holder: Json) -> Json:
    schema: Json = holder["content"]["application/json"]["schema"]
    return schema
