"""The only code that moves money: append-only transfers of whole cents between accounts."""

from datetime import datetime
from enum import StrEnum
from typing import NamedTuple

from sqlalchemy import (
    ColumnElement,
    Connection,
    Select,
    String,
    Subquery,
    bindparam,
    case,
    cast,
    func,
    insert,
    literal,
    select,
    text,
    update,
)
from sqlalchemy.exc import NoResultFound

from poker.rules.money import Cents
from poker.rules.units import Unit
from poker.services import events
from poker.services.home_games import nights
from poker.services.messages import inbox
from poker.services.staff import site_settings
from poker.store.models import AccountRow, DebtRow, TransferRow
from poker.store.prepared import Prepared
from poker.table.settings import Settings
from poker.text.message import Message, Text

SITE_BOOK = "site"


class Holder(StrEnum):
    PLAYER = "player"
    TABLE = "table"
    HOUSE = "house"
    CASHIER = "cashier"
    POOL = "pool"  # a tournament's prizes
    HELD = "held"  # a player's withdrawals, until staff settle them


class Account(NamedTuple):
    kind: Holder
    owner: str = ""
    book: str = SITE_BOOK


HOUSE = Account(Holder.HOUSE)
CASHIER = Account(Holder.CASHIER)
# The house too, since a guarantee is paid whatever it has earned.
_MAY_OWE = (Holder.CASHIER, Holder.HOUSE)


def player_account(user_id: int) -> Account:
    return Account(Holder.PLAYER, str(user_id))


def held_account(user_id: int) -> Account:
    return Account(Holder.HELD, str(user_id))


def game_book(game_id: str) -> str:
    return f"game:{game_id}"


def table_account(table: Settings) -> Account:
    return Account(Holder.TABLE, table.id, book_of(table))


def book_of(table: Settings) -> str:
    return game_book(table.game_id) if table.game_id else SITE_BOOK


def currency_of(connection: Connection, book: str) -> Unit:
    """What the book counts now."""
    return nights.currency(connection, None if book == SITE_BOOK else book.removeprefix("game:"))


def pocket(user_id: int, book: str) -> Account:
    """Where a player's money comes from. In a home game each is their own cashier, and can owe."""
    return (
        player_account(user_id)
        if book == SITE_BOOK
        else Account(Holder.CASHIER, str(user_id), book)
    )


class Kind(StrEnum):
    STARTING_BALANCE = "starting_balance"
    BUY_IN = "buy_in"
    CASH_OUT = "cash_out"
    RAKE = "rake"
    REFILL = "refill"
    BONUS = "bonus"
    NEW_SEASON = "new_season"  # to or from a balance, to make it the starting balance
    DEPOSIT = "deposit"
    WITHDRAWAL = "withdrawal"  # from the balance, into holding
    WITHDRAWAL_PAID = "withdrawal_paid"
    WITHDRAWAL_RETURNED = "withdrawal_returned"
    ADJUSTMENT = "adjustment"
    VOID = "void"
    CORRECTION = "correction"  # of a stack, by a host
    MOVE = "move"  # of a stack, between a home game's tables
    STACK_TAKEN = "stack_taken"  # into the balance, for a debt
    ADVANCE = "advance"  # by which a debt to the site begins
    DEBT_REPAID = "debt_repaid"  # to the site
    VOID_REPAID = "void_repaid"  # to a player
    LOST_PLAY = "lost_play"  # its net result, after a restore
    ENTRY = "entry"  # a tournament's buy-in
    ENTRY_FEE = "entry_fee"
    ENTRY_REFUND = "entry_refund"
    FEE_REFUND = "fee_refund"
    REBUY = "rebuy"
    ADD_ON = "add_on"
    PRIZE = "prize"
    DEAL = "deal"  # a share of the prizes
    BOUNTY = "bounty"
    OWN_BOUNTY = "own_bounty"
    OVERLAY = "overlay"  # from the house, for a guarantee or as added money
    OVERLAY_RETURNED = "overlay_returned"
    ACCOUNT_CLOSED = "account_closed"  # play money, given back
    PLAY_MONEY_RETURNED = "play_money_returned"  # all of it, when the operator chooses real money

    @property
    def text(self) -> Message:
        return Message(f"transfer.{self}")


class Transfer(NamedTuple):
    key: str  # the same for a retry, and for nothing else
    kind: Kind
    source: Account
    target: Account
    amount: Cents
    hand: int | None = None
    note: Text | None = None


class Batch(NamedTuple):
    """What the transfers of `change_many` share. Each one's key ends in its player's id."""

    key: str
    kind: Kind
    note: Text | None = None


class Holding(NamedTuple):
    id: int
    balance: Cents


class Overdrawn(Exception):
    def __init__(self, account: Account, balance: Cents) -> None:
        super().__init__(f"the account of {account.kind} {account.owner} holds only {balance}")
        self.balance = balance


_HOLDING = Prepared(
    select(AccountRow.id, AccountRow.balance).filter_by(
        **{name: bindparam(name) for name in Account._fields}
    )
)
_ADD_TRANSFER = Prepared(insert(TransferRow))
_SET_BALANCE = Prepared(update(AccountRow).filter_by(id=bindparam("account")), "balance")
_OLDEST_DEBT = Prepared(
    select(DebtRow.id, DebtRow.creditor_id, DebtRow.hand_number, DebtRow.amount, DebtRow.unpaid)
    .where(DebtRow.debtor_id == bindparam("debtor"), text("unpaid > 0"))
    .order_by(DebtRow.id)
    .limit(1)
)


def open_account(connection: Connection, account: Account) -> None:
    connection.execute(insert(AccountRow), {**account._asdict(), "balance": 0})


def open_if_new(connection: Connection, account: Account) -> None:
    if id_of(connection, account) is None:
        open_account(connection, account)


def id_of(connection: Connection, account: Account) -> int | None:
    return connection.scalar(select(AccountRow.id).filter_by(**account._asdict()))


def holding(connection: Connection, account: Account) -> Holding:
    if not (found := _HOLDING.run(connection, **account._asdict()).fetchall()):
        raise NoResultFound(f"there is no account of {account.kind} {account.owner}")
    return Holding(*found[0])


def is_made(connection: Connection, key: str) -> bool:
    return connection.scalar(select(TransferRow.id).filter_by(key=key)) is not None


def make(connection: Connection, transfer: Transfer, at: datetime) -> None:
    """Move the money. The database refuses a key that was used before."""
    source, target = holding(connection, transfer.source), holding(connection, transfer.target)
    if source.balance < transfer.amount and transfer.source.kind not in _MAY_OWE:
        raise Overdrawn(transfer.source, source.balance)
    source_balance = source.balance - transfer.amount
    target_balance = target.balance + transfer.amount
    _ADD_TRANSFER.run(
        connection,
        id=None,
        key=transfer.key,
        kind=transfer.kind,
        source_id=source.id,
        target_id=target.id,
        amount=transfer.amount,
        source_balance=source_balance,
        target_balance=target_balance,
        hand_number=transfer.hand,
        note=transfer.note,
        created_at=at,
        currency=currency_of(connection, transfer.source.book),
    )
    _SET_BALANCE.run(connection, account=source.id, balance=source_balance)
    _SET_BALANCE.run(connection, account=target.id, balance=target_balance)
    for account in (transfer.source, transfer.target):
        if account.owner and account.kind in (Holder.PLAYER, Holder.CASHIER):
            events.add(connection, events.AccountChanged(int(account.owner)))
    if transfer.target.kind is Holder.PLAYER and transfer.kind is not Kind.ADVANCE:
        repay_debts(connection, transfer.target, at)


def open_many(connection: Connection, balances: Subquery, at: datetime) -> None:
    """Open new players' accounts and pay each from the cashier, with no Python for each.

    `balances` has a `place` for their order and an `owner`, and the `key`, `kind`, `amount` and
    `note` of a transfer. Being new, they have no debts to repay and no pages to tell.
    """
    new, cashier = balances.c, holding(connection, CASHIER)
    opened = select(literal(SITE_BOOK), literal(Holder.PLAYER.value), new.owner, new.amount)
    connection.execute(insert(AccountRow).from_select(["book", "kind", "owner", "balance"], opened))
    theirs = select(AccountRow.id).filter_by(book=SITE_BOOK, kind=Holder.PLAYER, owner=new.owner)
    columns = {
        "key": new.key,
        "kind": new.kind,
        "source_id": literal(cashier.id),
        "target_id": theirs.scalar_subquery(),
        "amount": new.amount,
        "source_balance": cashier.balance - func.sum(new.amount).over(order_by=new.place),
        "target_balance": new.amount,
        "note": new.note,
        "created_at": literal(at, TransferRow.created_at.type),
        "currency": literal(currency_of(connection, SITE_BOOK), TransferRow.currency.type),
    }
    paid = select(*columns.values()).where(new.amount != 0).order_by(new.place)
    connection.execute(insert(TransferRow).from_select(list(columns), paid))
    total = connection.scalar(select(func.sum(new.amount))) or 0
    _SET_BALANCE.run(connection, account=cashier.id, balance=cashier.balance - total)


def are_balances_of(user_ids: Select[int]) -> ColumnElement[bool]:
    """As a condition on accounts."""
    owners = select(cast(user_ids.subquery().c[0], String))
    is_a_players = (AccountRow.book == SITE_BOOK) & (AccountRow.kind == Holder.PLAYER)
    return is_a_players & AccountRow.owner.in_(owners)


def change_many(
    connection: Connection,
    batch: Batch,
    user_ids: Select[int],
    change: ColumnElement[int],
    at: datetime,
) -> None:
    """Move money between the cashier and these players, with no Python for each.

    `change` is to a balance, and may depend on the columns of its account.
    """
    own, cashier = AccountRow, holding(connection, CASHIER)
    theirs = are_balances_of(user_ids), change != 0
    own_after = own.balance + change
    cashier_after = cashier.balance - func.sum(change).over(order_by=own.owner)
    columns = {
        "key": f"{batch.key}:" + own.owner,
        "kind": literal(batch.kind.value),
        "source_id": case((change > 0, cashier.id), else_=own.id),
        "target_id": case((change > 0, own.id), else_=cashier.id),
        "amount": func.abs(change),
        "source_balance": case((change > 0, cashier_after), else_=own_after),
        "target_balance": case((change > 0, own_after), else_=cashier_after),
        "note": literal(batch.note, TransferRow.note.type),
        "created_at": literal(at, TransferRow.created_at.type),
        "currency": literal(currency_of(connection, SITE_BOOK), TransferRow.currency.type),
    }
    moves = select(*columns.values()).where(*theirs).order_by(own.owner)
    last = connection.scalar(select(func.max(TransferRow.id))) or 0
    connection.execute(insert(TransferRow).from_select(list(columns), moves))
    connection.execute(update(own).where(*theirs).values(balance=own_after))
    paid_out = case((TransferRow.source_id == cashier.id, 1), else_=-1) * TransferRow.amount
    total = connection.scalar(select(func.sum(paid_out)).where(TransferRow.id > last)) or 0
    _SET_BALANCE.run(connection, account=cashier.id, balance=cashier.balance - total)
    debtors = select(DebtRow.debtor_id).where(text("unpaid > 0")).distinct()
    for debtor_id in connection.scalars(debtors).all():
        repay_debts(connection, player_account(debtor_id), at)
    events.add(connection, events.ManyAccountsChanged())


def repay_debts(connection: Connection, debtor: Account, at: datetime) -> None:
    """Every payment to a balance ends in this, so that none can get round a debt."""
    while oldest := _OLDEST_DEBT.run(connection, debtor=int(debtor.owner)).fetchall():
        [(id, creditor_id, hand, whole, unpaid)] = oldest
        if not (amount := min(unpaid, holding(connection, debtor).balance)):
            return
        connection.execute(update(DebtRow).filter_by(id=id).values(unpaid=unpaid - amount))
        kind = Kind.VOID_REPAID if creditor_id else Kind.DEBT_REPAID
        creditor = player_account(creditor_id) if creditor_id else CASHIER
        make(connection, Transfer(f"debt:{id}:{unpaid}", kind, debtor, creditor, amount, hand), at)
        if amount == unpaid:
            _tell_of_repayment(connection, int(debtor.owner), creditor_id, whole, hand, at)


def _tell_of_repayment(
    connection: Connection,
    debtor_id: int,
    creditor_id: int | None,
    amount: Cents,
    hand: int | None,
    at: datetime,
) -> None:
    owed = site_settings.currency(connection).amount(amount)
    inbox.tell(connection, debtor_id, Message("debt_repaid", amount=owed), at)
    if creditor_id:
        news = Message("debt_repaid_to_you", amount=owed, number=hand)
        inbox.tell(connection, creditor_id, news, at)
