"""A scheduled tournament as an event for a calendar.

A calendar takes a file in place of an earlier one only if its revision is higher. So what the last
file said is kept, and the revision rises when the next would differ, whatever changed it.
"""

import hashlib
from datetime import datetime, timedelta

from sqlalchemy import Connection, func, insert, select

from poker.services.calendar_file import Event
from poker.services.recurrence import Recurrence
from poker.services.reminders import asking
from poker.services.staff import site_settings
from poker.services.tournaments import columns
from poker.store.models.reminders import CalendarFileRow
from poker.store.models.tournaments import EntryRow, TournamentRow
from poker.text.message import Message
from poker.text.words import words
from poker.tournament import schedule
from poker.tournament.state import Stage
from poker.tournament.structure import Structure

_QUARTER = timedelta(minutes=15)


def was_given_out(connection: Connection, id: int) -> bool:
    return bool(connection.scalar(select(CalendarFileRow.digest).filter_by(tournament_id=id)))


def current(connection: Connection, id: int, address: str) -> Event | None:
    """None if it differs from the last that was given out. Then `revise` it."""
    event = _describe(connection, id, address)
    same = select(CalendarFileRow).filter_by(tournament_id=id, digest=_digest(event))
    last = connection.execute(same).first()
    return event._replace(revision=last.revision, changed_at=last.changed_at) if last else None


def revise(connection: Connection, id: int, address: str, now: datetime) -> Event:
    if event := current(connection, id, address):
        return event
    event = _describe(connection, id, address)
    last = connection.scalar(select(CalendarFileRow.revision).filter_by(tournament_id=id))
    # By its age, so that it still rises after a restore has forgotten the last.
    revision = max(0 if last is None else last + 1, int((now - event.changed_at).total_seconds()))
    row = {"tournament_id": id, "digest": _digest(event), "revision": revision, "changed_at": now}
    connection.execute(insert(CalendarFileRow).prefix_with("OR REPLACE"), row)
    return event._replace(revision=revision, changed_at=now)


def _describe(connection: Connection, id: int, address: str) -> Event:
    """As if it had never changed."""
    row = connection.execute(select(TournamentRow).filter_by(id=id)).one()
    structure, link = columns.to_structure(row), address + asking.page_of(id)
    entered = select(func.count()).where(EntryRow.tournament_id == id, ~EntryRow.is_refunded)
    site = site_settings.load(connection).name
    start = (row.started_at or row.starts_at).replace(second=0, microsecond=0)
    return Event(
        # Not by the site's address, which can change. The time tells one site's from another's.
        uid=f"tournament-{id}-{row.created_at:%Y%m%d%H%M%S%f}@fairfelt",
        revision=0,
        changed_at=row.created_at,
        title=structure.name,
        description=Message("reminder_in_calendar", site=site, link=link),
        url=link,
        when=Recurrence.starting(start, "UTC", is_weekly=False),
        lasts=_length(structure, connection.execute(entered).scalar_one()),
        is_cancelled=row.stage == Stage.CANCELLED,
    )


def _length(structure: Structure, entries: int) -> timedelta:
    """For at least a full table, since most register late. It is rounded up."""
    field = max(entries, structure.least_entrants, min(structure.seats, structure.most_entrants))
    return -(-timedelta(seconds=schedule.estimate(structure, field)) // _QUARTER) * _QUARTER


def _digest(event: Event) -> str:
    """Of its English, so that a reader in another language revises nothing."""
    said = event.title, words(event.description), event.when.first_day, event.when.at, event.lasts
    return hashlib.sha256(repr((*said, event.is_cancelled)).encode()).hexdigest()
