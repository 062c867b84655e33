"""The starting balance and the terms of refills, which `money/cashier.py` applies."""

from datetime import datetime
from typing import Any

from sqlalchemy import Connection

from poker.rules.money import Cents
from poker.rules.units import Unit
from poker.services.staff import site_settings, staff_log
from poker.services.staff.site_settings import SiteSettings
from poker.text.message import Message, sentences
from poker.text.refusal import Refusal

LARGEST = 1_000_000_00
PERIODS = (0, 1, 6, 24, 7 * 24, 30 * 24)  # in hours


def check_is_play_money(connection: Connection) -> None:
    if site_settings.load(connection).is_real_money:
        raise Refusal("not_play_money")


def check_amount(amount: Cents, unit: Unit, least: Cents = 1) -> None:
    if not least <= amount <= LARGEST:
        raise Refusal("play_money_range", least=unit.amount(least), most=unit.amount(LARGEST))


def change(connection: Connection, staff_id: int | None, now: datetime, **changes: Any) -> None:
    """Of `starting_balance`, `has_refills` and the `refill_` settings. No balance moves."""
    check_is_play_money(connection)
    changed = site_settings.change(connection, **changes)
    _check(settings := site_settings.load(connection))
    if amounts := changed.pop("starting_balance", None):
        old, new = map(settings.unit.amount, amounts)
        action, detail = Message("log_starting_balance"), Message("old_to_new", old=old, new=new)
        staff_log.record(connection, staff_id, action, now, detail=detail)
    if changed:
        terms = refill_terms(settings)
        staff_log.record(connection, staff_id, Message("log_refills"), now, detail=terms)


def refill_terms(settings: SiteSettings) -> Message:
    if not settings.has_refills:
        return Message("refills_are_off")
    below, to = map(settings.unit.amount, (settings.refill_below, settings.refill_to))
    return sentences(Message("refill_terms", below=below, to=to), _how_often(settings.refill_hours))


def _how_often(hours: int) -> Message | None:
    if hours > 24:
        return Message("refill_once_in_days", count=hours // 24)
    return Message("refill_once_in_hours", count=hours) if hours else None


def _check(settings: SiteSettings) -> None:
    check_amount(settings.starting_balance, settings.unit, least=0)
    check_amount(settings.refill_to, settings.unit)
    check_amount(settings.refill_below, settings.unit)
    if settings.refill_below > settings.refill_to:
        raise Refusal("refill_below_too_high")
    if settings.refill_hours not in PERIODS:
        raise Refusal("refill_period")
