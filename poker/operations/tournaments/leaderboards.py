"""Leaving the leaderboards, and staff's say in what they count."""

from poker.live.site import Site
from poker.operations.writing import write, write_as_staff
from poker.services.leaderboards import months, named_series, opt_outs
from poker.services.leaderboards.named_series import Named, Plan
from poker.services.staff.roles import Duty


def leave(site: Site, user_id: int) -> None:
    write(site, lambda db, now: opt_outs.leave(db, user_id, now))


def rejoin(site: Site, user_id: int) -> None:
    write(site, lambda db, now: opt_outs.rejoin(db, user_id))


def set_month_rules(site: Site, by: int, rules: months.Rules) -> None:
    write_as_staff(site, by, Duty.TOURNAMENTS, lambda db, now: months.set_rules(db, by, rules, now))


def create_series(site: Site, by: int, plan: Plan) -> int:
    return write_as_staff(
        site, by, Duty.TOURNAMENTS, lambda db, now: named_series.create(db, by, plan, now)
    )


def edit_series(site: Site, by: int, seen: Named, plan: Plan) -> None:
    write_as_staff(
        site, by, Duty.TOURNAMENTS, lambda db, now: named_series.edit(db, by, seen, plan, now)
    )


def delete_series(site: Site, by: int, id: int) -> None:
    write_as_staff(site, by, Duty.TOURNAMENTS, lambda db, now: named_series.remove(db, by, id, now))
