"""Sending an uploaded picture to someone who may see it."""

from flask import Response, abort

from poker.services.people import pictures
from poker.web.core.current import site

KEPT_SECONDS = 7 * 24 * 60 * 60


def picture(user_id: int, key: str) -> Response:
    """The browser may keep it, since each upload has a new key. A proxy may not."""
    with site().database.read() as connection:
        image = pictures.image(connection, user_id, key) or abort(404)
    response = Response(image, mimetype=pictures.MEDIA_TYPE)
    response.headers["Cache-Control"] = f"private, max-age={KEPT_SECONDS}, immutable"
    return response
