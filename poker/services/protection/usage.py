"""How much of a money limit is used, and when some of it frees up."""

from datetime import datetime, timedelta
from typing import Any, NamedTuple

from sqlalchemy import CompoundSelect, Connection, Select, select

from poker.rules.money import Cents
from poker.rules.units import Unit
from poker.services.home_games.nights import UNIT_OF_SITTING
from poker.services.money import ledger
from poker.services.protection.limits import Kind
from poker.services.staff import site_settings
from poker.store.models import AccountRow, CashRequestRow, SittingRow, TransferRow
from poker.store.models.tournaments import PAID, WON, EntryRow, TournamentRow

DAY = timedelta(hours=24)
WINDOWS = {
    Kind.WAGER: DAY,
    Kind.LOSS: DAY,
    Kind.DEPOSIT_DAY: DAY,
    Kind.DEPOSIT_WEEK: 7 * DAY,
    Kind.DEPOSIT_MONTH: 30 * DAY,
}
# What a void hand won is paid back, and what it lost comes back.
SITTING_COST = SittingRow.brought - SittingRow.taken + SittingRow.voided
UNIT_OF_ENTRY = (
    select(TournamentRow.currency)
    .where(TournamentRow.id == EntryRow.tournament_id)
    .correlate(EntryRow)
    .scalar_subquery()
)


class Usage(NamedTuple):
    used: Cents
    at_table: Cents = 0  # of a loss limit: in a sitting or a tournament that is not over
    frees: Cents = 0  # the next time that any does
    frees_at: datetime | None = None


def worth(amount: int, unit: Unit | None) -> Cents:
    """A home game's chips count at their rate. No currency is converted into another."""
    return unit.worth(amount) if unit else amount


def usage(connection: Connection, user_id: int, kind: Kind, now: datetime) -> Usage:
    since, at_table = max(now - WINDOWS[kind], site_settings.money_counts_from(connection)), 0
    query: Select[Any, int, Any] | CompoundSelect[Any, int, Any]
    entered = select(EntryRow).filter_by(user_id=user_id, is_refunded=False).with_only_columns
    if kind is Kind.WAGER:
        pockets = select(AccountRow.id).where(
            AccountRow.owner == str(user_id),
            AccountRow.kind.in_((ledger.Holder.PLAYER, ledger.Holder.CASHIER)),
        )
        query = select(TransferRow.created_at, TransferRow.amount, TransferRow.currency).where(
            TransferRow.source_id.in_(pockets),
            TransferRow.created_at > since,
            TransferRow.kind.in_((ledger.Kind.BUY_IN, ledger.Kind.REBUY, ledger.Kind.ADD_ON)),
        )
        query = query.union_all(
            entered(EntryRow.entered_at, EntryRow.cost, UNIT_OF_ENTRY).where(
                EntryRow.entered_at > since
            )
        )
    elif kind is Kind.LOSS:
        in_play = (
            select(SITTING_COST, UNIT_OF_SITTING)
            .where(SittingRow.user_id == user_id, SittingRow.ended_at.is_(None))
            .union_all(entered(PAID, UNIT_OF_ENTRY).where(EntryRow.ended_at.is_(None)))
        )
        at_table = sum(max(0, worth(cost, unit)) for cost, unit in connection.execute(in_play))
        query = select(SittingRow.ended_at, SITTING_COST, UNIT_OF_SITTING).where(
            SittingRow.user_id == user_id, SittingRow.ended_at > since
        )
        query = query.union_all(
            entered(EntryRow.ended_at, PAID - WON, UNIT_OF_ENTRY).where(EntryRow.ended_at > since)
        )
    else:
        query = select(
            CashRequestRow.asked_at, CashRequestRow.amount, CashRequestRow.currency
        ).where(
            CashRequestRow.user_id == user_id,
            CashRequestRow.asked_at > since,
            CashRequestRow.kind.in_(("deposit", "refill")),
            CashRequestRow.state.in_(("pending", "confirmed")),
        )
    entries = sorted((at, worth(size, unit)) for at, size, unit in connection.execute(query) if at)

    # Wins offset the losses of other finished sittings, but never the chips now at a table.
    left = sum(amount for _, amount in entries)
    used = max(0, left)
    for at, amount in entries:
        if max(0, left := left - amount) < used:
            return Usage(at_table + used, at_table, used - max(0, left), at + WINDOWS[kind])
    return Usage(at_table + used, at_table)
