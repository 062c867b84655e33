"""Serves static files, compressed once. Pages never are: they mix secrets with others' text."""

import gzip
import mimetypes
from functools import lru_cache
from pathlib import Path

from flask import Response, abort, current_app, request, url_for

from poker.web.assets import files
from poker.web.core.access import Area, Who

blueprint = Area("assets", Who.DOOR)

_TEXT = ("text/css", "text/javascript", "image/svg+xml")
_YEAR_SECONDS = 365 * 24 * 60 * 60


@blueprint.app_template_global()
def static_files() -> files.Files:
    return files.read(Path(current_app.static_folder or ""))


@blueprint.app_template_global()
def asset(path: str) -> str:
    """Where a browser can fetch that static file once, and keep it."""
    return url_for("assets.lasting", fingerprint=static_files().fingerprint, filename=path)


@blueprint.get("/static/v/<fingerprint>/<path:filename>")
def lasting(fingerprint: str, filename: str) -> Response:
    content = static_files().get(filename)
    if content is None or fingerprint != static_files().fingerprint:
        abort(404)
    response = Response(content, mimetype=mimetypes.guess_type(filename)[0] or "font/woff2")
    return keep_for_good(response)


def keep_for_good(response: Response) -> Response:
    response.headers["Cache-Control"] = f"public, max-age={_YEAR_SECONDS}, immutable"
    response.set_etag("1")  # its address names its version, so it has no other
    response.make_conditional(request)
    return response


@blueprint.after_app_request
def _compress(response: Response) -> Response:
    if not request.path.startswith("/static/") or response.mimetype not in _TEXT:
        return response
    response.vary.add("Accept-Encoding")
    del response.headers["Content-Disposition"]
    if response.status_code == 200 and request.accept_encodings["gzip"]:
        response.direct_passthrough = False
        response.set_data(_gzipped(response.get_data()))
        response.content_encoding = "gzip"
        response.set_etag(response.get_etag()[0] or "", weak=True)
    return response


@lru_cache(maxsize=256)
def _gzipped(data: bytes) -> bytes:
    return gzip.compress(data, mtime=0)
