"""Checking what a downloaded hand says was paid for seven-deuce. Its pots are known to be right.

Chips can leave the table between the hand's end and the showing, so a payment has only a limit.
"""

from collections.abc import Iterator

from poker.history.seen import SeenHand
from poker.table.dealing.seven_deuce import is_seven_deuce, sole_winner
from poker.text.message import Message


def seven_deuce_faults(hand: SeenHand) -> Iterator[Message]:
    amount, taken = hand.stakes.seven_deuce, hand.seven_deuce
    if amount and (hand.event or not hand.stakes.game.deals_seven_deuce):
        yield Message("seven_deuce_not_played")
    if taken is None:
        return
    if taken.seat != sole_winner(hand.payout):
        yield Message("seven_deuce_not_winner", seat=taken.seat)
    elif not (hand.has_shown(taken.seat) and is_seven_deuce(hand.player(taken.seat).cards)):
        yield Message("seven_deuce_not_shown", seat=taken.seat)
    payers = [share.seat for share in taken.paid]
    if not 0 < len(payers) == len(set(payers) & (set(hand.placement.dealt_in) - {taken.seat})):
        yield Message("seven_deuce_wrong_payers")
        return
    for seat, paid in taken.paid:
        most = min(amount, hand.player(seat).finishing_stack)
        if not 0 < paid <= most:
            yield Message("seven_deuce_wrong_amount", seat=seat, paid=paid, most=most)
