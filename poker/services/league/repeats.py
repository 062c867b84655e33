"""Noticing a night that the league has already, or that two of the files are of."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from datetime import timedelta
from typing import NamedTuple

from sqlalchemy import Connection, select

from poker.services.home_games import nights
from poker.services.league import arrivals
from poker.services.league.uploads import Upload
from poker.store.models.league import LeagueNightRow

# A tournament's entries, and so its night's file, can begin this long before the play.
_LEEWAY = timedelta(days=31)


class Earlier(NamedTuple):
    """It was played here if it has a `number`. With no `night_id` either, it is another file."""

    arrivals: Collection[str]
    number: int | None = None
    night_id: int | None = None
    file_name: str | None = None


class Repeat(NamedTuple):
    of: Earlier
    is_exact: bool  # or else only the host can be sure


def find(connection: Connection, game_id: str, uploads: Sequence[Upload]) -> dict[int, Repeat]:
    """By place in `uploads`. Of several downloads of one night, all but the latest are repeats."""
    by_fingerprint: dict[str | None, Earlier] = {}
    by_arrival: defaultdict[str, list[Earlier]] = defaultdict(list)

    def note(fingerprint: str | None, earlier: Earlier) -> None:
        by_fingerprint[fingerprint] = earlier
        for arrival in earlier.arrivals:
            by_arrival[arrival].append(earlier)

    for each in _in_the_game(connection, game_id, uploads):
        note(*each)
    found = {}
    for place, upload in sorted(enumerate(uploads), key=lambda each: -each[1].progress):
        if same := by_fingerprint.get(upload.fingerprint):
            found[place] = Repeat(same, is_exact=True)
            continue
        for other in (by_arrival[each][0] for each in upload.arrivals if each in by_arrival):
            if arrivals.are_of_one_night(upload.arrivals, other.arrivals):
                found[place] = Repeat(other, is_exact=False)
                break
        note(upload.fingerprint, Earlier(upload.arrivals, file_name=upload.name))
    return found


def _in_the_game(
    connection: Connection, game_id: str, uploads: Sequence[Upload]
) -> list[tuple[str | None, Earlier]]:
    if not uploads:
        return []
    row, times = LeagueNightRow, [each.began_at for each in uploads]
    query = select(row.key, row.arrivals, row.number, row.id, row.file_name)
    query = query.filter_by(game_id=game_id)
    query = query.where(row.began_at.between(min(times) - _LEEWAY, max(times) + _LEEWAY))
    found = [(each.key, Earlier._make(each[1:])) for each in connection.execute(query)]
    # The league lacks tonight until it ends.
    tonight = nights.latest(connection, game_id) or 0
    starts = arrivals.starts_of_night(connection, game_id, tonight)
    return [*found, (None, Earlier(arrivals.in_book(starts), number=tonight))]
