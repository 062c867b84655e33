"""The boards, and who took each."""

from collections.abc import Sequence
from typing import NamedTuple

from poker.rules.cards import Cards
from poker.rules.pots import Half
from poker.table.dealing.deal import Play, rabbit_by_board
from poker.table.views.winners import Winners, winners_of


class StreetView(NamedTuple):
    cards: Cards


class Taken(NamedTuple):
    what: str  # "whole", "high", "low", "scoop", or "no-low", which nobody takes
    names: tuple[str, ...] = ()


class BoardView(NamedTuple):
    cards: Cards = ()
    lit: Cards = ()
    won_by: tuple[Taken, ...] = ()  # if the pot has more parts than one
    rabbit: Cards = ()
    marks: tuple[str, ...] = ()

    def since(self, old: "BoardView") -> list[object]:
        """What to send to those who have `old`."""
        has_grown = old == BoardView(self.cards[: len(old.cards)]) and self == BoardView(self.cards)
        return [StreetView(self.cards[len(old.cards) :]) if has_grown else self]


class SecondBoardView(NamedTuple):
    board: BoardView | None = None


def board_parts(play: Play | None) -> dict[str, object]:
    if play is None:
        return boards_as_parts([()])
    return boards_as_parts(play.hand.boards, winners_of(play), play.rabbit if play.showings else ())


def boards_as_parts(
    boards: Sequence[Cards], winners: Winners | None = None, rabbit: Cards = ()
) -> dict[str, object]:
    if rabbit:  # so there was no showdown
        hunted = zip(boards, rabbit_by_board(rabbit, len(boards)), strict=True)
        first, *second = (BoardView(cards, rabbit=to_come) for cards, to_come in hunted)
    elif winners:
        first, *second = (_won(winners, board) for board in range(len(boards)))
    else:
        first, *second = map(BoardView, boards)
    return {"board": first, "second-board": SecondBoardView(*second)}


def _won(winners: Winners, board: int) -> BoardView:
    cards, lit = winners.boards[board], winners.lit(board)
    has_parts = len(winners.boards) > 1 or winners.game.low
    won_by = _taken(winners, board) if has_parts else ()
    return BoardView(cards, lit.among(cards), won_by, marks=lit.marks(cards))


def _taken(winners: Winners, board: int) -> tuple[Taken, ...]:
    awards = winners.on(board)
    taken = [Taken(x.half, tuple(winners.names[seat] for seat in x.winners)) for x in awards]
    if awards and winners.has_no_low(awards[0]):
        return *taken, Taken("no-low")
    is_scoop = len({seat for award in awards for seat in award.winners}) == 1
    if is_scoop and awards[-1].half is Half.LOW:
        return (Taken("scoop", taken[0].names),)
    return tuple(taken)
