"""Letting applicants in, or not."""

from poker.live.site import Site
from poker.operations.writing import write_as_staff
from poker.services.applications import deciding
from poker.services.staff.roles import Duty


def approve(site: Site, by: int | None, id: int) -> int:
    """Returns the new player's id."""
    return write_as_staff(site, by, Duty.MEMBERS, lambda db, now: deciding.approve(db, by, id, now))


def decline(site: Site, by: int | None, id: int) -> None:
    write_as_staff(site, by, Duty.MEMBERS, lambda db, now: deciding.decline(db, by, id, now))
