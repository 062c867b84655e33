"""The operator's choice of play or real money. Until it is made, players get play money."""

from datetime import datetime

from sqlalchemy import Connection, insert, literal, select

from poker.services.clock import Instant
from poker.services.hands import voids
from poker.services.messages import inbox
from poker.services.money import ledger
from poker.services.money.ledger import CASHIER, SITE_BOOK, Account, Holder
from poker.services.staff import site_settings, staff_log
from poker.services.staff.staff_log import COMMAND_LINE
from poker.services.tables import stored_tables
from poker.services.tournaments import calling_off
from poker.store.models import AccountRow, HandRow, TableRow, VoidRow
from poker.store.models.tournaments import EntryRow, TournamentRow
from poker.store.stored_text import StoredText
from poker.table.reasons import Reason
from poker.table.settings import Kind
from poker.text.message import Message
from poker.text.refusal import Refusal
from poker.tournament.commands import Cancel, Unregister
from poker.tournament.state import Stage

_BECAUSE = Reason.REAL_MONEY.because


def choose(connection: Connection, money: str, now: Instant) -> None:
    """For a change to real money, the house's tables and tournaments must not be running."""
    before = site_settings.load(connection).money
    if money != before and site_settings.money_is_fixed(connection):
        raise Refusal("money_chosen_already", money=Message(f"kind_of_money.{before}"))
    if money != before and site_settings.has_accounts(connection):
        _end_house_play(connection, now)
        _set_hands_aside(connection, now.date)
        _take_play_money_back(connection, now.date)
        site_settings.store(connection, "play_money_until", now.date.isoformat())
        staff_log.record(connection, COMMAND_LINE, Message("log_took_play_money"), now.date)
    site_settings.store(connection, "money", money)


def _end_house_play(connection: Connection, now: Instant) -> None:
    """Home games have books of their own, and go on."""
    for settings in stored_tables.all_settings(connection, TableRow.kind == Kind.HOUSE):
        in_play = select(HandRow.number).filter_by(table_id=settings.id, ended_at=None)
        if number := connection.scalar(in_play):
            voids.void_in_play(connection, number, _BECAUSE, COMMAND_LINE, now.date)
        voids.cash_everyone_out(connection, settings, Reason.REAL_MONEY, now.date)
    of_house = select(TournamentRow.id, TournamentRow.stage).filter_by(game_id=None, ended_at=None)
    for id, stage in connection.execute(of_house).all():
        if stage == Stage.REGISTERING:
            _refund_everyone(connection, id, now)
        else:
            calling_off.cancel(connection, id, Cancel(_BECAUSE), now)


def _refund_everyone(connection: Connection, id: int, now: Instant) -> None:
    """Rather than cancelling it, after which the house's sit-and-go would never open again."""
    entered = select(EntryRow.user_id).filter_by(tournament_id=id, ended_at=None)
    for user_id in connection.scalars(entered).all():
        calling_off.carry_out(connection, id, Unregister(user_id, _BECAUSE), now)


def _set_hands_aside(connection: Connection, at: datetime) -> None:
    """As void: so they are in no result, and voiding one later cannot move real money."""
    played = (
        select(
            HandRow.number,
            literal(_BECAUSE, StoredText),
            literal(0),
            literal(at, VoidRow.voided_at.type),
        )
        .join(TableRow, TableRow.id == HandRow.table_id)
        .where(TableRow.kind == Kind.HOUSE, HandRow.number.not_in(select(VoidRow.hand_number)))
    )
    columns = ["hand_number", "reason", "shortfall", "voided_at"]
    connection.execute(insert(VoidRow).from_select(columns, played))


def _take_play_money_back(connection: Connection, at: datetime) -> None:
    """From every account that has any, so that the site's book is empty."""
    holding = select(AccountRow).filter_by(book=SITE_BOOK).where(AccountRow.balance != 0)
    for row in connection.execute(holding.where(AccountRow.kind != Holder.CASHIER)).all():
        account, kind = Account(Holder(row.kind), row.owner), ledger.Kind.PLAY_MONEY_RETURNED
        if account.kind not in (Holder.PLAYER, Holder.HOUSE):
            raise Refusal("play_money_astray")
        key = f"play-money-returned:{account.kind}:{account.owner}"
        ends = (account, CASHIER) if row.balance > 0 else (CASHIER, account)  # the house can owe
        ledger.make(connection, ledger.Transfer(key, kind, *ends, abs(row.balance)), at)
        if account.kind is Holder.PLAYER:
            news = Message("play_money_taken_back")
            inbox.tell(connection, int(account.owner), news, at)
