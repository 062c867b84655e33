"""Skipping a date of a series, putting it back, and stopping the series."""

from datetime import date

from poker.live.site import Site
from poker.operations.writing import write
from poker.services.series import changing, reading
from poker.text.message import Message
from poker.tournament.commands import Cancel


def skip(site: Site, by: int, id: int, day: date, seen_open: bool) -> None:
    """One that is open is cancelled, but only if they were told so."""
    with site.database.read() as connection:
        now = site.clock.now()
        staff_id = changing.check_may_change(connection, reading.one(connection, id), by, now)
        opened = reading.opened(connection, id, now).get(day)
    if opened and opened.is_waiting and seen_open:
        site.tournaments.cancel(opened.id, Cancel(Message("its_date_is_skipped"), staff_id, False))
    else:
        write(site, lambda db, now: changing.skip(db, id, day, by, now))


def put_back(site: Site, by: int, id: int, day: date) -> None:
    write(site, lambda db, now: changing.put_back(db, id, day, by, now))


def stop(site: Site, by: int, id: int, cancels_open: bool) -> None:
    staff_id = write(site, lambda db, now: changing.stop(db, id, by, now))
    with site.database.read() as connection:
        waiting = reading.waiting(connection, id, site.clock.now())
    for each in waiting if cancels_open else ():
        site.tournaments.cancel(each.id, Cancel(Message("its_series_is_stopped"), staff_id, False))
