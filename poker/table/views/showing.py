"""What a player can turn up between one hand and the next."""

from typing import NamedTuple

from poker.rules.cards import Cards
from poker.rules.money import Cents
from poker.table.dealing import seven_deuce, showing
from poker.table.seat import Seat
from poker.table.state import Table


class ShowView(NamedTuple):
    hand: int | None = None  # None while there is nothing to offer
    cards: Cards = ()  # their own, until all are face up
    face_up: Cards = ()
    has_rabbit: bool = False
    is_hunted: bool = False  # its button stays, or Show cards would move under a finger
    collects: Cents = 0  # by showing a winning seven-deuce


def show_view(table: Table, seat: Seat | None) -> ShowView:
    if seat is None or (play := showing.own_last_hand(table, seat.person.id)) is None:
        return ShowView()
    has_rabbit = showing.has_rabbit(table, play)
    if play.is_face_up(seat.number):
        return ShowView(play.deal.number, has_rabbit=True) if has_rabbit else ShowView()
    hole = play.hand.player(seat.number).hole
    is_owed = seven_deuce.entitled(play) == seat.number
    dues = seven_deuce.dues(table, play, seat.number) if is_owed else ()
    return ShowView(
        play.deal.number,
        hole,
        play.face_up(seat.number),
        has_rabbit,
        bool(play.rabbit),
        sum(share.amount for share in dues),
    )
