"""A night's payments: written down as it ends, ticked off, or carried into a later settle-up."""

from collections import Counter
from collections.abc import Iterable
from enum import StrEnum, auto
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, Select, delete, func, insert, select, update
from sqlalchemy.orm import aliased

from poker.home_game.payments import Debt, who_pays_whom
from poker.rules.money import Cents
from poker.rules.units import Unit
from poker.services import events
from poker.services.home_games import nights, results
from poker.services.home_games.nights import Night
from poker.services.home_games.results import Results
from poker.store.models import UserRow
from poker.store.models.games import GameRow, MemberRow, NightRow
from poker.store.models.settling import PaymentRow
from poker.table.seat import Person
from poker.text.refusal import Refusal

MOST_LISTED = 20


class Mark(StrEnum):
    SENT = auto()
    RECEIVED = auto()
    TO_CARRY = auto()


class Payment(NamedTuple):
    payer: Person
    payee: Person
    amount: Cents
    currency: Unit
    night: int
    id: int | None = None  # None for one that is only worked out, and so cannot be ticked
    is_sent: bool = False
    is_received: bool = False
    is_to_carry: bool = False
    carried_to: int | None = None
    game_id: str = ""
    game: str = ""
    can_carry: bool = False

    def concerns(self, user_id: int) -> bool:
        return user_id in (self.payer.id, self.payee.id)

    @property
    def will_be_carried(self) -> bool:
        return self.can_carry and self.is_to_carry

    @property
    def could_be_carried(self) -> bool:
        """If the host asked for it."""
        return self.can_carry and not self.is_to_carry


class Unpaid(NamedTuple):
    listed: tuple[Payment, ...] = ()  # the reader's own first, and then the latest
    total: int = 0


class SettleUp(NamedTuple):
    payments: tuple[Payment, ...]
    carried_in: tuple[Payment, ...]  # of earlier nights, whose place these take


_ROW, _PAYER, _PAYEE = PaymentRow, aliased(MemberRow), aliased(MemberRow)
_IS_UNPAID = ~_ROW.is_received & _ROW.carried_to.is_(None)
_MEMBERS = (
    select(MemberRow.user_id)
    .join(UserRow)
    .where(MemberRow.game_id == _ROW.game_id, MemberRow.removed_at.is_(None))
    .where(UserRow.closed_at.is_(None))
    .correlate(_ROW)
)
# Someone who has gone would not learn whom they now pay, and another would be left to chase them.
_CAN_CARRY = _IS_UNPAID & ~_ROW.is_sent & _ROW.payer_id.in_(_MEMBERS) & _ROW.payee_id.in_(_MEMBERS)
_PAYMENTS = (
    select(_ROW.payer_id, _PAYER.name, _ROW.payee_id, _PAYEE.name)
    .add_columns(_ROW.amount, _ROW.currency, _ROW.night, _ROW.id)
    .add_columns(_ROW.is_sent, _ROW.is_received, _ROW.is_to_carry, _ROW.carried_to)
    .add_columns(_ROW.game_id, GameRow.name, _CAN_CARRY)
    .select_from(_ROW)
    .join(GameRow, GameRow.id == _ROW.game_id)
    .join(_PAYER, (_PAYER.game_id == _ROW.game_id) & (_PAYER.user_id == _ROW.payer_id))
    .join(_PAYEE, (_PAYEE.game_id == _ROW.game_id) & (_PAYEE.user_id == _ROW.payee_id))
)


def of_night(connection: Connection, game_id: str, night: Night, found: Results) -> SettleUp:
    """As written down, or else as they follow from the night's results so far."""
    own = _ROW.game_id == game_id
    if night.has_payments:
        stored = _read(connection, own, _ROW.night == night.number)
        return SettleUp(stored, _read(connection, own, _ROW.carried_to == night.number))
    if not night.is_settled:
        return SettleUp((), ())
    carried = () if night.ended_at else _read(connection, own, _waits_for(found.unit))
    debts = _debts(found, carried)
    return SettleUp(tuple(Payment(*each, found.unit, night.number) for each in debts), carried)


def unpaid_before(connection: Connection, game_id: str, number: int, reader_id: int) -> Unpaid:
    return _unpaid(connection, reader_id, _ROW.game_id == game_id, _ROW.night < number)


def unpaid_of(connection: Connection, user_id: int) -> Unpaid:
    """What they owe or are owed, in every game whose nights they may read."""
    readable = select(MemberRow.game_id).filter_by(user_id=user_id, is_unconfirmed=False)
    return _unpaid(connection, user_id, _concerns(user_id), _ROW.game_id.in_(readable))


def can_take_in(connection: Connection, game_id: str, night: Night) -> bool:
    """Whether an ended night's payments may be worked out again, with earlier debts among them."""
    if not night.has_payments or night.number != nights.latest(connection, game_id):
        return False
    own = select(_ROW.id).filter_by(game_id=game_id).limit(1)
    is_marked = _ROW.is_sent | _ROW.is_received | _ROW.is_to_carry
    if connection.scalar(own.where(_ROW.night == night.number, is_marked)):
        return False
    return connection.scalar(own.where(_could_join(night))) is not None


def write_down(connection: Connection, game_id: str, number: int) -> None:
    """As a night ends, so that nothing that happens later can reshuffle its payments."""
    if not nights.one(connection, game_id, number).is_settled:
        return
    found, own = results.of_night(connection, game_id, number), _ROW.game_id == game_id
    taken = update(_ROW).where(own, _waits_for(found.unit))
    connection.execute(taken.values(is_to_carry=False, carried_to=number))
    connection.execute(delete(_ROW).where(own, _ROW.night == number))
    for payer, payee, amount in _debts(found, _read(connection, own, _ROW.carried_to == number)):
        row = {"game_id": game_id, "night": number, "payer_id": payer.id, "payee_id": payee.id}
        connection.execute(insert(_ROW), row | {"amount": amount, "currency": found.unit})
    night = update(NightRow).filter_by(game_id=game_id, number=number)
    connection.execute(night.values(has_payments=True))


def mark(
    connection: Connection, game_id: str, id: int, what: Mark, is_on: bool, by: int | None
) -> None:
    """`by` is None for whoever runs the game."""
    found = _read(connection, _ROW.game_id == game_id, _ROW.id == id, _ROW.carried_to.is_(None))
    if not found or (what is Mark.TO_CARRY and is_on and not found[0].can_carry):
        raise Refusal("payment_changed")
    if what is Mark.SENT and by not in (None, found[0].payer.id):
        raise Refusal("only_payer_ticks")
    if what is Mark.RECEIVED and by not in (None, found[0].payee.id):
        raise Refusal("only_payee_ticks")
    if what is Mark.TO_CARRY and by is not None:
        raise Refusal("host_only")
    # Money that is on its way must not be asked for again.
    changes = ({"is_to_carry": False} if is_on else {}) | {f"is_{what}": is_on}
    _change(connection, game_id, _ROW.id == id, **changes)


def carry(connection: Connection, game_id: str, first: int, last: int) -> None:
    """What nobody has sent of those nights goes into the next settle-up in its currency."""
    _change(connection, game_id, _ROW.night.between(first, last), _CAN_CARRY, is_to_carry=True)


def receive_all(connection: Connection, game_id: str, before: int) -> None:
    earlier = _ROW.night < before, _IS_UNPAID
    _change(connection, game_id, *earlier, is_received=True, is_to_carry=False)


def take_in(connection: Connection, game_id: str, number: int) -> None:
    """Carry earlier debts into the night that has just ended. Nothing if there are none left."""
    if number != nights.latest(connection, game_id):
        raise Refusal("paying_has_begun")
    night = nights.one(connection, game_id, number)
    if not _read(connection, _ROW.game_id == game_id, _could_join(night)):
        return
    if not can_take_in(connection, game_id, night):
        raise Refusal("paying_has_begun")
    _change(connection, game_id, _could_join(night), is_to_carry=True)
    write_down(connection, game_id, number)


def _debts(found: Results, carried: Iterable[Payment]) -> list[Debt]:
    nets = Counter(found.nets)
    for each in carried:
        nets[each.payer] -= each.amount
        nets[each.payee] += each.amount
    return who_pays_whom(nets)


def _could_join(night: Night) -> ColumnElement[bool]:
    return (_ROW.night < night.number) & (_ROW.currency == night.currency.paid_in) & _CAN_CARRY


def _waits_for(currency: Unit) -> ColumnElement[bool]:
    return _ROW.is_to_carry & (_ROW.currency == currency) & _CAN_CARRY


def _concerns(user_id: int) -> ColumnElement[bool]:
    return (_ROW.payer_id == user_id) | (_ROW.payee_id == user_id)


def _unpaid(connection: Connection, reader_id: int, *which: ColumnElement[bool]) -> Unpaid:
    ids = select(_ROW.id).where(_IS_UNPAID, *which)
    if not (total := connection.scalar(ids.with_only_columns(func.count()).select_from(_ROW))):
        return Unpaid()
    order = _concerns(reader_id).desc(), _ROW.night.desc(), _ROW.id
    first = connection.scalars(ids.order_by(*order).limit(MOST_LISTED)).all()
    return Unpaid(
        _payments(connection, _PAYMENTS.where(_ROW.id.in_(first)).order_by(*order)), total
    )


def _read(connection: Connection, *which: ColumnElement[bool]) -> tuple[Payment, ...]:
    return _payments(connection, _PAYMENTS.where(*which).order_by(_ROW.id))


def _payments(connection: Connection, query: Select[*tuple[Any, ...]]) -> tuple[Payment, ...]:
    return tuple(
        Payment(Person(*row[:2]), Person(*row[2:4]), *row[4:]) for row in connection.execute(query)
    )


def _change(
    connection: Connection, game_id: str, *which: ColumnElement[bool], **columns: bool
) -> None:
    connection.execute(update(_ROW).filter_by(game_id=game_id).where(*which).values(**columns))
    events.add(connection, events.GameChanged(game_id))
