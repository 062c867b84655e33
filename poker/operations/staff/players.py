"""What staff can do to a player's account."""

from datetime import datetime, timedelta

from sqlalchemy import Connection

from poker.live.site import Site
from poker.operations.writing import write_as_staff
from poker.services.accounts import closing, invitations, recovery
from poker.services.protection import restrictions
from poker.services.staff import sanctions
from poker.services.staff.roles import Duty, Role
from poker.services.staff.sanctions import Order


def restrict(site: Site, order: Order, kind: restrictions.Kind, length: timedelta | None) -> None:
    """Suspend, exclude or mute them, or block their withdrawals."""
    write_as_staff(
        site,
        order.staff_id,
        Duty.CONDUCT,
        lambda db, now: sanctions.impose(db, order, kind, length),
    )


def lift(site: Site, order: Order, kind: restrictions.Kind) -> None:
    write_as_staff(
        site, order.staff_id, Duty.CONDUCT, lambda db, now: sanctions.lift(db, order, kind)
    )


def sign_out(site: Site, order: Order) -> None:
    write_as_staff(
        site, order.staff_id, Duty.CONDUCT, lambda db, now: sanctions.sign_out(db, order)
    )


def remove_picture(site: Site, order: Order, key: str) -> None:
    write_as_staff(
        site, order.staff_id, Duty.CONDUCT, lambda db, now: sanctions.remove_picture(db, order, key)
    )


def give_role(site: Site, order: Order, role: Role) -> None:
    write_as_staff(
        site, order.staff_id, Duty.SETTINGS, lambda db, now: sanctions.give_role(db, order, role)
    )


def set_role(site: Site, by: int | None, user_id: int, role: Role) -> bool:
    """With no reason asked, and even the last operator's. Returns whether it changed."""
    return write_as_staff(
        site, by, Duty.SETTINGS, lambda db, now: recovery.set_role(db, by, user_id, role, now)
    )


def issue_reset_link(site: Site, by: int | None, user_id: int, token: str = "") -> str:
    """Returns its token. A second time with the same `token` does nothing."""
    return write_as_staff(
        site, by, Duty.MEMBERS, lambda db, now: recovery.issue_reset(db, by, user_id, now, token)
    )


def clear_second_factor(site: Site, by: int | None, user_id: int) -> bool:
    """Whether they had one."""
    return write_as_staff(
        site, by, Duty.MEMBERS, lambda db, now: recovery.clear_second_factor(db, by, user_id, now)
    )


def close_account(site: Site, by: int, user_id: int, reason: str, erases: bool) -> None:
    def job(db: Connection, now: datetime) -> None:
        closing.close_as_penalty(db, by, user_id, reason, now)
        if erases:
            closing.erase(db, user_id, now)

    write_as_staff(site, by, Duty.MEMBERS, job)


def invite(site: Site, by: int, token: str, terms: invitations.Terms) -> None:
    write_as_staff(
        site, by, Duty.MEMBERS, lambda db, now: invitations.make(db, by, token, terms, now)
    )


def revoke_invitation(site: Site, by: int, invitation_id: int) -> bool:
    """Whether it was still open."""
    return write_as_staff(
        site, by, Duty.MEMBERS, lambda db, now: invitations.revoke(db, by, invitation_id, now)
    )
