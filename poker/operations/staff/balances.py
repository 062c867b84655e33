"""Settling deposits and withdrawals, and correcting a balance."""

from poker.live.site import Site
from poker.operations.writing import write_as_staff
from poker.services.money import staff_cashier
from poker.services.money.cash_requests import CashRequest
from poker.services.staff.roles import Duty


def confirm(site: Site, by: int, request_id: int, reference: str) -> CashRequest:
    return write_as_staff(
        site,
        by,
        Duty.MONEY,
        lambda db, now: staff_cashier.confirm(db, request_id, reference, by, now),
    )


def reject(site: Site, by: int, request_id: int, reason: str) -> CashRequest:
    return write_as_staff(
        site, by, Duty.MONEY, lambda db, now: staff_cashier.reject(db, request_id, reason, by, now)
    )


def start_paying(site: Site, by: int, request_id: int) -> CashRequest:
    return write_as_staff(
        site, by, Duty.MONEY, lambda db, now: staff_cashier.start_paying(db, request_id, by, now)
    )


def stop_paying(site: Site, by: int, request_id: int) -> CashRequest:
    return write_as_staff(
        site, by, Duty.MONEY, lambda db, now: staff_cashier.stop_paying(db, request_id, by, now)
    )


def adjust(site: Site, adjustment: staff_cashier.Adjustment) -> None:
    write_as_staff(
        site,
        adjustment.staff_id,
        Duty.MONEY,
        lambda db, now: staff_cashier.adjust(db, adjustment, now),
    )
