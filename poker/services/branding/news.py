"""House news: the dated posts that staff write for players."""

from datetime import datetime
from typing import NamedTuple

from sqlalchemy import Connection, delete, insert, select, update

from poker.services.staff import staff_log
from poker.store.models.club.branding import NewsRow
from poker.text.message import Message
from poker.text.refusal import Refusal

LONGEST_TITLE = 80
LONGEST_TEXT = 4000
_POSTS = select(NewsRow.id, NewsRow.title, NewsRow.text, NewsRow.posted_at)


class Post(NamedTuple):
    id: int
    title: str
    text: str  # Markdown
    posted_at: datetime


def latest(connection: Connection, most: int, before: int | None = None) -> list[Post]:
    query = _POSTS if before is None else _POSTS.where(NewsRow.id < before)
    return [Post(*row) for row in connection.execute(query.order_by(NewsRow.id.desc()).limit(most))]


def find(connection: Connection, id: int) -> Post | None:
    row = connection.execute(_POSTS.where(NewsRow.id == id)).first()
    return Post(*row) if row else None


def add(connection: Connection, by: int, title: str, text: str, now: datetime) -> None:
    if any((each.title, each.text) == (title, text) for each in _of_today(connection, now)):
        return  # a form that was sent twice
    connection.execute(insert(NewsRow), {"title": title, "text": text, "posted_at": now})
    staff_log.record(connection, by, Message("log_posted_news"), now, detail=title)


def edit(connection: Connection, by: int, id: int, title: str, text: str, now: datetime) -> None:
    """It keeps its date and its place."""
    if (post := find(connection, id)) is None:
        raise Refusal("news_gone")
    if (post.title, post.text) != (title, text):
        connection.execute(update(NewsRow).filter_by(id=id).values(title=title, text=text))
        staff_log.record(connection, by, Message("log_edited_news"), now, detail=title)


def remove(connection: Connection, by: int, id: int, now: datetime) -> None:
    if post := find(connection, id):
        connection.execute(delete(NewsRow).filter_by(id=id))
        staff_log.record(connection, by, Message("log_deleted_news"), now, detail=post.title)


def _of_today(connection: Connection, now: datetime) -> list[Post]:
    return [each for each in latest(connection, 1) if (now - each.posted_at).days < 1]
