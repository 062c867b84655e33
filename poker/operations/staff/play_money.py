"""The starting balance and refills, bonuses, and new seasons."""

from datetime import datetime
from typing import Any

from sqlalchemy import Connection

from poker.live.runners.standstill import house_at_rest
from poker.live.site import Site
from poker.operations.writing import check_staff, write_as_staff
from poker.services.play_money import allowance, bonuses, new_season
from poker.services.staff.roles import Duty


def change_allowance(site: Site, by: int | None, **changes: Any) -> None:
    write_as_staff(
        site, by, Duty.SETTINGS, lambda db, now: allowance.change(db, by, now, **changes)
    )


def pay_bonus(site: Site, by: int | None, bonus: bonuses.Bonus) -> bonuses.Plan:
    return write_as_staff(site, by, Duty.MONEY, lambda db, now: bonuses.pay(db, bonus, by, now))


def begin_season(site: Site, by: int | None, agreed: new_season.Terms) -> None:
    def job(db: Connection, now: datetime) -> None:
        new_season.begin(db, agreed, by, site.clock.instant())

    # Beforehand too, so that a refusal stops no table.
    check_staff(site, by, Duty.SETTINGS)
    with site.database.read() as connection:
        new_season.check(connection, agreed)
    with house_at_rest(site):
        write_as_staff(site, by, Duty.SETTINGS, job)
