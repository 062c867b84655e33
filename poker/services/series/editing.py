"""An edit of a tournament that has yet to start: who may make it, and how far it reaches."""

from datetime import datetime
from typing import NamedTuple

from sqlalchemy import Connection

from poker.services.protection import admission
from poker.services.recurrence import Recurrence
from poker.services.series import changing, game_nights, reading, sit_and_gos
from poker.services.series.reading import Opened
from poker.services.staff import staff_log
from poker.services.staff.roles import Duty, check_duty
from poker.services.tournaments import opening
from poker.text.message import Message
from poker.text.refusal import Refusal
from poker.tournament.state import Tournament
from poker.tournament.structure import Structure


class Wanted(NamedTuple):
    structure: Structure
    starts_at: float | None  # in Unix time
    is_for_later: bool = False  # too, of a series or a repeating sit-and-go
    when: Recurrence | None = None  # of the series, from this one on
    repeats: bool = False  # of a sit-and-go


class Follower(NamedTuple):
    """A later date that is open already, as after an earlier one was put back."""

    opened: Opened
    starts_at: datetime | None  # None if the series no longer has its date


def check(
    connection: Connection, tournament: Tournament, wanted: Wanted, by: int, now: datetime
) -> int | None:
    """Returns their id if they act as staff, and None for a host."""
    if tournament.game_id is None:
        check_duty(connection, by, Duty.TOURNAMENTS, now)
        usual = sit_and_gos.usual(connection, tournament.id)
        changing.check_may_fund(connection, by, (tournament.structure, wanted.structure, usual))
    elif game_nights.may_run(connection, tournament, by):
        admission.check_not_stopped(connection, by, now)
    else:
        raise Refusal("host_only")
    moved_to = None
    if wanted.starts_at is not None and wanted.starts_at != tournament.starts_at:
        moved_to = datetime.fromtimestamp(wanted.starts_at, now.tzinfo)
    opening.check_terms(wanted.structure, moved_to, tournament.game_id, now)
    if wanted.when and (series := reading.of_tournament(connection, tournament.id)):
        day = wanted.when.first_day
        changing.check_day_is_free(connection, series.id, tournament.id, day, now)
    return None if tournament.game_id else by


def followers(connection: Connection, id: int, wanted: Wanted, now: datetime) -> list[Follower]:
    """Not one that this has been put off until after, whose new time could have passed."""
    series = reading.of_tournament(connection, id)
    waiting = {x.id: x for x in reading.waiting(connection, series.id, now)} if series else {}
    if not ((own := waiting.get(id)) and (when := wanted.when)):
        return []
    return [
        Follower(each, when.start_on(each.day) if when.falls_on(each.day) else None)
        for each in waiting.values()
        if each.day > own.day and each.starts_at > own.starts_at
    ]


def hand_on(
    connection: Connection, id: int, wanted: Wanted, staff_id: int | None, now: datetime
) -> None:
    """To those that have yet to open, once the tournament itself is edited."""
    if wanted.when and (series := reading.of_tournament(connection, id)):
        changing.revise(connection, series, id, wanted.structure, wanted.when, staff_id, now)
    opening.go_on_after(connection, id, now)  # it may have been moved past the next


def settle_next_sit_and_go(
    connection: Connection, was: Tournament, wanted: Wanted, staff_id: int, now: datetime
) -> None:
    """Before the edit itself, which can fill this one, and so start it and open the next."""
    if wanted.is_for_later:
        sit_and_gos.take_usual(connection, was.id)
    elif wanted.repeats:
        sit_and_gos.keep_usual(connection, was.id, was.structure)
    if sit_and_gos.set_repeats(connection, was.id, wanted.repeats):
        action = Message("log_repeats" if wanted.repeats else "log_repeats_no_more", number=was.id)
        when = changing.start_in_words(None, wanted.repeats)
        detail = changing.terms(connection, wanted.structure, when)
        staff_log.record(connection, staff_id, action, now, detail=detail)
