"""Hands, as staff may know them. Cards leave here only by `open_for_review`, which is logged."""

from datetime import datetime
from functools import partial
from typing import Any, NamedTuple

from sqlalchemy import Connection, Select, func, select

from poker.history.record import read_unit
from poker.history.seen import SeenTable, read_seven_deuce, seen_by_public, seen_by_staff
from poker.history.verification.proof import SeedProof
from poker.rules.money import Cents
from poker.rules.units import Unit
from poker.services import events
from poker.services.hands import history, voids
from poker.services.hands.history import PastHand, Void
from poker.services.integrity import private_hands
from poker.services.integrity.private_hands import Sight
from poker.services.money import cashier, debts, ledger
from poker.services.play_money import seasons
from poker.services.staff import staff_log
from poker.store.models import AccountRow, DebtRow, HandRow, ResultRow, TransferRow, VoidRow
from poker.table.seat import Person
from poker.text.message import Message, Text
from poker.text.refusal import Refusal

_IN_THE_LOG: dict[Sight, Text] = {
    Sight.HOUSE: "",
    Sight.REPORTED: Message("saw_reported_hand"),
    Sight.OWN: Message("saw_own_view"),
    Sight.IN_THE_GAME: Message("saw_tables_view"),
    Sight.NOT_REPORTED: Message("saw_tables_view"),
}


class Review(NamedTuple):
    past: PastHand
    sight: Sight


class Entrant(NamedTuple):
    person: Person
    seat: int
    stack: Cents  # at the deal
    change: Cents | None  # None unless the hand was played out


class Summary(NamedTuple):
    number: int
    table: SeenTable
    dealt_at: datetime
    is_in_play: bool
    pot: Cents | None  # None unless it was played out
    rake: Cents | None
    entrants: list[Entrant]
    void: Void | None
    unit: Unit
    is_the_houses: bool

    @property
    def is_played_out(self) -> bool:
        return self.pot is not None


class Sources(NamedTuple):
    withdrawals: Cents
    stack: Cents
    owed: Cents


class Wanted(NamedTuple):
    user_id: int | None = None
    table_id: str | None = None
    only_void: bool = False


def summary(connection: Connection, number: int) -> Summary | None:
    row = connection.execute(_summaries().where(HandRow.number == number)).first()
    return _summary(row) if row else None


def ended(connection: Connection, wanted: Wanted, before: int | None, most: int) -> list[Summary]:
    """The newest first."""
    query = _summaries().where(HandRow.ended_at.is_not(None))
    # Ordered by the column of whichever table narrows it most, so that SQLite walks that one.
    number = HandRow.number
    if wanted.table_id is not None:
        query = query.where(HandRow.table_id == wanted.table_id)
    if wanted.user_id is not None:
        query = query.join(ResultRow, ResultRow.hand_number == HandRow.number)
        query, number = query.where(ResultRow.user_id == wanted.user_id), ResultRow.hand_number
    if wanted.only_void:
        query = query.where(number.in_(select(VoidRow.hand_number)))
    if before is not None:
        query = query.where(number < before)
    return list(map(_summary, connection.execute(query.order_by(number.desc()).limit(most))))


def open_for_review(connection: Connection, number: int, staff_id: int, at: datetime) -> Review:
    """For a hand that was played out. It is a write, so no card is shown without its entry in the
    log, nor one of a home game's before its members are told."""
    sight = private_hands.sight_of(connection, number, staff_id)
    sees_more = sight.is_every_card or sight is Sight.OWN
    see = partial(seen_by_staff, staff_id=staff_id) if sees_more else partial(seen_by_public)
    past = history.finished(connection, number, staff_id, see)
    if sight not in (Sight.HOUSE, Sight.OWN) and not past.seen.shuffle.is_sealed:
        # A game's open seed dealt its other hands too, and client seeds recur among them.
        seen = past.seen._replace(shuffle=past.seen.shuffle.for_outsiders())
        past = past._replace(seen=seen, proof=SeedProof(None, is_withheld=True))
    if sight is Sight.REPORTED:
        private_hands.tell_of_reading(connection, number, staff_id, at)
    action = Message("log_opened_hand", number=number)
    staff_log.record(connection, staff_id, action, at, detail=_IN_THE_LOG[sight])
    return Review(past, sight)


def sources_of_shortfall(connection: Connection, undoing: voids.Undoing) -> dict[Person, Sources]:
    """For each winner whose balance holds too little."""
    found = {}
    for person, due, paid in undoing.repayments:
        if (short := paid - due) > 0:
            waiting = sum(each.amount for each in cashier.recallable(connection, person.id))
            short -= (withdrawals := min(short, waiting))
            stack = min(short, cashier.chips_at_table(connection, person.id))
            found[person] = Sources(withdrawals, stack, short - stack)
    return found


def void_as_previewed(
    connection: Connection, number: int, reason: str, shortfall: str, staff_id: int, at: datetime
) -> None:
    """`shortfall` is that of the preview, in cents. A winner may have spent more since."""
    seasons.check_may_void(connection, number)
    if str(voids.plan(connection, number).shortfall) != shortfall:
        raise Refusal("void_figures_changed")
    for each in voids.void_finished(connection, number, reason, staff_id, at).repayments:
        cashier.recall_for_debts(connection, each.person.id, at)
    events.add(connection, events.HandVoided(number))


def repaid(connection: Connection, hand: Summary) -> list[voids.Repayment]:
    """What voiding a hand that was played out has moved so far."""
    house = select(AccountRow.id).filter_by(**ledger.HOUSE._asdict()).scalar_subquery()
    repayments, later = [], debts.repaid_for(connection, hand.number)
    for person, _, _, change in hand.entrants:
        query = select(TransferRow.amount, TransferRow.source_id == house)
        made = connection.execute(query.filter_by(key=f"void:{hand.number}:{person.id}")).first()
        amount, is_from_house = made or (0, True)
        paid = (amount if is_from_house else -amount) + later[person.id]
        repayments.append(voids.Repayment(person, -(change or 0), paid))
    return repayments


def currency_of_void(connection: Connection, hand: Summary) -> Unit:
    """That in which voiding it moved money, which may be later than the hand's own."""
    keys = [f"void:{hand.number}:{each.person.id}" for each in hand.entrants]
    moved_in = connection.scalar(select(TransferRow.currency).where(TransferRow.key.in_(keys)))
    return moved_in or hand.unit


def _summaries() -> Select[HandRow, Text, int, datetime]:
    repaid = select(func.coalesce(func.sum(DebtRow.amount - DebtRow.unpaid), 0))
    still_short = VoidRow.shortfall - repaid.filter_by(hand_number=HandRow.number).scalar_subquery()
    void = VoidRow.reason, still_short.label("shortfall"), VoidRow.voided_at
    return select(HandRow, *void).outerjoin(VoidRow, VoidRow.hand_number == HandRow.number)


def _summary(row: Any) -> Summary:
    table, taken = row.record["table"], read_seven_deuce(row.record)
    after = taken.changes if taken else {}
    entrants = [
        Entrant(
            Person(each["id"], each["name"]),
            each["seat"],
            each["stack"],
            each["finishing_stack"] - each["stack"] + after.get(each["seat"], 0)
            if "finishing_stack" in each
            else None,
        )
        for each in row.record["players"]
    ]
    return Summary(
        row.number,
        SeenTable(table["id"], table["name"], table["seats"]),
        row.dealt_at,
        row.ended_at is None,
        row.pot,
        row.rake,
        entrants,
        Void(row.reason, row.shortfall, row.voided_at) if row.voided_at else None,
        read_unit(row.record),
        "kind" not in table,
    )
