"""Noticing a night that the league has already, or that two of the files are of."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from datetime import datetime, timedelta
from enum import StrEnum, auto
from typing import NamedTuple

from sqlalchemy import Connection, select

from poker.services.home_games import nights
from poker.services.league import arrivals
from poker.services.league.uploads import Upload, figures_in
from poker.store.models.league import LeagueNightRow

# A tournament's entries, and so its night's file, can begin this long before the play.
_LEEWAY = timedelta(days=31)
_A_DAY = timedelta(days=1)


class Earlier(NamedTuple):
    """It was played here if it has a `number`. With no `night_id` either, it is another file."""

    arrivals: Collection[str]
    began_at: datetime | None = None
    fingerprint: str | None = None
    file_name: str | None = None
    number: int | None = None
    night_id: int | None = None


class Likeness(StrEnum):
    """Unless it is exact, only the host can be sure."""

    EXACT = auto()
    SAME_ARRIVALS = auto()  # as in a download that was made earlier or later
    SAME_FIGURES = auto()  # as once a spreadsheet has dropped the times, or made them local


class Repeat(NamedTuple):
    of: Earlier
    likeness: Likeness


def find(connection: Connection, game_id: str, uploads: Sequence[Upload]) -> dict[int, Repeat]:
    """By place in `uploads`. Of several downloads of one night, all but the latest are repeats."""
    by_fingerprint: dict[str, Earlier] = {}
    by_figures: defaultdict[str, list[Earlier]] = defaultdict(list)
    by_arrival: dict[str, Earlier] = {}

    def note(earlier: Earlier) -> None:
        if earlier.fingerprint:
            by_fingerprint.setdefault(earlier.fingerprint, earlier)
            by_figures[figures_in(earlier.fingerprint)].append(earlier)
        for arrival in earlier.arrivals:
            by_arrival.setdefault(arrival, earlier)

    def repeats(upload: Upload) -> Iterator[Repeat]:
        """The surest first."""
        if same := by_fingerprint.get(upload.fingerprint):
            yield Repeat(same, Likeness.EXACT)
        for other in by_figures[upload.figures]:
            if other.began_at and abs(other.began_at - upload.began_at) < _A_DAY:
                yield Repeat(other, Likeness.SAME_FIGURES)
        for other in filter(None, map(by_arrival.get, upload.arrivals)):
            if arrivals.are_of_one_night(upload.arrivals, other.arrivals):
                yield Repeat(other, Likeness.SAME_ARRIVALS)

    for each in _in_the_game(connection, game_id, uploads):
        note(each)
    found = {}
    for place, upload in sorted(enumerate(uploads), key=lambda each: -each[1].progress):
        if repeat := next(repeats(upload), None):
            found[place] = repeat
        note(Earlier(upload.arrivals, upload.began_at, upload.fingerprint, upload.name))
    return found


def _in_the_game(connection: Connection, game_id: str, uploads: Sequence[Upload]) -> list[Earlier]:
    if not uploads:
        return []
    row, times = LeagueNightRow, [each.began_at for each in uploads]
    query = select(row.arrivals, row.began_at, row.key, row.file_name, row.number, row.id)
    query = query.filter_by(game_id=game_id)
    query = query.where(row.began_at.between(min(times) - _LEEWAY, max(times) + _LEEWAY))
    found = map(Earlier._make, connection.execute(query))
    # The league lacks tonight until it ends.
    tonight = nights.latest(connection, game_id) or 0
    starts = arrivals.starts_of_night(connection, game_id, tonight)
    return [*found, Earlier(arrivals.in_book(starts), number=tonight)]
