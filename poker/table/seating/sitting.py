"""Sitting down, topping up, sitting out and leaving."""

from typing import NamedTuple

from poker.rules.money import Cents
from poker.rules.units import Unit
from poker.rules.values import replace
from poker.table.commands import SitDown, TopUp
from poker.table.facts import Announced, BoughtIn, CashedOut, Corrected, TopUpReturned
from poker.table.reasons import Reason
from poker.table.seat import Seat
from poker.table.seating import waiting_list
from poker.table.settings import LARGEST_BUY_IN, Seconds, State
from poker.table.state import Departure, Table
from poker.text.message import Message
from poker.text.refusal import Refusal


class Range(NamedTuple):
    least: Cents
    most: Cents
    unit: Unit

    def check(self, amount: Cents, what: str) -> None:
        """`what` is "buy_in" or "top_up"."""
        if not self.least <= amount <= self.most:
            raise Refusal(f"out_of_range.{what}", range=self.text)

    @property
    def text(self) -> Message:
        least, most = map(self.unit.amount, (self.least, self.most))
        return (
            Message("exactly", amount=least)
            if least == most
            else Message("from_to", least=least, most=most)
        )


def buy_in_range(table: Table, person_id: int, seat: int, now: Seconds) -> Range:
    """What this person may bring to this seat. Refuses if they cannot have it."""
    _check_is_cash(table)
    settings = table.coming or table.settings
    if settings.state is State.CLOSED:
        raise Refusal("table_closed")
    if table.seat_of(person_id):
        raise Refusal("already_seated")
    if not 1 <= seat <= table.seats_to_let:
        raise Refusal("no_such_seat", seats=table.seats_to_let)
    if seat in table.seats:
        raise Refusal("seat_taken")
    if (holder := waiting_list.holder_of(table, seat)) and holder.person.id != person_id:
        raise Refusal("seat_held", name=holder.person.name)
    return amounts_for(table, person_id, now)


def amounts_for(table: Table, person_id: int, now: Seconds) -> Range:
    settings, departure = table.coming or table.settings, recent_departure(table, person_id, now)
    least = departure.stack if departure else settings.least_buy_in
    return Range(least, max(least, settings.most_buy_in), settings.unit)


def recent_departure(table: Table, person_id: int, now: Seconds) -> Departure | None:
    """The departure that raises this person's least buy-in, if one does."""
    departure = table.departures.get(person_id)
    if departure and now < departure.counts_until and departure.stack > table.settings.least_buy_in:
        return departure
    return None


def top_up_range(table: Table, person_id: int) -> Range:
    """What this person may add. Refuses if that is nothing."""
    seat, settings = _staying_seat(table, person_id), table.settings
    _check_is_cash(table)
    held = table.stack_behind(seat) + seat.top_up
    if held >= settings.most_buy_in:
        raise Refusal("stack_is_full", most=settings.unit.amount(settings.most_buy_in))
    return Range(1 if held else settings.least_buy_in, settings.most_buy_in - held, settings.unit)


def short_of_maximum(table: Table, seat: Seat) -> Cents:
    """By the stack at the deal, so that it holds still. 0 if it is not worth a button."""
    most, short = table.settings.most_buy_in, table.settings.most_buy_in - seat.stack - seat.top_up
    is_going = seat.leaving or seat.is_last_hand
    if is_going or table.is_in_tournament or most >= LARGEST_BUY_IN:
        return 0
    return short if short >= table.settings.stakes.big_blind else 0


def sit_down(table: Table, command: SitDown, now: Seconds) -> Table:
    buy_in_range(table, command.person.id, command.seat, now).check(command.buy_in, "buy_in")
    if command.expects_sealed_deck and (table.coming or table.settings).extras.open_seed:
        raise Refusal("shuffle_changed")
    seat = Seat(
        command.seat,
        command.person,
        sitting=f"{command.person.id}-{command.request}",
        stack=command.buy_in,
        time_bank=table.settings.timing.bank_at_first,
        waits_for_big_blind=command.waits_for_big_blind and table.settings.extras.entry_post,
        is_staff=command.is_staff,
    )
    table = waiting_list.leave(table, command.person.id)
    return table.with_seat(seat).noting(BoughtIn(seat, command.buy_in, command.request))


def top_up(table: Table, command: TopUp) -> Table:
    top_up_range(table, command.person_id).check(command.amount, "top_up")
    seat = own_seat(table, command.person_id)
    if table.player_at(seat):
        seat = replace(seat, top_up=seat.top_up + command.amount)
    else:
        seat = replace(seat, stack=seat.stack + command.amount)
    return table.with_seat(seat).noting(BoughtIn(seat, command.amount, command.request))


def sit_out(table: Table, person_id: int) -> Table:
    """From the next hand. In a tournament, being absent would otherwise fold this one."""
    seat = _staying_seat(table, person_id)
    if table.is_in_tournament and table.player_at(seat) and not seat.sitting_out:
        seat = replace(seat, is_last_hand=True)
    return table.with_seat(replace(seat, sitting_out=True, plan=None))


def come_back(table: Table, person_id: int) -> Table:
    seat = _staying_seat(table, person_id)
    if seat.leave_reason is Reason.DISQUALIFIED:
        raise Refusal("cannot_play_on", because=seat.leave_reason.because)
    if table.is_in_tournament:  # where the seat outlasts the reason to leave it
        seat = replace(seat, leave_reason=Reason.LEFT, is_last_hand=False)
    return table.with_seat(replace(seat, sitting_out=False, timed_out=False))


def wait_for_big_blind(table: Table, person_id: int, waits: bool) -> Table:
    if waits and not table.settings.extras.entry_post:
        raise Refusal("no_entry_post")
    return table.with_seat(replace(_staying_seat(table, person_id), waits_for_big_blind=waits))


def leave(table: Table, person_id: int, reason: Reason, now: Seconds) -> Table:
    if reason.hides_cards:
        table = table.hiding_cards_from(person_id)
        if table.seat_of(person_id) is None:
            return table
    seat = own_seat(table, person_id)
    if table.is_in_tournament:  # the chips stay, and pay their blinds
        reason = seat.leave_reason if seat.leave_reason is Reason.DISQUALIFIED else reason
        seat = replace(seat, sitting_out=True, advance=None, leave_reason=reason, is_awaited=False)
        return table.with_seat(replace(seat, is_last_hand=False))
    if not table.player_at(seat):
        return _cash_out(table, seat, reason, now)
    if seat.leave_reason is Reason.LEFT:  # otherwise the first reason stands
        seat = replace(seat, leave_reason=reason)
    return table.with_seat(replace(seat, leaving=True, advance=None, plan=None))


def leave_after_hand(table: Table, person_id: int, reason: Reason, now: Seconds) -> Table:
    seat = own_seat(table, person_id)
    # Someone who chooses to go while a result is showing has seen enough of it.
    play = table.running if reason is Reason.LEFT else table.play
    if table.is_in_tournament or not (play and play.deal.seat_of(person_id) == seat.number):
        return leave(table, person_id, reason, now)
    if seat.leave_reason is Reason.LEFT:
        seat = replace(seat, leave_reason=reason)
    return table.with_seat(replace(seat, is_last_hand=True, plan=None))


def end_last_hands(table: Table, now: Seconds) -> Table:
    """Once the felt is clear, as it also is after a restart during a result."""
    if table.play is None:
        for seat in table.seats.values():
            if seat.is_last_hand:
                table = leave(table, seat.person.id, seat.leave_reason, now)
    return table


def stay(table: Table, person_id: int) -> Table:
    seat = own_seat(table, person_id)
    if seat.leave_reason is not Reason.LEFT:
        raise Refusal("cannot_stay", because=seat.leave_reason.because)
    return table.with_seat(replace(seat, leaving=False, is_last_hand=False, plan=None))


def after_hand(table: Table, seat: Seat, hand: int, now: Seconds) -> Table:
    """Do what was waiting for the hand to end. The seat has its new stack."""
    fits = min(seat.top_up, max(0, table.settings.most_buy_in - seat.stack))
    if fits < seat.top_up:
        table = table.noting(TopUpReturned(seat, seat.top_up - fits, hand))
    seat = replace(seat, stack=seat.stack + fits, top_up=0)
    if table.is_in_tournament:
        seat = replace(seat, is_last_hand=False)
    table = apply_correction(_announce_taking(table, seat).with_seat(seat), seat.number)
    # A player whom the host removes is not made to fold, or a host could take a pot that way.
    if seat.leaving or (seat.leave_reason is Reason.REMOVED and not table.is_in_tournament):
        return _cash_out(table, table.seats[seat.number], seat.leave_reason, now)
    return table


def apply_correction(table: Table, number: int) -> Table:
    """As much of it as the stack can bear."""
    seat = table.seats[number]
    if not seat.correction:
        return table
    amount = max(seat.correction, -seat.stack)
    seat = replace(seat, stack=seat.stack + amount, correction=0)
    return (
        table.with_seat(seat).noting(Corrected(seat, amount)) if amount else table.with_seat(seat)
    )


def mind_idle_seats(table: Table, now: Seconds) -> Table:
    """Start and stop the idle timers, and cash out the seats whose time is up."""
    for seat in table.seats.values():
        ends = table.idle_ends(seat)
        if not _is_idle(table, seat):
            if ends is not None:
                table = table.with_seat(replace(seat, idle_since=None))
        elif ends is None:
            table = table.with_seat(replace(seat, idle_since=now))
        elif now >= ends:
            table = _cash_out(table, seat, Reason.IDLE, now)
    return table


def own_seat(table: Table, person_id: int) -> Seat:
    seat = table.seat_of(person_id)
    if seat is None:
        raise Refusal("no_seat")
    return seat


def _announce_taking(table: Table, seat: Seat) -> Table:
    """The hand may have left less than the host asked for. A debt is nobody else's business."""
    if not (table.settings.game_id and seat.correction < 0):
        return table
    taken = table.settings.unit.amount(min(-seat.correction, seat.stack))
    return table.noting(Announced(Message("taken_from_stack", amount=taken, name=seat.person.name)))


def _check_is_cash(table: Table) -> None:
    if table.is_in_tournament:
        raise Refusal("no_chips_to_tournament")


def _staying_seat(table: Table, person_id: int) -> Seat:
    seat = own_seat(table, person_id)
    if seat.leaving:
        raise Refusal("leaving_after_hand")
    return seat


def _is_idle(table: Table, seat: Seat) -> bool:
    if table.settings.timing.idle_seat is None:
        return False
    return not (table.is_ready(seat) or table.player_at(seat))


def _cash_out(table: Table, seat: Seat, reason: Reason, now: Seconds) -> Table:
    others = {number: other for number, other in table.seats.items() if number != seat.number}
    departures = {id: each for id, each in table.departures.items() if now < each.counts_until}
    counts_until = now + table.settings.timing.least_buy_in_lasts
    departures[seat.person.id] = Departure(seat.stack, counts_until)
    absences = {id: each for id, each in table.absences.items() if id != seat.person.id}
    table = replace(table, seats=others, departures=departures, absences=absences)
    return table.noting(CashedOut(seat, seat.stack, reason))
