"""What the site is for: friends' home games, or a club with tables of its own."""

from datetime import datetime

from sqlalchemy import Connection

from poker.live.channels.table import Trouble
from poker.live.site import Site
from poker.operations.staff import house_tables, whole_site
from poker.operations.writing import write_as_staff
from poker.services.staff import site_settings
from poker.services.staff.roles import Duty
from poker.services.tournaments import opening
from poker.table.settings import HOUSE_TABLES, Kind, Settings, State
from poker.text.message import Message
from poker.text.refusal import Refusal
from poker.tournament.commands import Cancel
from poker.tournament.presets import HOUSE_SIT_AND_GO
from poker.tournament.state import Stage, Tournament


def keep_for_friends(site: Site, by: int) -> None:
    """Seats at the house's tables are cashed out, and entries that wait are refunded.

    The purpose changes last, so that Settings still offers a change that was cut short.
    """
    if site.settings.is_real_money:
        raise Refusal("friends_need_play_money")
    for table in (tables := open_house_tables(site)):
        if site.tables[table.id].trouble is Trouble.HALTED:
            raise Refusal("cash_out_halted_first", name=table.name)
    show_checklist(site, by, is_shown=False)
    for table in tables:
        house_tables.set_state(site, by, table.id, State.CLOSED)
    for tournament in house_tournaments(site):
        if tournament.stage is Stage.REGISTERING:
            site.tournaments.cancel(tournament.id, Cancel(Message("now_for_friends"), by, False))
    sign_up = "closed" if site.settings.sign_up == "closed" else "invitation"
    turned_on = {
        name: True for name in ("home_games", "guests") if getattr(site.settings, name) is False
    }
    whole_site.change_settings(site, by, purpose="friends", sign_up=sign_up, **turned_on)


def open_as_club(site: Site, by: int) -> None:
    """A house that has no table or tournament gets back those that a new site has."""
    whole_site.change_settings(site, by, purpose="club")
    show_checklist(site, by, is_shown=True)
    if not open_house_tables(site):
        for table in HOUSE_TABLES:
            _reopen(site, by, table.id)

    def job(db: Connection, now: datetime) -> None:
        if not opening.count_open(db, None):
            opening.create(db, HOUSE_SIT_AND_GO, now, repeats=True)

    write_as_staff(site, by, Duty.SETTINGS, job)


def show_checklist(site: Site, by: int, *, is_shown: bool) -> None:
    def job(db: Connection, now: datetime) -> None:
        site_settings.change(db, shows_checklist=is_shown)

    write_as_staff(site, by, Duty.SETTINGS, job)


def open_house_tables(site: Site) -> list[Settings]:
    latest = (each.table.coming or each.table.settings for each in site.tables.values())
    return [x for x in latest if x.kind is Kind.HOUSE and x.state is not State.CLOSED]


def house_tournaments(site: Site) -> list[Tournament]:
    running = (each.tournament for each in site.tournaments.runners.values())
    return [each for each in running if not (each.game_id or each.is_over)]


def _reopen(site: Site, by: int, table_id: str) -> None:
    if table_id in site.tables and site.tables[table_id].trouble is not Trouble.HALTED:
        house_tables.set_state(site, by, table_id, State.OPEN)
