"""Announcing a cash night, changing it and calling it off."""

from datetime import date

from poker.live.site import Site
from poker.operations.writing import write_as_staff
from poker.services.cash_nights import announcing
from poker.services.cash_nights.nights import Night, Plan
from poker.services.staff.roles import Duty


def announce(site: Site, by: int, plan: Plan) -> int:
    return write_as_staff(
        site, by, Duty.TABLES, lambda db, now: announcing.announce(db, by, plan, now)
    )


def edit(site: Site, by: int, seen: Night, plan: Plan) -> None:
    write_as_staff(site, by, Duty.TABLES, lambda db, now: announcing.edit(db, by, seen, plan, now))


def skip(site: Site, by: int, id: int, day: date) -> None:
    write_as_staff(site, by, Duty.TABLES, lambda db, now: announcing.skip(db, by, id, day, now))


def put_back(site: Site, by: int, id: int, day: date) -> None:
    write_as_staff(site, by, Duty.TABLES, lambda db, now: announcing.put_back(db, by, id, day, now))


def cancel(site: Site, by: int, id: int) -> None:
    write_as_staff(site, by, Duty.TABLES, lambda db, now: announcing.cancel(db, by, id, now))
