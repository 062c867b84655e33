"""Sitting out or leaving at the next big blind, at a cash table."""

from poker.rules.values import replace
from poker.table.dealing import extras
from poker.table.reasons import Reason
from poker.table.seat import Plan, Seat
from poker.table.seating import sitting
from poker.table.settings import Seconds
from poker.table.state import Table
from poker.text.refusal import Refusal


def can_plan(table: Table, seat: Seat) -> bool:
    """Anyone else has no hands left that their blinds have paid for, and can simply go."""
    is_going = seat.leaving or seat.timed_out or seat.leave_reason is not Reason.LEFT
    if is_going or table.is_in_tournament or not seat.stack:
        return False
    # A restart forgets the rotation, though the hand goes on.
    return seat.in_rotation or table.player_at(seat) is not None


def make(table: Table, person_id: int, plan: Plan) -> Table:
    """In place of any wish to sit out or leave sooner."""
    seat = sitting.own_seat(table, person_id)
    if not can_plan(table, seat):
        raise Refusal("no_big_blind_to_wait_for")
    return table.with_seat(replace(seat, plan=plan, sitting_out=False, is_last_hand=False))


def carry_out(table: Table, now: Seconds) -> Table:
    """Before a deal. Each who goes passes the big blind on, perhaps to another with a plan."""
    while seat := _next_to_go(table):
        if seat.plan is Plan.LEAVE:
            table = sitting.leave(table, seat.person.id, Reason.LEFT, now)
        else:
            table = sitting.sit_out(table, seat.person.id)
    return table


def _next_to_go(table: Table) -> Seat | None:
    """A bomb pot's big blind counts, though it is not posted, or they would stay a round more.

    Someone who is left out of the deal goes too: they could get back in only as a newcomer.
    """
    planning = [seat for seat in table.seats.values() if seat.plan]
    if not (planning and table.can_deal):
        return None
    _, placement = extras.next_terms(table)
    plays_on = set(placement.dealt_in) - {placement.big_blind, *placement.entry_posts}
    return next((seat for seat in planning if seat.number not in plays_on), None)
