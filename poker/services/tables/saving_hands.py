"""Storing a hand: its deal, each action, and its end."""

from collections.abc import Callable
from datetime import datetime

from sqlalchemy import Connection, bindparam, delete, insert, select, update

from poker.history.record import (
    Record,
    finished_record,
    opening_record,
    with_cards_shown,
    with_seven_deuce,
)
from poker.history.statistics import PlayerFacts, facts_by_seat
from poker.rules.sealed_deck import Seal
from poker.services.money import ledger
from poker.services.money.ledger import Kind, Transfer, table_account
from poker.store.models import ActionRow, HandRow, ResultRow
from poker.store.prepared import Prepared
from poker.table.dealing.deal import Showing, Shown
from poker.table.facts import Acted, Dealt, Finished, TookSevenDeuce
from poker.table.pace import HandSummary
from poker.table.settings import Settings

_IS_THE_HAND = HandRow.number == bindparam("hand")
_SHUFFLE = ("seed_hash", "nonce", "seal", "secret")
_OPEN = Prepared(insert(HandRow), "number", "table_id", *_SHUFFLE, "dealt_at", "record")
_ADD_ACTION = Prepared(insert(ActionRow))
_CLOSE = Prepared(
    update(HandRow).where(_IS_THE_HAND), "ended_at", "rake", "record", *HandSummary._fields
)
_DROP_ACTIONS = Prepared(delete(ActionRow).filter_by(hand_number=bindparam("hand")))
_ADD_RESULT = Prepared(
    insert(ResultRow).values(
        dealt_at=select(HandRow.dealt_at).where(_IS_THE_HAND).scalar_subquery()
    ),
    *("user_id", "hand_number", "seat", "change", "rake", "table_id", "big_blind", "pot", "kind"),
    *("currency", *PlayerFacts._fields),
)


def open_hand(connection: Connection, table: Settings, fact: Dealt, at: datetime) -> None:
    deal, commitment = fact.deal, fact.deal.commitment
    shuffle: dict[str, object] = (
        {"seal": commitment.hash, "secret": fact.secret}
        if isinstance(commitment, Seal)
        else {"seed_hash": commitment.seed_hash, "nonce": commitment.nonce}
    )
    _OPEN.run(
        connection,
        **dict.fromkeys(_SHUFFLE) | shuffle,
        number=deal.number,
        table_id=deal.table_id,
        dealt_at=at,
        record=opening_record(table, deal),
    )


def add_action(connection: Connection, fact: Acted) -> None:
    _ADD_ACTION.run(connection, hand_number=fact.hand, turn=fact.turn, **fact.action._asdict())


def amend(connection: Connection, hand: int, amended: Callable[[Record], Record]) -> None:
    record = connection.execute(select(HandRow.record).filter_by(number=hand)).scalar_one()
    connection.execute(update(HandRow).filter_by(number=hand), {"record": amended(record)})


def show_cards(connection: Connection, hand: int, showing: Showing) -> None:
    """By choice, once the hand has ended."""
    amend(connection, hand, lambda record: with_cards_shown(record, showing))
    if showing.what is not Shown.HAND:
        return
    players = connection.execute(select(HandRow.record["players"]).filter_by(number=hand))
    (user_id,) = (each["id"] for each in players.scalar_one() if each["seat"] == showing.seat)
    result = update(ResultRow).filter_by(user_id=user_id, hand_number=hand)
    connection.execute(result.values(has_shown=True))


def add_seven_deuce(connection: Connection, fact: TookSevenDeuce) -> None:
    """It counts in what each player won or lost in that hand."""
    hand = fact.deal.number
    amend(connection, hand, lambda record: with_seven_deuce(record, fact.taken))
    for seat, change in fact.taken.changes.items():
        user_id = fact.deal.entrants[seat].person.id
        result = update(ResultRow).filter_by(user_id=user_id, hand_number=hand)
        connection.execute(result.values(change=ResultRow.change + change))


def close_hand(connection: Connection, table: Settings, fact: Finished, at: datetime) -> None:
    deal, outcome, number = fact.deal, fact.outcome, fact.deal.number
    record, rake, pot = finished_record(table, deal, fact.hand, outcome), outcome.rake, outcome.pot
    _CLOSE.run(
        connection, hand=number, ended_at=at, rake=rake, record=record, **fact.summary._asdict()
    )
    _DROP_ACTIONS.run(connection, hand=number)
    facts = facts_by_seat(record)
    for seat, entrant in deal.entrants.items():
        _ADD_RESULT.run(
            connection,
            hand=number,
            user_id=entrant.person.id,
            hand_number=number,
            seat=seat,
            change=outcome.stacks[seat] - entrant.stack,
            rake=outcome.payout.rake_from(seat),
            table_id=deal.table_id,
            big_blind=deal.stakes.big_blind,
            pot=pot,
            kind=table.kind.value,
            currency=table.currency.code,
            **facts[seat]._asdict(),
        )
    if rake:
        accounts = table_account(table), ledger.HOUSE
        ledger.make(connection, Transfer(f"rake:{number}", Kind.RAKE, *accounts, rake, number), at)
