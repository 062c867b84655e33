"""Reading all that is wanted from the database that a restore replaces. It may be damaged."""

from collections.abc import Callable
from datetime import datetime
from typing import NamedTuple, TypeVar

from sqlalchemy import Connection

from poker.services import site_settings
from poker.services.restore import accounts, cashier_work, doors, log, play, restores, winding_up
from poker.services.restore.movements import Movement
from poker.services.restore.numbers import Numbers, numbers_in
from poker.services.site_settings import SiteSettings

T = TypeVar("T")


class Replaced(NamedTuple):
    is_a_backup: bool  # a later copy, read in place of the database, so not the last word
    numbers: Numbers
    settings: SiteSettings
    accounts: list[accounts.Account]
    doors: doors.Doors
    restores: list[restores.Restore]
    # None for each that could not be read, which must not cost the others.
    log: list[log.Deed] | None
    cashier_work: dict[str, Movement] | None
    play: play.Play | None


def read(connection: Connection, is_a_backup: bool, now: datetime) -> Replaced:
    """It writes too, so give it a copy to be thrown away."""

    def read_play(connection: Connection) -> play.Play:
        winding_up.end_play(connection, now)
        return play.read(connection)

    return Replaced(
        is_a_backup,
        numbers_in(connection),
        site_settings.load(connection),
        accounts.read(connection, now),
        doors.read(connection),
        list(restores.every(connection).values()),
        _if_readable(log.read, connection),
        _if_readable(cashier_work.known, connection),
        _if_readable(read_play, connection),
    )


def _if_readable(read: Callable[[Connection], T], connection: Connection) -> T | None:
    try:
        return read(connection)
    except Exception:  # damage can fail in any way
        return None
