"""What only one viewer may know or do."""

from typing import NamedTuple

from poker.rules.money import Cents
from poker.table.dealing.seven_deuce import is_seven_deuce
from poker.table.seat import Plan, Seat
from poker.table.seating.sitting import short_of_maximum
from poker.table.state import Phase, Table
from poker.table.views.deals import client_seed_parts
from poker.table.views.extras import extras_view, options_view
from poker.table.views.holding import HoleView, holding
from poker.table.views.seats import was_dealt
from poker.table.views.showing import show_view
from poker.table.views.standing import advance_view, standing_view, tools_view
from poker.table.views.turn import turn_view
from poker.table.views.winners import UNLIT, winning_cards
from poker.text.message import Message


class LeaveView(NamedTuple):
    can_leave: bool
    is_last_hand: bool = False
    at_big_blind: bool = False


class TopUpView(NamedTuple):
    amount: Cents  # that would bring the stack to the table's maximum


def private_parts(table: Table, person_id: int) -> dict[str, object]:
    seat = table.seat_of(person_id)
    extras = extras_view(table, seat)
    return {
        **private_hand_parts(table, seat),
        "extras": extras,
        "options": options_view(table, extras, seat),
        "standing": standing_view(table, person_id),
        "tools": tools_view(table, person_id),
        "show": show_view(table, seat),
        "top-up": TopUpView(short_of_maximum(table, seat) if seat else 0),
        "leave": _leave(table, seat),
        **client_seed_parts(seat),
    }


def private_hand_parts(table: Table, seat: Seat | None) -> dict[str, object]:
    """Those that change as a hand goes on."""
    return {
        "hole": _hole(table, seat),
        "turn": turn_view(table, None if table.is_frozen else seat),
        "advance": advance_view(table, seat),
    }


def _leave(table: Table, seat: Seat | None) -> LeaveView:
    if seat is None or seat.leaving or table.is_in_tournament:
        return LeaveView(can_leave=False)
    return LeaveView(True, seat.is_last_hand, seat.plan is Plan.LEAVE)


def _hole(table: Table, seat: Seat | None) -> HoleView:
    play = table.play
    if seat and table.phase is Phase.WAITING and show_view(table, seat).cards:
        play = table.cleared  # so that they can see what they would show
    if seat is None or play is None or not was_dealt(play, seat):
        return HoleView(seat.number if seat else None)
    if seat.number in play.reclaimed:
        # Whoever has the account now, staff or a host perhaps, need not be who was dealt these.
        return HoleView(seat.number, is_hidden=not play.is_face_up(seat.number))
    hand, player = play.hand, play.hand.player(seat.number)
    lit = winning_cards(play) if play.is_face_up(seat.number) else UNLIT
    if player.folded or not table.play:
        return HoleView(seat.number, player.hole, folded=True, lit=lit.among(player.hole))
    view = holding(seat.number, hand.stakes.game, player.hole, hand.boards, lit)
    # So that they are ready to show it in time.
    if hand.stakes.seven_deuce and is_seven_deuce(player.hole) and not play.outcome:
        each = table.settings.unit.amount(hand.stakes.seven_deuce)
        reminder = Message("seven_deuce_would_pay", amount=each)
        return view._replace(second_line=view.second_line or reminder)
    return view
