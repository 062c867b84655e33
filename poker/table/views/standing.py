"""Where a viewer stands when it is not their turn, and what they can do about it."""

from enum import StrEnum, auto
from typing import NamedTuple

from poker.rules.money import Cents
from poker.table.dealing import advance, entry, plans
from poker.table.reasons import Reason
from poker.table.seat import Advance, Plan, Seat
from poker.table.seating import waiting_list
from poker.table.settings import Seconds, State
from poker.table.state import Phase, Table
from poker.table.views.hold import Hold, hold_on
from poker.text.message import Message


class Standing(StrEnum):
    WATCHING = auto()
    ASKING = auto()  # to be allowed a seat
    TABLE_FULL = auto()
    ON_WAITING_LIST = auto()
    SEAT_HELD = auto()
    LEAVING = auto()
    LEAVING_AFTER = auto()  # the hand, which they play out
    TIMED_OUT = auto()
    FOLDED_ON_TIME = auto()
    PLAYING = auto()
    LAST_HAND = auto()  # before sitting out
    SITTING_OUT = auto()
    OUT_OF_CHIPS = auto()
    OFFLINE = auto()  # on a page whose socket has yet to connect
    NEWCOMER = auto()
    DEALT_IN_NEXT = auto()
    ALONE = auto()
    PAUSED = auto()
    NOT_STARTED = auto()
    FROZEN = auto()
    DRAW = auto()
    CLOSED = auto()
    # Only in a tournament.
    SPECTATING = auto()
    ABSENT = auto()
    ELSEWHERE = auto()
    UNOPPOSED = auto()


_GOING = Standing.LEAVING, Standing.LEAVING_AFTER


class StandingView(NamedTuple):
    standing: Standing
    ends_at: Seconds | None = None  # of the hold on a seat, or of an idle one
    place: int = 0  # on the waiting list, from 1
    way_in: entry.Entry | None = None
    big_blind: Cents = 0
    top_up: Cents = 0
    leaving_because: Message | None = None
    timed_out: bool = False  # which is why they are sitting out
    plan: Plan | None = None

    @property
    def counts_down(self) -> bool:
        return self.ends_at is not None


class ToolsView(NamedTuple):
    table_id: str
    standing: Standing
    sitting_out: bool = False
    can_stay: bool = False
    held_seat: int | None = None
    plan_instead: Plan | None = None  # of going after this hand
    can_add_chips: bool = True


class AdvanceView(NamedTuple):
    """What can be ticked beforehand: an action, or for a newcomer, Wait for big blind."""

    offer: advance.Offer | None = None
    chosen: Advance | None = None
    waits_for_big_blind: bool | None = None


def standing_view(table: Table, person_id: int) -> StandingView:
    seat, standing = table.seat_of(person_id), _standing(table, person_id)
    if seat:
        way_in = entry.foresee(table, seat) if standing is Standing.NEWCOMER else None
        ends_at = None if seat.is_ready else table.idle_ends(seat)
        big_blind = table.settings.stakes.big_blind
        because = None if seat.leave_reason is Reason.LEFT else seat.leave_reason.because
        return StandingView(
            standing, ends_at, 0, way_in, big_blind, seat.top_up, because, seat.timed_out, seat.plan
        )
    if (place := waiting_list.place_of(table, person_id)) is None:
        return StandingView(standing)
    return StandingView(standing, table.waiting_list[place].held_until, place + 1)


def tools_view(table: Table, person_id: int) -> ToolsView:
    seat, place = table.seat_of(person_id), waiting_list.place_of(table, person_id)
    standing = _standing(table, person_id)
    return ToolsView(
        table.settings.id,
        standing,
        sitting_out=seat is not None and seat.sitting_out,
        can_stay=seat is not None and _can_stay(seat, standing),
        held_seat=None if place is None else table.waiting_list[place].seat,
        plan_instead=_plan_instead(table, seat) if seat else None,
        can_add_chips=not (
            table.is_in_tournament or (seat and seat.leave_reason is not Reason.LEFT)
        ),
    )


def advance_view(table: Table, seat: Seat | None) -> AdvanceView:
    if seat is None:
        return AdvanceView()
    if offer := advance.offer(table, seat):
        return AdvanceView(offer, seat.advance)
    # Someone sitting out comes back as a newcomer, and may want to choose before they do.
    will_be_new = not seat.in_rotation and not table.player_at(seat)
    if will_be_new and table.settings.extras.entry_post and table.is_under_way:
        return AdvanceView(waits_for_big_blind=seat.waits_for_big_blind)
    return AdvanceView()


def _can_stay(seat: Seat, standing: Standing) -> bool:
    if seat.leave_reason is not Reason.LEFT:
        return False
    return standing in _GOING or (seat.plan is not None and not seat.sitting_out)


def _plan_instead(table: Table, seat: Seat) -> Plan | None:
    if not (seat.is_last_hand or seat.sitting_out) or not plans.can_plan(table, seat):
        return None
    return Plan.LEAVE if seat.is_last_hand else Plan.SIT_OUT


def _standing(table: Table, person_id: int) -> Standing:
    if table.is_in_tournament:
        return _in_tournament(table, table.seat_of(person_id))
    if seat := table.seat_of(person_id):
        return _seated(table, seat)
    if table.settings.state is State.CLOSED:
        return Standing.CLOSED
    if person_id in table.asking:
        return Standing.ASKING
    if (place := waiting_list.place_of(table, person_id)) is not None:
        return Standing.SEAT_HELD if table.waiting_list[place].seat else Standing.ON_WAITING_LIST
    return Standing.WATCHING if waiting_list.open_seats(table) else Standing.TABLE_FULL


def _seated(table: Table, seat: Seat) -> Standing:
    if seat.leaving:
        return Standing.LEAVING
    if seat.timed_out and (player := table.player_at(seat)):
        return Standing.FOLDED_ON_TIME if player.folded else Standing.TIMED_OUT
    hold = hold_on(table)
    if seat.is_last_hand:
        return Standing.LEAVING_AFTER
    if table.player_at(seat):
        if hold is Hold.FROZEN:
            return Standing.FROZEN
        return Standing.LAST_HAND if seat.sitting_out else Standing.PLAYING
    if not seat.stack:
        return Standing.OUT_OF_CHIPS
    if seat.sitting_out:
        return Standing.SITTING_OUT
    if not table.is_ready(seat):
        return Standing.OFFLINE
    if hold in (Hold.NOT_STARTED, Hold.FROZEN):
        return Standing.FROZEN if hold is Hold.FROZEN else Standing.NOT_STARTED
    if hold is Hold.DRAW:
        return Standing.DRAW
    if table.phase is Phase.WAITING:
        return Standing.PAUSED if table.is_paused else Standing.ALONE
    if seat.in_rotation:
        return Standing.PLAYING
    return Standing.NEWCOMER if table.is_under_way else Standing.DEALT_IN_NEXT


def _in_tournament(table: Table, seat: Seat | None) -> Standing:
    if seat is None:
        return Standing.SPECTATING
    if table.is_absent(seat):
        return Standing.ELSEWHERE if seat.is_elsewhere else Standing.ABSENT
    if seat.is_last_hand:
        return Standing.LAST_HAND
    if len(table.seats) == 1:
        return Standing.UNOPPOSED
    if seat.in_rotation or table.player_at(seat):
        return Standing.PLAYING
    return Standing.NEWCOMER if table.is_under_way else Standing.DEALT_IN_NEXT
