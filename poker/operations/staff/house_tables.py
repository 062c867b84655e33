"""Creating, changing and mending tables."""

from collections.abc import Callable
from dataclasses import replace
from datetime import datetime

from sqlalchemy import Connection

from poker.live.channels.table import Trouble
from poker.live.site import Site
from poker.operations.writing import check_staff, write_as_staff
from poker.services.groups.changing import log_choice
from poker.services.hands import voids
from poker.services.staff import staff_log
from poker.services.staff.roles import Duty
from poker.services.tables import stored_tables
from poker.table.commands import Reconfigure
from poker.table.settings import Settings, State
from poker.text.message import Message
from poker.text.refusal import Refusal


def add(site: Site, by: int | None, settings: Settings) -> None:
    def job(db: Connection, now: datetime) -> None:
        stored_tables.create_table(db, settings, now)
        staff_log.record(
            db, by, Message("log_created_table", table=settings.id), now, detail=settings.name
        )
        if settings.group_id:
            log_choice(db, by, settings.name, settings.group_id, now)

    write_as_staff(site, by, Duty.TABLES, job)


def change(site: Site, by: int, table_id: str, alter: Callable[[Settings], Settings]) -> None:
    """At once, or when the hand in play ends."""
    check_staff(site, by, Duty.TABLES)
    with site.cash_tables.changing:
        runner = site.tables[table_id]
        latest = runner.table.coming or runner.table.settings
        if (settings := alter(latest)) != latest:
            runner.ask(Reconfigure(settings, by))


def set_state(site: Site, by: int, table_id: str, state: State) -> None:
    """Open, pause or close it."""
    change(site, by, table_id, lambda old: replace(old, state=state))


def cash_out_halted(site: Site, by: int, table_id: str) -> None:
    """Void its hand, cash everyone out, and start the table again from the database."""
    with site.cash_tables.changing:
        halted = site.tables[table_id]
        if halted.trouble is not Trouble.HALTED:
            raise Refusal("table_is_running")
        if halted.table.is_in_tournament:
            raise Refusal("table_in_tournament")
        # A home game halts whole, and nobody can tell which of its tables is at fault.
        game = site.home_games.find(halted.table.settings.game_id)
        tables = list(game.tables.values()) if game else [halted.table]

        def job(db: Connection, now: datetime) -> None:
            for table in tables:
                voids.clear_halted(db, table.coming or table.settings, by, now)

        write_as_staff(site, by, Duty.TABLES, job)
