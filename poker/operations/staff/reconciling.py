"""Deciding on the money that a restore has listed."""

from poker.live.site import Site
from poker.operations.writing import write_as_staff
from poker.services.restore import reapplying
from poker.services.staff.roles import Duty


def apply(site: Site, by: int, movement_id: int) -> bool:
    """False if it was applied already."""
    return write_as_staff(
        site, by, Duty.SETTINGS, lambda db, now: reapplying.apply(db, movement_id, by, now)
    )


def apply_all(site: Site, by: int) -> int:
    """Each in a transaction of its own, so that the site stays awake. Returns how many."""
    with site.database.read() as connection:
        ids = reapplying.in_order(connection)
    return sum(apply(site, by, id) for id in ids)


def leave_out(site: Site, by: int, movement_id: int) -> None:
    write_as_staff(
        site, by, Duty.SETTINGS, lambda db, now: reapplying.leave_out(db, movement_id, by, now)
    )
