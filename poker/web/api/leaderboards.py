"""Leaderboards, as a player sees them."""

from datetime import date, datetime
from typing import Annotated

from marshmallow import fields
from marshmallow.validate import Regexp
from msgspec import Meta, Struct

from poker.live.channels.channel import NOBODY
from poker.services.api.shapes import Page, Person, Window
from poker.services.leaderboards import board, months, named_series
from poker.services.leaderboards.scope import Scope
from poker.web.api.access import token
from poker.web.api.inputs import ID, PageQuery, about
from poker.web.api.resource import Resource, or_404
from poker.web.core.current import site

blueprint = Resource("Leaderboards", "Those who have chosen to be off them are left out.")


class Leaderboard(Struct):
    id: int
    name: str
    begins_at: datetime
    ends_at: datetime


class Standing(Struct):
    rank: Annotated[int, Meta(description="Equal points share one.")]
    player: Person
    points: int
    played: int
    wins: int


class MonthQuery(PageQuery):
    month = fields.String(
        validate=Regexp(r"^2[0-9]{3}-(0[1-9]|1[0-2])$", error="Write it as in 2030-12."),
        metadata=about("Without it, this month.", "2030-12"),
    )


@blueprint.reads("/leaderboards/month", MonthQuery)
def list_standings_of_month(window: Window, month: str = "") -> Page[Standing]:
    """List the standings of a month"""
    with site().database.read() as connection:
        if month:
            found = months.of(connection, date.fromisoformat(f"{month.strip()}-01"))
        else:
            found = months.at(connection, site().clock.now())
    return _standings(found.scope, window)


@blueprint.reads("/leaderboards", PageQuery)
def list_leaderboards(window: Window) -> Page[Leaderboard]:
    """List the named series"""
    with site().database.read() as connection:
        every = named_series.every(connection)
    return window.cut_from([Leaderboard(id, x.name, x.begins_at, x.ends_at) for id, x in every])


@blueprint.reads(f"/leaderboards/<{ID}:id>", PageQuery)
def list_standings(id: int, window: Window) -> Page[Standing]:
    """List the standings of a named series"""
    with site().database.read() as connection:
        found = or_404(named_series.find(connection, id))
    return _standings(found.plan.scope, window)


def _standings(scope: Scope, window: Window) -> Page[Standing]:
    found = site().database.read_long(lambda db: board.read(db, scope, NOBODY), token().id)
    page = window.cut_from(found.lines)
    lines = [
        Standing(x.rank, Person(x.user_id, x.name), x.points, x.played, x.wins) for x in page.items
    ]
    return Page(lines, page.next_cursor)
