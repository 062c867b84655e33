"""What a phone needs to put the site on its home screen."""

from flask import Response, jsonify

from poker.web.branding.serving import logo_url, palette
from poker.web.core.access import Area, Who
from poker.web.core.current import site

blueprint = Area("manifest", Who.DOOR)


@blueprint.get("/manifest.webmanifest")
def manifest() -> Response:
    icons = [
        {
            "src": logo_url(name),
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": purpose,
        }
        for name, size, purpose in (
            ("icon-192", 192, "any"),
            ("icon-512", 512, "any"),
            ("maskable", 512, "maskable"),
        )
    ]
    response = jsonify(
        name=site().settings.name,
        start_url="/",
        display="standalone",
        background_color=palette().dark["ground"],
        theme_color=palette().dark["glow"],
        icons=icons,
    )
    response.mimetype = "application/manifest+json"
    return response
