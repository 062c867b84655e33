"""The logo's images. The site's settings name the present ones by their digest."""

import hashlib
from typing import IO, NamedTuple

import msgspec
from sqlalchemy import Connection, delete, insert, select

from poker.services.people.darkroom import Darkroom
from poker.services.staff import site_settings
from poker.store.models.club.branding import LogoImageRow


class Logo(NamedTuple):
    shape: float  # the mark's width over its height
    images: dict[str, bytes]  # PNGs, by the names in `logo_drawing.py`


def draw(darkroom: Darkroom, upload: IO[bytes]) -> Logo:
    drawn = darkroom.develop(upload, "poker.services.branding.logo_drawing")
    return msgspec.msgpack.decode(drawn, type=Logo)


def store(connection: Connection, logo: Logo) -> bool:
    """Returns whether it is a new one."""
    connection.execute(delete(LogoImageRow))
    rows = [{"name": name, "png": png} for name, png in logo.images.items()]
    connection.execute(insert(LogoImageRow), rows)
    digest = hashlib.sha256(b"".join(logo.images.values())).hexdigest()[:16]
    return bool(site_settings.change(connection, logo=digest, logo_shape=logo.shape))


def remove(connection: Connection) -> bool:
    """Returns whether there was one."""
    connection.execute(delete(LogoImageRow))
    return bool(site_settings.change(connection, logo="", logo_shape=1.0))


def image(connection: Connection, name: str) -> bytes | None:
    return connection.scalar(select(LogoImageRow.png).filter_by(name=name))
