"""The logo's images and the accent's stylesheets, at addresses that change when they do."""

import hashlib

from flask import Response, abort, redirect, url_for
from flask.typing import ResponseReturnValue

from poker.services.branding import logo
from poker.services.branding.palette import Palette, as_css, palette_of
from poker.web.assets.routes import asset, keep_for_good, static_files
from poker.web.core.access import Area, Who
from poker.web.core.current import site

blueprint = Area("brand", Who.DOOR, "/static/brand")

_WITHOUT_LOGO = {
    "mark": "logo.svg",
    "favicon": "logo.svg",
    "icon-180": "icon-180.png",
    "icon-192": "icon-192.png",
    "icon-512": "icon-512.png",
    "maskable": "icon-512.png",
    "preview": "icon-512.png",
}


@blueprint.app_template_global()
def logo_url(name: str) -> str:
    if digest := site().settings.logo:
        return url_for("brand.image", digest=digest, name=name)
    return asset(f"img/{_WITHOUT_LOGO[name]}")


@blueprint.app_template_global()
def palette() -> Palette:
    return palette_of(site().settings.accent)


@blueprint.app_template_global()
def accent_url(theme: str) -> str:
    return url_for("brand.stylesheet", digest=_digest(_css(theme)), theme=theme)


@blueprint.get("/<digest>/<name>.png")
def image(digest: str, name: str) -> ResponseReturnValue:
    """A chat's preview or a phone's service worker may still ask for an earlier logo."""
    if name not in _WITHOUT_LOGO:
        abort(404)
    if digest != site().settings.logo:
        return redirect(logo_url(name))
    with site().database.read() as connection:
        png = logo.image(connection, name) or abort(404)
    return keep_for_good(Response(png, mimetype="image/png"))


@blueprint.get("/<digest>/<any(dark, light):theme>.css")
def stylesheet(digest: str, theme: str) -> ResponseReturnValue:
    if digest != _digest(css := _css(theme)):
        return redirect(accent_url(theme))
    return keep_for_good(Response(css, mimetype="text/css"))


def _css(theme: str) -> bytes:
    """The light one takes the place of light.css, so that one link still switches the theme."""
    if theme == "dark":
        return as_css(palette().dark).encode()
    light = palette().light | {"shadow": f"0 8px 24px {palette().light['soft']}28"}
    return (static_files().get("css/light.css") or b"") + as_css(light).encode()


def _digest(css: bytes) -> str:
    return hashlib.sha256(css).hexdigest()[:16]
