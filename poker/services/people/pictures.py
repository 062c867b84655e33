"""Uploaded pictures. They are in the database, so that a backup holds them."""

import secrets
from datetime import datetime

from sqlalchemy import Connection, delete, insert, select, update

from poker.services import events
from poker.services.protection import restrictions
from poker.services.staff import site_settings
from poker.store.models.people import PictureRow
from poker.text.refusal import Refusal

MEDIA_TYPE = "image/webp"


def check_may_upload(connection: Connection, user_id: int, now: datetime) -> None:
    """Staff stop someone's uploads by muting them."""
    if not site_settings.load(connection).allows_uploads:
        raise Refusal("uploads_are_off")
    for each in restrictions.in_force(connection, user_id, now):
        if each.kind in (restrictions.Kind.MUTE, restrictions.Kind.SUSPENSION):
            raise Refusal("uploads_barred")


def store(connection: Connection, user_id: int, image: bytes, now: datetime) -> None:
    check_may_upload(connection, user_id, now)
    row = {"user_id": user_id, "key": secrets.token_hex(8), "is_shown": True, "uploaded_at": now}
    connection.execute(insert(PictureRow).prefix_with("OR REPLACE"), row | {"image": image})
    events.add(connection, events.AvatarChanged(user_id))


def show(connection: Connection, user_id: int) -> None:
    """Again, in place of a drawing."""
    own = update(PictureRow).filter_by(user_id=user_id)
    if not connection.execute(own.values(is_shown=True)).rowcount:
        raise Refusal("picture_gone")
    events.add(connection, events.AvatarChanged(user_id))


def remove(connection: Connection, user_id: int) -> None:
    if connection.execute(delete(PictureRow).filter_by(user_id=user_id)).rowcount:
        events.add(connection, events.AvatarChanged(user_id))


def key_of(connection: Connection, user_id: int) -> str | None:
    return connection.scalar(select(PictureRow.key).filter_by(user_id=user_id))


def image(connection: Connection, user_id: int, key: str) -> bytes | None:
    return connection.scalar(select(PictureRow.image).filter_by(user_id=user_id, key=key))
