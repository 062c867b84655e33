"""The same amount of play money for everyone who is free to play, all or none."""

from datetime import datetime
from typing import NamedTuple

from sqlalchemy import Connection, literal, select

from poker.rules.money import Cents
from poker.services import notes
from poker.services.messages import inbox
from poker.services.money import ledger
from poker.services.play_money import allowance, everyone
from poker.services.staff import site_settings, staff_log
from poker.store.models import TransferRow
from poker.text.message import Message
from poker.text.refusal import Refusal


class Bonus(NamedTuple):
    amount: Cents
    line: str  # which players read
    key: str  # the same for a repeat of the same form


class Plan(NamedTuple):
    line: str
    players: int
    left_out: int  # of those with an open account
    total: Cents


class AlreadyPaid(Refusal):
    pass


def plan(connection: Connection, bonus: Bonus, now: datetime) -> Plan:
    allowance.check_is_play_money(connection)
    unit = site_settings.currency(connection)
    if paid := _paid_with(connection, bonus.key):
        raise AlreadyPaid("bonus_paid_already", amount=unit.amount(paid))
    allowance.check_amount(bonus.amount, unit)
    line = notes.tidy(bonus.line, if_empty=Message("bonus_needs_line"))
    players = everyone.count(connection, everyone.free_to_play(now))
    left_out = everyone.count(connection, everyone.with_an_account()) - players
    return Plan(line, players, left_out, players * bonus.amount)


def pay(connection: Connection, bonus: Bonus, staff_id: int | None, now: datetime) -> Plan:
    planned, who = plan(connection, bonus, now), everyone.free_to_play(now)
    money = site_settings.currency(connection).amount
    amount, total = money(bonus.amount), money(planned.total)
    batch = ledger.Batch(f"bonus:{bonus.key}", ledger.Kind.BONUS, planned.line)
    inbox.tell_many(connection, who, Message("bonus_came", amount=amount, line=planned.line), now)
    ledger.change_many(connection, batch, who, literal(bonus.amount), now)
    action = Message("log_paid_bonus", amount=amount, count=planned.players)
    detail = Message("bonus_total_and_line", total=total, line=planned.line)
    staff_log.record(connection, staff_id, action, now, detail=detail)
    return planned


def _paid_with(connection: Connection, key: str) -> Cents | None:
    """As a range, which SQLite finds by the index. A semicolon sorts just after a colon."""
    is_of_it = TransferRow.key.between(f"bonus:{key}:", f"bonus:{key};")
    return connection.scalar(select(TransferRow.amount).where(is_of_it).limit(1))
