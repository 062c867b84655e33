"""The site's clock starts on Tuesday 1 January 2030, at midnight UTC."""

from datetime import UTC, datetime

from poker.live.jobs import series
from tests.web.tournaments.forms import Filled

TUESDAYS = {
    "name": "<b>Tuesday</b>",
    "start": "time",
    "starts_at": "2030-01-01T20:00",
    "zone": "Europe/London",
    "how_often": "weekly",
    "late_levels": "",
}
PAGE = "/series/1"


def waiting(site):
    """The start of each that is open, in UTC, by its id."""
    query = "SELECT id, starts_at FROM tournaments WHERE series_id AND stage = 'registering'"
    return {id: start[:16] for id, start in site.sql(query)}


def told(site):
    return site.sql("SELECT name, words(text) FROM notices JOIN users ON users.id = user_id")


def settle(site):
    for _ in range(3):
        site.live.tournaments.stir()
        for runner in site.live.home_games.runners.values():
            runner.stir()
        site.settle()


def look(site):
    series.look(site.live)
    settle(site)


def go_to(site, time):
    site.clock.elapsed += (
        datetime.fromisoformat(time).replace(tzinfo=UTC) - site.clock.now()
    ).total_seconds()
    settle(site)


def edit(client, id, page=None, **changes):
    """From a fresh form, or from that page."""
    path = f"/tournaments/{id}/edit"
    return client.post(path, data=Filled(page or client.get(path)).values | changes)
