"""Check/Fold, Check, Call and Call any: decisions that wait for the player's turn."""

from typing import NamedTuple

from poker.rules.actions import Verb
from poker.rules.betting import Options
from poker.rules.hand import Hand
from poker.rules.money import Cents
from poker.rules.values import replace
from poker.table.commands import ActInAdvance
from poker.table.seat import Advance, Seat
from poker.table.seating.sitting import own_seat
from poker.table.state import Table
from poker.text.refusal import Refusal

_FREE = Advance.CHECK_FOLD, Advance.CHECK, Advance.CALL_ANY
_FACING_A_BET = Advance.CHECK_FOLD, Advance.CALL, Advance.CALL_ANY
_HAVING_ACTED = Advance.CHECK_FOLD, Advance.CALL_ANY


class Offer(NamedTuple):
    """The choices for one coming decision, which the first three fields name."""

    hand: int
    street: int
    decision: int
    choices: tuple[Advance, ...]
    call: Cents = 0


def offer(table: Table, seat: Seat) -> Offer | None:
    play, player, turn = table.running, table.player_at(seat), table.turn
    if not (play and play.hand.turn and player and player.has_chips):
        return None
    if seat.leaving or table.is_absent(seat) or (turn and turn.seat == seat.number):
        return None
    hand = play.hand
    call = min(hand.betting.price - player.bet, player.stack)
    choices = _FACING_A_BET if call else _FREE if player.acted_at is None else _HAVING_ACTED
    decision = [action.seat for action in hand.actions].count(seat.number)
    return Offer(play.deal.number, hand.street.value, decision, choices, call)


def choose(table: Table, command: ActInAdvance) -> Table:
    seat = own_seat(table, command.person_id)
    offered = offer(table, seat)
    if table.turn and table.turn.seat == seat.number:
        raise Refusal("advance_too_late")
    if offered is None or offered[:3] != (command.hand, command.street, command.decision):
        raise Refusal("advance_moved_on")
    if command.advance is Advance.CALL and not 0 < command.call == offered.call:
        if seat.advance is None:
            raise Refusal("advance_price_changed")
        # It lapses, as it would have a moment sooner. A refusal could leave Call any ticked.
        return table.with_seat(replace(seat, advance=None))
    if command.advance and command.advance not in offered.choices:
        raise Refusal("advance_cannot_check")
    return table.with_seat(replace(seat, advance=command.advance))


def verb_of(advance: Advance | None, turn: Options) -> Verb | None:
    """What a choice comes to, now that the turn is here."""
    if advance is None:
        return None
    if advance in (Advance.CALL, Advance.CALL_ANY) or not turn.call:
        return turn.call_verb
    return Verb.FOLD if advance is Advance.CHECK_FOLD else None


def lapse(table: Table, hand: Hand, acted: int) -> Table:
    """Drop the choices that seat `acted` has just used up or overtaken."""
    for number, seat in table.seats.items():
        if seat.advance and (
            number == acted
            or hand.turn is None
            or (seat.advance is Advance.CHECK and not _could_check(hand, number))
            or (seat.advance is Advance.CALL and hand.actions[-1].verb is Verb.RAISE)
        ):
            table = table.with_seat(replace(seat, advance=None))
    return table


def _could_check(hand: Hand, seat: int) -> bool:
    """Someone who has acted gets another turn in the round only by facing a bet."""
    player = hand.player(seat)
    return player.acted_at is None and player.bet >= hand.betting.price
