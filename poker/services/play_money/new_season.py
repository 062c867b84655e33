"""Ending a season: all play money comes home, is noted, and becomes the starting balance."""

import secrets
from collections import Counter
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import Connection, Integer, cast, func, insert, literal, select

from poker.rules.money import Cents
from poker.services.clock import Instant
from poker.services.hands import voids
from poker.services.messages import inbox
from poker.services.money import debts, ledger
from poker.services.money.ledger import CASHIER, Kind, Transfer
from poker.services.play_money import allowance, everyone, seasons
from poker.services.restore import movements
from poker.services.staff import site_settings, staff_log
from poker.services.tables import stored_tables
from poker.services.tournaments import calling_off
from poker.store.models import AccountRow, HandRow, SeatRow, TableRow
from poker.store.models.club.play_money import ClosingBalanceRow, MoneySeasonRow
from poker.store.models.tournaments import EntryRow, TournamentRow
from poker.table.reasons import Reason
from poker.table.settings import Kind as TableKind
from poker.text.message import Message
from poker.text.refusal import Refusal
from poker.tournament.commands import Unregister
from poker.tournament.state import Stage

_BECAUSE = Reason.NEW_SEASON.because
_IS_THE_HOUSES = TableRow.kind == TableKind.HOUSE
_SEATS = select(SeatRow.table_id).join(TableRow).where(_IS_THE_HOUSES)
_HANDS_IN_PLAY = (
    select(HandRow.number)
    .where(HandRow.ended_at.is_(None))
    .where(HandRow.table_id.in_(select(TableRow.id).where(_IS_THE_HOUSES)))
)
# A free entry carries no money across, so it stands.
_PAID_ENTRIES = (
    select(EntryRow.tournament_id, EntryRow.user_id)
    .join(TournamentRow)
    .where(TournamentRow.game_id.is_(None), TournamentRow.ended_at.is_(None))
    .where(EntryRow.ended_at.is_(None), EntryRow.cost > 0)
)


class Terms(NamedTuple):
    """What was agreed to. With the number, a second tap begins no second season."""

    number: int  # of the new season
    starting_balance: Cents


class Cost(NamedTuple):
    players: int
    seats: int
    hands: int
    entries: int
    debts: Cents


class AlreadyBegun(Refusal):
    pass


def terms_now(connection: Connection) -> Terms:
    number = len(seasons.ended(connection)) + 2
    return Terms(number, site_settings.load(connection).starting_balance)


def cost(connection: Connection) -> Cost:
    seats, hands, entries = (
        connection.execute(select(func.count()).select_from(rows.subquery())).scalar_one()
        for rows in (_SEATS, _HANDS_IN_PLAY, _PAID_ENTRIES)
    )
    owed = sum(each.unpaid for each in debts.unpaid(connection))
    return Cost(everyone.count(connection, everyone.with_an_account()), seats, hands, entries, owed)


def check(connection: Connection, agreed: Terms) -> None:
    allowance.check_is_play_money(connection)
    if agreed.number < (terms := terms_now(connection)).number:
        raise AlreadyBegun("season_begun_already", number=terms.number - 1)
    if agreed != terms:
        raise Refusal("season_terms_changed")
    if movements.count_waiting(connection):
        raise Refusal("season_not_reconciled")
    is_under_way = TournamentRow.stage.in_((Stage.RUNNING, Stage.PAUSED))
    under_way = select(TournamentRow.name).filter_by(game_id=None).where(is_under_way)
    if (name := connection.scalar(under_way.limit(1))) is not None:
        raise Refusal("season_during_tournament", name=name)


def begin(connection: Connection, agreed: Terms, staff_id: int | None, now: Instant) -> None:
    """The house's tables and tournaments must be at rest. Home games have their own books."""
    check(connection, agreed)
    key, at, closing = secrets.token_hex(6), now.date, agreed.number - 1
    _bring_money_home(connection, staff_id, now)
    _note_standings(connection, key, at)
    _clear_debts(connection, key, at)

    batch = ledger.Batch(f"new-season:{key}", Kind.NEW_SEASON)
    change = agreed.starting_balance - AccountRow.balance
    ledger.change_many(connection, batch, everyone.with_an_account(), change, at)
    amount = site_settings.currency(connection).amount(agreed.starting_balance)
    news = Message("season_began", number=agreed.number, amount=amount)
    inbox.tell_many(connection, everyone.free_to_play(at), news, at, f"/seasons/{closing}")
    action = Message("log_began_season", number=agreed.number)
    detail = Message("every_balance_became", amount=amount)
    staff_log.record(connection, staff_id, action, at, detail=detail)


def _bring_money_home(connection: Connection, staff_id: int | None, now: Instant) -> None:
    for number in connection.scalars(_HANDS_IN_PLAY).all():
        voids.void_in_play(connection, number, _BECAUSE, staff_id, now.date)
    # Empty tables too, which remember the stacks that players must come back with.
    for table in stored_tables.all_settings(connection, _IS_THE_HOUSES):
        voids.cash_everyone_out(connection, table, Reason.NEW_SEASON, now.date)
    for tournament_id, user_id in connection.execute(_PAID_ENTRIES).all():
        calling_off.carry_out(connection, tournament_id, Unregister(user_id, _BECAUSE), now)
    if connection.execute(_PAID_ENTRIES).first():
        raise Refusal("play_money_astray")


def _note_standings(connection: Connection, key: str, at: datetime) -> None:
    season = {"key": key, "ended_at": at, "currency": site_settings.currency(connection)}
    season["last_hand"] = stored_tables.last_hand_number(connection)
    added = connection.execute(insert(MoneySeasonRow).returning(MoneySeasonRow.id), season)
    balances = select(
        literal(added.scalar_one()), cast(AccountRow.owner, Integer), AccountRow.balance
    ).where(ledger.are_balances_of(everyone.with_an_account()))
    columns = ["season_id", "user_id", "balance"]
    connection.execute(insert(ClosingBalanceRow).from_select(columns, balances))


def _clear_debts(connection: Connection, key: str, at: datetime) -> None:
    """The site pays them off, so that the ledger shows how each one ended."""
    short: Counter[int] = Counter()
    for each in debts.unpaid(connection):
        short[each.debtor_id] += each.unpaid
        if each.creditor_id:  # who passes it on, if they owe too
            short[each.creditor_id] -= each.unpaid
    for user_id, amount in (+short).items():
        own, own_key = ledger.player_account(user_id), f"new-season:{key}:debts:{user_id}"
        gift = Transfer(
            own_key, Kind.NEW_SEASON, CASHIER, own, amount, note=Message("to_pay_debts")
        )
        ledger.make(connection, gift, at)
