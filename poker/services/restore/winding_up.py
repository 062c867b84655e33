"""Ending all that was going on in a copy, since time has moved on."""

from datetime import datetime
from typing import NamedTuple

from sqlalchemy import Connection, delete, select, update

from poker.services.clock import Instant
from poker.services.hands import voids
from poker.services.staff.staff_log import COMMAND_LINE
from poker.services.tables import seeds, stored_tables
from poker.services.tournaments import calling_off
from poker.store.models import HandRow, SignInRow
from poker.store.models.accounts import LinkRow
from poker.store.models.games import ClaimRow, GameRow
from poker.store.models.tournaments import EntryRow
from poker.table.reasons import Reason
from poker.tournament.commands import Cancel, Unregister

_BECAUSE = Reason.SITE_RESTORED.because


class Ended(NamedTuple):
    hands: list[int]
    tournaments: dict[int, str]  # their names, by id


def end_play(connection: Connection, now: datetime) -> Ended:
    voided = list(connection.scalars(select(HandRow.number).filter_by(ended_at=None)))
    for number in voided:
        voids.void_in_play(connection, number, _BECAUSE, COMMAND_LINE, now)
    cancelled = calling_off.cancel_all_under_way(connection, Cancel(_BECAUSE), Instant(now, 0))
    for settings in stored_tables.all_settings(connection):
        seeds.replace_both(connection, settings, now)
        voids.cash_everyone_out(connection, settings, Reason.SITE_RESTORED, now)
    return Ended(voided, cancelled)


def refund_entries(connection: Connection, keep: set[str], now: datetime) -> None:
    """All but those whose keys are given. The others have since been played or withdrawn."""
    for entry in connection.execute(select(EntryRow).filter_by(ended_at=None)).all():
        if entry.key not in keep:
            command = Unregister(entry.user_id, _BECAUSE)
            calling_off.carry_out(connection, entry.tournament_id, command, Instant(now, 0))


def sign_everyone_out(connection: Connection) -> None:
    for rows in (SignInRow, LinkRow, ClaimRow):
        connection.execute(delete(rows))
    connection.execute(update(GameRow).values(requests=[], moves=[], draw=None))
