"""Money between a balance and a table, and the record of each stay that it makes up."""

from collections import defaultdict
from datetime import datetime, timedelta
from typing import NamedTuple

from sqlalchemy import (
    ColumnElement,
    Connection,
    desc,
    func,
    insert,
    literal_column,
    select,
    update,
)

from poker.rules.money import Cents
from poker.services import events
from poker.services.hands import past_sittings
from poker.services.home_games import members, nights
from poker.services.messages import inbox
from poker.services.money import ledger
from poker.services.money.ledger import Account, Holder, Kind, Transfer
from poker.services.protection import admission
from poker.services.protection.usage import SITTING_COST, UNIT_OF_ENTRY, worth
from poker.services.staff import site_settings
from poker.store.models import DepartureRow, HandRow, ResultRow, SittingRow, TableRow, TransferRow
from poker.store.models.games import GameRow, NightRow
from poker.store.models.tournaments import PAID, WON, EntryRow, TournamentRow
from poker.table.facts import BoughtIn, CashedOut, Corrected, MovedIn, MovedOut, TopUpReturned
from poker.table.reasons import Reason
from poker.table.seat import Seat
from poker.table.settings import Settings
from poker.text.message import Message, sentences
from poker.text.refusal import Refusal

# Changing tables, or stepping away for less than this, does not start the count again.
SPELL_GAP = timedelta(minutes=30)


class Spell(NamedTuple):
    """Sittings and tournaments close together, up to the one that is open."""

    began: datetime
    spent: Cents  # brought less taken


def check_buy_in(
    connection: Connection, table: Settings, user_id: int, amount: Cents, request: str, at: datetime
) -> None:
    if is_paid(connection, user_id, request):
        raise Refusal("paid_form_repeated")
    at_house = is_the_houses(table)
    if table.game_id and not members.person_in(connection, table.game_id, user_id):
        raise Refusal("no_longer_in_game")
    admission.check_in_group(connection, user_id, table.group_id)
    admission.check_buy_in(connection, user_id, table.unit.worth(amount), at, at_house)
    if at_house and amount > (
        held := ledger.holding(connection, ledger.player_account(user_id)).balance
    ):
        raise Refusal("more_than_balance", balance=table.unit.amount(held))


def is_paid(connection: Connection, user_id: int, request: str) -> bool:
    return ledger.is_made(connection, _buy_in_key(user_id, request))


def is_the_houses(table: Settings) -> bool:
    return ledger.book_of(table) == ledger.SITE_BOOK


def buy_in(connection: Connection, table: Settings, fact: BoughtIn, at: datetime) -> None:
    user_id, sitting = fact.seat.person.id, fact.seat.sitting
    key, accounts = _buy_in_key(user_id, fact.request), _accounts(table, fact.seat)
    ledger.open_if_new(connection, accounts[0])
    ledger.make(connection, Transfer(key, Kind.BUY_IN, *accounts, fact.amount), at)

    more = (
        update(SittingRow).filter_by(key=sitting).values(brought=SittingRow.brought + fact.amount)
    )
    if not connection.execute(more).rowcount:
        row = {"key": sitting, "user_id": user_id, "table_id": table.id, "started_at": at}
        night = nights.latest(connection, table.game_id) if table.game_id else None
        row |= {"brought": fact.amount, "taken": 0, "night": night}
        row |= {"after_hand": _latest_hand(connection, table.id)}
        if past_sittings.just_left(connection, user_id, at, table.id):  # so this page showed it
            past_sittings.put_away(connection, user_id)
        connection.execute(insert(SittingRow), row)


def correct(connection: Connection, table: Settings, fact: Corrected, at: datetime) -> None:
    """As a buy-in or a cash-out of that player's, so that the ledger still sums to zero."""
    seat, amount = fact.seat, fact.amount
    key, (pocket, felt) = f"correction:{seat.sitting}:{seat.corrections}", _accounts(table, seat)
    ends, side = (
        ((pocket, felt), SittingRow.brought) if amount > 0 else ((felt, pocket), SittingRow.taken)
    )
    kind = Kind.STACK_TAKEN if is_the_houses(table) else Kind.CORRECTION
    ledger.make(connection, Transfer(key, kind, *ends, abs(amount)), at)
    connection.execute(
        update(SittingRow).filter_by(key=seat.sitting).values({side: side + abs(amount)})
    )


def move_out(connection: Connection, table: Settings, fact: MovedOut, at: datetime) -> None:
    """By way of their pocket, so that either table's part of a move can be stored first."""
    if (seat := fact.seat).stack:
        key, (pocket, felt) = f"move-out:{seat.sitting}:{seat.moves}", _accounts(table, seat)
        ledger.make(connection, Transfer(key, Kind.MOVE, felt, pocket, seat.stack), at)


def move_in(connection: Connection, table: Settings, fact: MovedIn, at: datetime) -> None:
    """The same sitting goes on, so a move is no buy-in, to the ledger or to a limit."""
    if (seat := fact.seat).stack:
        key = f"move-in:{seat.sitting}:{seat.moves}"
        ledger.make(connection, Transfer(key, Kind.MOVE, *_accounts(table, seat), seat.stack), at)
    was = connection.execute(select(SittingRow).filter_by(key=seat.sitting)).one()
    behind = insert(SittingRow).values(
        key=f"moved-{seat.moves}-{seat.sitting}",
        user_id=was.user_id,
        table_id=was.table_id,
        brought=0,
        taken=0,
        started_at=was.moved_at or was.started_at,
        ended_at=at,
        after_hand=was.after_hand,
        last_hand=_latest_hand(connection, was.table_id),
    )
    connection.execute(behind)
    here = {"table_id": table.id, "moved_at": at, "after_hand": _latest_hand(connection, table.id)}
    connection.execute(update(SittingRow).filter_by(key=seat.sitting), here)


def discount(connection: Connection, user_id: int, hand: int) -> None:
    """Take a voided hand out of the sitting that played it, for limits and reality checks."""
    result = connection.execute(
        select(ResultRow).filter_by(user_id=user_id, hand_number=hand)
    ).one()
    stays = select(SittingRow.key).filter_by(user_id=user_id, table_id=result.table_id)
    stays = stays.where(SittingRow.started_at <= result.dealt_at)
    latest = stays.order_by(SittingRow.started_at.desc()).limit(1).scalar_subquery()
    sitting = update(SittingRow).where(SittingRow.key == latest)
    connection.execute(sitting.values(voided=SittingRow.voided + result.change))


def are_in(game_id: str) -> ColumnElement[bool]:
    """A condition on sittings, which leaves out what a move left behind."""
    tables = select(TableRow.id).filter_by(game_id=game_id)
    return SittingRow.table_id.in_(tables) & SittingRow.night.is_not(None)


def corrections(connection: Connection, game_id: str, *numbers: int) -> dict[str, list[Cents]]:
    """Of a home game or those of its nights, by sitting. Below zero for what was taken away."""
    to_felt = TransferRow.target_id.in_(_felts_of(connection, game_id))
    # By their keys, which have an index, so that no other night's transfers are read.
    stem = "correction:" + SittingRow.key
    is_its_own = TransferRow.key.between(stem + ":", stem + ";")
    query = select(SittingRow.key, TransferRow.amount, to_felt).join(TransferRow, is_its_own)
    query = query.where(are_in(game_id), *([SittingRow.night.in_(numbers)] if numbers else []))
    found = defaultdict(list)
    for key, amount, is_added in connection.execute(query.order_by(TransferRow.id)):
        found[key].append(amount if is_added else -amount)
    return found


def first_buy_in(connection: Connection, game_id: str) -> Cents | None:
    """In a home game's latest night, as the host has corrected it."""
    tonight = select(NightRow.opened_at).filter_by(game_id=game_id, ended_at=None)
    query = select(TransferRow.amount).filter_by(kind=Kind.BUY_IN)
    query = query.where(TransferRow.target_id.in_(_felts_of(connection, game_id)))
    query = query.where(TransferRow.created_at >= tonight.scalar_subquery())
    if (amount := connection.scalar(query.order_by(TransferRow.id).limit(1))) is None:
        return None
    night = nights.latest(connection, game_id)
    stays = select(SittingRow.key).filter_by(night=night).where(are_in(game_id))
    first = connection.scalar(stays.order_by(SittingRow.started_at, literal_column("rowid")))
    return max(0, amount + sum(corrections(connection, game_id, night).get(first or "", ())))


def return_top_up(
    connection: Connection, table: Settings, fact: TopUpReturned, at: datetime
) -> None:
    key = f"top-up-back:{fact.seat.sitting}:{fact.hand}"
    _pay_back(connection, table, key, fact.seat, fact.amount, at)


def cash_out(connection: Connection, table: Settings, fact: CashedOut, at: datetime) -> None:
    seat, amount = fact.seat, fact.amount
    _pay_back(connection, table, f"cash-out:{seat.sitting}", seat, amount, at)
    ended = {"ended_at": at, "last_hand": _latest_hand(connection, table.id)}
    connection.execute(update(SittingRow).filter_by(key=seat.sitting), ended)
    if not amount:  # then no transfer tells their pages to show the sitting
        events.add(connection, events.AccountChanged(seat.person.id))
    row = {"table_id": table.id, "user_id": seat.person.id, "stack": amount, "left_at": at}
    connection.execute(insert(DepartureRow).prefix_with("OR REPLACE"), row)
    if fact.reason is not Reason.LEFT:
        text = Message("stood_up", table=table.name, because=fact.reason.because)
        if fact.reason is Reason.GAME_ENDED:
            game = connection.scalar(select(GameRow.name).filter_by(id=table.game_id))
            text = Message("game_has_ended", game=game)
        # These explain no empty seat: the player is somewhere else by now.
        is_elsewhere = fact.reason in (Reason.GAME_ENDED, Reason.TOURNAMENT)
        kind = inbox.Kind.PASSING if is_elsewhere else inbox.Kind.LOST_SEAT
        inbox.tell(
            connection, seat.person.id, sentences(text, where_it_went(table, amount)), at, kind
        )


def where_it_went(table: Settings, cashed_out: Cents) -> Message | None:
    if not cashed_out:
        return None
    amount = table.unit.amount(cashed_out)
    if is_the_houses(table):
        return Message("went_to_balance", amount=amount)
    return Message("cashed_out_in_ledger", amount=amount)


def spell(connection: Connection, user_id: int) -> Spell | None:
    """None unless the player is seated."""
    sat = select(SittingRow.started_at, SittingRow.ended_at, SITTING_COST, nights.UNIT_OF_SITTING)
    dealt_in = func.max(
        EntryRow.entered_at, TournamentRow.started_at, type_=EntryRow.entered_at.type
    )
    entered = select(dealt_in, EntryRow.ended_at, PAID - WON, UNIT_OF_ENTRY)
    entered = entered.join_from(EntryRow, TournamentRow).where(
        EntryRow.user_id == user_id, ~EntryRow.is_refunded, TournamentRow.started_at.is_not(None)
    )
    stays = sat.where(SittingRow.user_id == user_id).union_all(entered)
    began, spent, counts_from = None, 0, site_settings.money_counts_from(connection)
    with connection.execute(stays.order_by(desc("ended_at").nulls_first())) as latest_first:
        for started_at, ended_at, cost, unit in latest_first:
            if ended_at and (
                began is None or ended_at < began - SPELL_GAP or ended_at <= counts_from
            ):
                break
            began, spent = min(started_at, began or started_at), spent + worth(cost, unit)
    return Spell(began, spent) if began else None


def worth_of_stack(connection: Connection, user_id: int, stack: int) -> Cents:
    """In money, at the table where they sit."""
    unit = select(nights.UNIT_OF_SITTING).select_from(SittingRow)
    return worth(stack, connection.scalar(unit.filter_by(user_id=user_id, ended_at=None)))


def _latest_hand(connection: Connection, table_id: str) -> int:
    return connection.scalar(select(func.max(HandRow.number)).filter_by(table_id=table_id)) or 0


def _felts_of(connection: Connection, game_id: str) -> list[int]:
    """The ids of the accounts of a game's tables."""
    tables, book = select(TableRow.id).filter_by(game_id=game_id), ledger.game_book(game_id)
    accounts = [Account(Holder.TABLE, id, book) for id in connection.scalars(tables)]
    return [id for account in accounts if (id := ledger.id_of(connection, account))]


def _buy_in_key(user_id: int, request: str) -> str:
    return f"buy-in:{user_id}:{request}"


def _accounts(table: Settings, seat: Seat) -> tuple[Account, Account]:
    """The player's, and the table's."""
    return ledger.pocket(seat.person.id, ledger.book_of(table)), ledger.table_account(table)


def _pay_back(
    connection: Connection, table: Settings, key: str, seat: Seat, amount: Cents, at: datetime
) -> None:
    if amount:
        pocket, felt = _accounts(table, seat)
        ledger.make(connection, Transfer(key, Kind.CASH_OUT, felt, pocket, amount), at)
        row = update(SittingRow).filter_by(key=seat.sitting)
        connection.execute(row.values(taken=SittingRow.taken + amount))
