"""The buttons of the player to act."""

from typing import NamedTuple

from poker.rules.betting import Options
from poker.rules.money import Cents
from poker.table.seat import Seat
from poker.table.state import Table


class TurnView(NamedTuple):
    hand: int = 0
    turn: int = 0
    options: Options | None = None  # None unless it is the viewer's turn
    step: Cents = 0  # of the slider
    all_in: Cents = 0  # what a bet or raise of the whole stack goes to
    call_is_all_in: bool = False
    # The browser works the player's own quick sizes out from these three.
    price: Cents = 0
    pot: Cents = 0  # after a call
    is_preflop: bool = False
    bets_made: int | None = None  # in this round, at fixed-limit


def turn_view(table: Table, seat: Seat | None) -> TurnView:
    play, turn = table.play, table.turn
    if not (play and turn and seat and turn.seat == seat.number):
        return TurnView()
    hand, player = play.hand, play.hand.player(seat.number)
    all_in = player.bet + player.stack
    return TurnView(
        play.deal.number,
        len(hand.actions),
        turn,
        hand.stakes.small_blind,
        all_in,
        call_is_all_in=turn.call == player.stack,
        price=hand.betting.price,
        pot=hand.pot + turn.call,
        is_preflop=not hand.board,
        bets_made=hand.betting.full_bets if hand.stakes.game.is_fixed_limit else None,
    )
