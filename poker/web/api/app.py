"""The API is an application of its own, so that no cookie, form or page has a part in it."""

import re
from functools import cache
from typing import Any

import msgspec
from flask import Flask, Response
from flask_smorest import Api

from poker.live.site import Site
from poker.services.webhooks import news
from poker.web.api import (
    applications,
    cash_requests,
    errors,
    groups,
    hands,
    leaderboards,
    players,
    reports,
    tables,
    tournaments,
    webhooks,
)
from poker.web.api.resource import COMPONENT, PREFIX, as_json
from poker.web.core import language, security, throttle

RESOURCES = [
    each.blueprint
    for each in (
        players,
        applications,
        groups,
        cash_requests,
        tables,
        tournaments,
        hands,
        leaderboards,
        reports,
        webhooks,
    )
]
_ERROR = {
    "description": "After a 4xx nothing has changed. After a 5xx, retry with the same key.",
    "content": {"application/json": {"schema": {"$ref": COMPONENT.format(name="Error")}}},
}


def create_api(site: Site) -> Flask:
    app = _routes()
    app.extensions["site"] = site
    app.config["MAX_CONTENT_LENGTH"] = security.LARGEST_REQUEST
    app.add_url_rule(f"{PREFIX}/openapi.json", "openapi", lambda: as_json(specification()))
    app.after_request(_add_headers)
    errors.set_up(app)
    throttle.set_up(app)
    return app


@cache
def specification() -> dict[str, Any]:
    """As OpenAPI."""
    options = {"title": "Fairfelt", "version": "1", "openapi_version": "3.1.0"}
    api = Api(Flask(__name__), spec_kwargs=options)
    api.spec.components.security_scheme("token", {"type": "http", "scheme": "bearer"})
    for resource in RESOURCES:
        api.register_blueprint(resource)
    found: dict[str, Any] = api.spec.to_dict()
    shapes = [errors.Error, *news.SHAPES.values(), *(x for each in RESOURCES for x in each.shapes)]
    _, components = msgspec.json.schema_components(shapes, ref_template=COMPONENT)
    found["components"]["schemas"] |= components
    found["components"]["schemas"].pop("PaginationMetadata")
    found["components"]["responses"] = dict.fromkeys(found["components"]["responses"], _ERROR)
    found["webhooks"] = {topic: _webhook(shape) for topic, shape in news.SHAPES.items()}
    # msgspec names a page of players `Page_Player_`.
    named = re.sub(rb"\bPage_(\w+)_\b", rb"\1Page", msgspec.json.encode(found))
    return msgspec.json.decode(named, type=dict[str, Any])


def _routes() -> Flask:
    app = Flask(__name__, static_folder=None)
    app.config["PROVIDE_AUTOMATIC_OPTIONS"] = False  # no other site's page may call it
    language.keep_to_english(app)
    app.url_map.merge_slashes = False  # which would answer with a redirect
    for resource in RESOURCES:
        app.register_blueprint(resource)
    return app


def _webhook(shape: type) -> dict[str, Any]:
    ((data,), _) = msgspec.json.schema_components([shape], ref_template=COMPONENT)
    members = {"type": {"type": "string"}, "timestamp": {"type": "string", "format": "date-time"}}
    schema = {"type": "object", "properties": members | {"data": data}}
    body = {"content": {"application/json": {"schema": schema | {"required": [*members, "data"]}}}}
    return {
        "post": {"requestBody": body, "responses": {"2XX": {"description": "It is delivered."}}}
    }


def _add_headers(response: Response) -> Response:
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.cache_control.no_store = True
    return response
