"""Those who wait for approval."""

from datetime import datetime
from typing import Annotated

from msgspec import Meta, Struct
from sqlalchemy import Connection

from poker.services.api.shapes import Page, Window
from poker.services.applications import queue


class Application(Struct):
    id: int
    name: Annotated[str, Meta(description="The username that they ask for.")]
    note: Annotated[str, Meta(description="Who they say that they are. It may be empty.")]
    created_at: datetime
    expires_at: datetime


def one(connection: Connection, id: int) -> Application | None:
    found = queue.find(connection, id=id, state=queue.State.WAITING)
    return _application(found) if found else None


def listed(connection: Connection, window: Window) -> Page[Application]:
    newest_first = reversed(queue.waiting(connection))
    older = [x for x in newest_first if window.cursor is None or x.id < window.cursor]
    return window.page(list(map(_application, older)), lambda each: each.id)


def _application(each: queue.Application) -> Application:
    return Application(each.id, each.name, each.note, each.created_at, each.expires_at)
