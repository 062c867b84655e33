"""Storing what one command did to a table, as one transaction."""

from collections.abc import Collection
from datetime import datetime
from functools import partial
from typing import NamedTuple, assert_never

from sqlalchemy import Connection, delete, insert, update

from poker.history.record import (
    running_twice,
    with_cards_hidden,
)
from poker.services.groups.changing import log_choice
from poker.services.hands import voids
from poker.services.messages import inbox
from poker.services.money import sittings
from poker.services.protection import admission
from poker.services.protection.admission import Verdict
from poker.services.staff import staff_log
from poker.services.tables import saving_hands, saving_seats, seeds
from poker.services.tables.seats import check_has_no_seat
from poker.services.tables.stored_tables import update_table
from poker.services.tables.table_columns import of_mix
from poker.services.webhooks import news
from poker.store.models import TableRow, WaiterRow
from poker.table.changes import differences
from poker.table.facts import (
    Acted,
    Announced,
    BoughtIn,
    CameBack,
    CardsHidden,
    CashedOut,
    Corrected,
    Dealt,
    Fact,
    Finished,
    HoldLapsed,
    MovedIn,
    MovedOut,
    Reconfigured,
    RunningTwice,
    SeedRetired,
    Showed,
    TimedOut,
    TookSevenDeuce,
    TopUpReturned,
    Voided,
)
from poker.table.seat import Seat
from poker.table.settings import Kind, Settings
from poker.table.state import Table
from poker.text.message import Message


class Change(NamedTuple):
    settings: Settings
    facts: tuple[Fact, ...]
    seats: list[saving_seats.SeatChange]
    seated: Collection[Seat]
    waiting_list: list[int] | None  # person ids, if it has changed
    next_hand: dict[str, object]  # the table's columns about it that have changed
    at: datetime
    freed: Collection[int] = ()  # seat numbers

    @classmethod
    def between(cls, before: Table, after: Table, at: datetime) -> "Change | None":
        """None if nothing that is stored has changed."""
        freed, seats = saving_seats.between(before.seats, after.seats)
        waiting = None
        if before.waiting_list != after.waiting_list and _waiting(before) != _waiting(after):
            waiting = _waiting(after)
        next_hand: dict[str, object] = {}
        if after.bomb_pot_is_called != before.bomb_pot_is_called:
            next_hand["bomb_pot_is_called"] = after.bomb_pot_is_called
        if after.mix is not before.mix and after.mix != before.mix:
            next_hand["mix"] = of_mix(after.mix)
        if after.facts or freed or seats or waiting is not None or next_hand:
            seated = after.seats.values()
            return cls(after.settings, after.facts, seats, seated, waiting, next_hand, at, freed)
        return None

    @classmethod
    def of_facts(cls, table: Table, at: datetime) -> "Change":
        """For a tournament, which stores its seats itself."""
        return cls(table.settings, table.facts, [], table.seats.values(), None, {}, at)

    def ask_admission(self, connection: Connection) -> Verdict | None:
        """Of a cash table: before `store`, in the same transaction."""
        for fact in self.facts:
            verdict: Verdict | None = None
            if isinstance(fact, Dealt):
                verdict = admission.barred_seat(
                    connection, self.seated, self.at, self.settings.group_id
                )
            elif isinstance(fact, BoughtIn):
                check = partial(self._check_buy_in, connection, fact)
                verdict = admission.denial(fact.seat.person.id, check)
            if verdict:
                return verdict
        return None

    def store(self, connection: Connection) -> None:
        self.free_seats(connection)
        self.store_the_rest(connection)

    def free_seats(self, connection: Connection) -> None:
        """First, since the database allows nobody a second seat, even for a moment."""
        for number in self.freed:
            saving_seats.free(connection, self.settings.id, number)

    def store_the_rest(self, connection: Connection) -> None:
        for seat in self.seats:
            saving_seats.store(connection, self.settings.id, seat)
        for fact in self.facts:
            self._store_fact(connection, fact)
        if self.next_hand:
            connection.execute(update(TableRow).filter_by(id=self.settings.id), self.next_hand)
        if self.waiting_list is not None:
            connection.execute(delete(WaiterRow).filter_by(table_id=self.settings.id))
            for place, user_id in enumerate(self.waiting_list):
                row = {"table_id": self.settings.id, "place": place, "user_id": user_id}
                connection.execute(insert(WaiterRow), row)

    def _check_buy_in(self, connection: Connection, fact: BoughtIn) -> None:
        id = fact.seat.person.id
        if any(each.is_new and each.number == fact.seat.number for each in self.seats):
            check_has_no_seat(connection, id)
        sittings.check_buy_in(connection, self.settings, id, fact.amount, fact.request, self.at)

    def _store_fact(self, connection: Connection, fact: Fact) -> None:
        match fact:
            case Acted():
                saving_hands.add_action(connection, fact)
            case Dealt():
                if self.settings.kind is Kind.HOUSE:
                    news.dealing(connection, self.settings, self.seated, self.at)
                saving_hands.open_hand(connection, self.settings, fact, self.at)
            case Finished():
                saving_hands.close_hand(connection, self.settings, fact, self.at)
            case BoughtIn():
                sittings.buy_in(connection, self.settings, fact, self.at)
            case CashedOut():
                sittings.cash_out(connection, self.settings, fact, self.at)
            case TopUpReturned():
                sittings.return_top_up(connection, self.settings, fact, self.at)
            case MovedOut():
                sittings.move_out(connection, self.settings, fact, self.at)
            case MovedIn():
                sittings.move_in(connection, self.settings, fact, self.at)
            case Reconfigured(before, after, staff_id):
                update_table(connection, after)
                if after.group_id != before.group_id:
                    log_choice(connection, staff_id, after.name, after.group_id, self.at)
                if staff_id is not None:
                    action = Message("log_changed_table", table=after.id)
                    each = tuple(
                        Message("term_changed", term=term, old=old, new=new)
                        for term, old, new in differences(before, after)
                    )
                    detail = Message("terms_changed", each=each) if each else ""
                    staff_log.record(connection, staff_id, action, self.at, detail=detail)
            case Voided(deal, reason, staff_id):
                voids.void_in_play(connection, deal.number, reason, staff_id, self.at)
            case Showed(hand, showing):
                saving_hands.show_cards(connection, hand, showing)
            case TookSevenDeuce():
                saving_hands.add_seven_deuce(connection, fact)
            case CardsHidden(hand, seat_number):
                saving_hands.amend(
                    connection, hand, lambda record: with_cards_hidden(record, seat_number)
                )
            case RunningTwice(hand):
                saving_hands.amend(connection, hand, running_twice)
            case Corrected():
                sittings.correct(connection, self.settings, fact, self.at)
            case SeedRetired():
                seeds.retire(connection, self.settings.id, fact, self.at)
            case HoldLapsed(person):
                text = Message("held_seat_lapsed", table=self.settings.name)
                inbox.tell(connection, person.id, text, self.at, inbox.Kind.LOST_SEAT)
            case TimedOut() | Announced() | CameBack():
                pass  # what they changed is in the seat
            case _:
                assert_never(fact)


def _waiting(table: Table) -> list[int]:
    return [waiter.person.id for waiter in table.waiting_list]
