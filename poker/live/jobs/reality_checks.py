"""Reminding those who asked for it how long they have played, and how they stand."""

from typing import NamedTuple

from sqlalchemy import func, select

from poker.live.channels.online import Online, RealityView
from poker.services.clock import Clock
from poker.services.money import sittings
from poker.services.protection import limits
from poker.store.database import Database
from poker.store.models import LimitRow, SeatRow
from poker.store.models.tournaments import HAS_SEAT, EntryRow
from poker.table.settings import Seconds


class _Stint(NamedTuple):
    """A spell of play on the timers' clock, so that neither a sleep nor a new date adds to it."""

    began: Seconds
    checked_at: Seconds


class RealityChecks:
    def __init__(self, database: Database, clock: Clock, online: Online) -> None:
        self._database, self._clock, self._online = database, clock, online
        self._stints: dict[int, _Stint] = {}

    def make_due(self) -> None:
        now, stints = self._clock.instant(), {}
        # A tournament's chips are not money, so its entry counts as spent until there is a prize.
        in_tournament = select(EntryRow.user_id).where(HAS_SEAT)
        stack = func.coalesce(SeatRow.stack + SeatRow.top_up, 0)
        query = (
            select(LimitRow.user_id, LimitRow.value, stack)
            .outerjoin(SeatRow, SeatRow.user_id == LimitRow.user_id)
            .where(LimitRow.kind == limits.Kind.REALITY_CHECK)
            .where(SeatRow.user_id.is_not(None) | LimitRow.user_id.in_(in_tournament))
        )
        with self._database.read() as connection:
            for person_id, minutes, chips in connection.execute(query).all():
                interval, stint = 60 * minutes, self._stints.get(person_id)
                is_due = stint is None or now.seconds >= stint.checked_at + interval
                if is_due and (spell := sittings.spell(connection, person_id)):
                    began = stint.began if stint else now.seconds_at(spell.began)
                    played = round(now.seconds - began, 3)
                    stint = _Stint(began, began + played // interval * interval)
                    if played >= interval:
                        held = sittings.worth_of_stack(connection, person_id, chips)
                        view = RealityView(int(played // 60), held - spell.spent)
                        self._online.remind(person_id, view)
                if stint:
                    stints[person_id] = stint
        self._stints = stints
