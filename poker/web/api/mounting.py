"""Giving the API its requests."""

import re
from collections.abc import Iterable
from functools import cache
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import Flask

from poker.live.site import Site


def set_up(app: Flask, site: Site) -> None:
    pages = app.wsgi_app

    @cache
    def api() -> WSGIApplication:
        from poker.web.api.app import create_api  # most sites never need its libraries' memory

        return create_api(site)

    def either(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        is_for_api = re.match("/api/v1/.", environ.get("PATH_INFO", ""), re.DOTALL)
        return (api() if is_for_api else pages)(environ, start_response)

    app.wsgi_app = either  # type: ignore[method-assign]
