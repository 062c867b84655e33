"""Asking for a reminder of a tournament, or for its calendar file."""

from poker.live.site import Site
from poker.operations.writing import write
from poker.services.calendar_file import Event
from poker.services.reminders import asking, calendars
from poker.text.refusal import Refusal


def ask(site: Site, user_id: int, tournament_id: int, wish: asking.Wish) -> None:
    if wish.by_mail and not site.mailer.is_set_up:
        raise Refusal("reminder_needs_mail")
    write(site, lambda db, now: asking.ask(db, user_id, tournament_id, wish, now))


def stop(site: Site, user_id: int, tournament_id: int) -> None:
    write(site, lambda db, now: asking.stop_one(db, user_id, tournament_id))


def stop_all(site: Site, user_id: int) -> None:
    write(site, lambda db, now: asking.stop_all(db, user_id))


def calendar_event(site: Site, tournament_id: int) -> Event:
    """Of a scheduled one. It writes only if that has changed since the last."""
    address = site.address
    with site.database.read() as connection:
        event = calendars.current(connection, tournament_id, address)
    return event or write(site, lambda db, now: calendars.revise(db, tournament_id, address, now))
