"""Making accounts for a club's members."""

from poker.live.site import Site
from poker.operations.writing import write_as_staff
from poker.services.members import welcome
from poker.services.staff.roles import Duty


def add_member(site: Site, by: int | None, name: str, address: str = "") -> welcome.NewMember:
    return write_as_staff(
        site, by, Duty.MEMBERS, lambda db, now: welcome.add_member(db, by, name, address, now)
    )


def renew_welcome_link(site: Site, by: int | None, user_id: int, token: str = "") -> str:
    """Returns its token. A second time with the same `token` does nothing."""
    return write_as_staff(
        site, by, Duty.MEMBERS, lambda db, now: welcome.renew_link(db, by, user_id, now, token)
    )
