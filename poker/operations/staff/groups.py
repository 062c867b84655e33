"""Groups, and who is in them."""

from collections.abc import Sequence

from poker.live.site import Site
from poker.operations.writing import write_as_staff
from poker.services.groups import changing
from poker.services.groups.changing import MOST_AT_ONCE, Added
from poker.services.staff.roles import Duty
from poker.text.refusal import Refusal


def create(site: Site, by: int | None, name: str) -> int:
    return write_as_staff(
        site, by, Duty.MEMBERS, lambda db, now: changing.create(db, by, name, now)
    )


def rename(site: Site, by: int | None, id: int, name: str) -> None:
    write_as_staff(site, by, Duty.MEMBERS, lambda db, now: changing.rename(db, by, id, name, now))


def delete(site: Site, by: int | None, id: int) -> None:
    write_as_staff(site, by, Duty.MEMBERS, lambda db, now: changing.delete(db, by, id, now))


def add(site: Site, by: int | None, id: int, user_id: int) -> None:
    write_as_staff(site, by, Duty.MEMBERS, lambda db, now: changing.add(db, by, id, user_id, now))


def add_named(site: Site, by: int | None, id: int, names: Sequence[str]) -> Added:
    if len(names) > MOST_AT_ONCE:
        raise Refusal("too_many_names", most=MOST_AT_ONCE)
    return write_as_staff(
        site, by, Duty.MEMBERS, lambda db, now: changing.add_named(db, by, id, names, now)
    )


def remove(site: Site, by: int | None, id: int, user_id: int) -> None:
    """They are stood up after the hand, and refunded from what has yet to start."""
    write_as_staff(
        site, by, Duty.MEMBERS, lambda db, now: changing.remove(db, by, id, user_id, now)
    )
