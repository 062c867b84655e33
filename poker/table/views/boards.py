"""The board, and the second one of a hand that is run twice."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from poker.rules.cards import Card, Cards
from poker.table.dealing.deal import Play
from poker.table.views.pots import winning_fives


class StreetView(NamedTuple):
    cards: Cards


class BoardView(NamedTuple):
    cards: Cards = ()
    lit: Cards = ()
    won_by: tuple[str, ...] = ()  # its half of the main pot, if there are two boards
    rabbit: Cards = ()

    def since(self, old: "BoardView") -> list[object]:
        """What to send to those who have `old`."""
        has_grown = old == BoardView(self.cards[: len(old.cards)]) and self == BoardView(self.cards)
        return [StreetView(self.cards[len(old.cards) :]) if has_grown else self]


class SecondBoardView(NamedTuple):
    board: BoardView | None = None


def board_view(cards: Cards, lit: Collection[Card], won_by: Sequence[str] = ()) -> BoardView:
    return BoardView(cards, tuple(card for card in cards if card in lit), tuple(won_by))


def board_parts(play: Play | None) -> dict[str, object]:
    first, *second = _boards(play) if play else [BoardView()]
    return {"board": first, "second-board": SecondBoardView(*second)}


def _boards(play: Play) -> list[BoardView]:
    if play.showings and play.rabbit:  # so there was no showdown
        return [BoardView(play.hand.board, rabbit=play.rabbit)]
    boards, entrants = play.hand.boards, play.deal.entrants
    if not (fives := winning_fives(play)):
        return list(map(BoardView, boards))
    return [
        board_view(
            board,
            sum(won.values(), ()),
            [entrants[seat].person.name for seat in won] if len(boards) > 1 else (),
        )
        for board, won in zip(boards, fives, strict=True)
    ]
