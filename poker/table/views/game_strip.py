"""The strip above the felt, which explains a game that is new or coming."""

from typing import NamedTuple

from poker.table.seat import Seat
from poker.table.state import Table
from poker.table.views.games import Named, named, next_boards, next_game
from poker.table.views.mix import Ahead, MixView, mix_view, way_ahead


class GameStripView(NamedTuple):
    game: Named | None = None
    is_next: bool = False  # and not that of the hand in play
    is_new: bool = False
    next: Named | None = None  # when `game` is too new to make way for it
    ahead: Ahead | None = None


def game_parts(table: Table, person_id: int, is_first_hand: bool) -> dict[str, object]:
    seat = table.seat_of(person_id)
    ahead = way_ahead(table, seat)
    return {
        "game-strip": _strip(table, seat, is_first_hand, ahead),
        "mix": mix_view(table, seat, ahead) if ahead else MixView(),
    }


def _strip(table: Table, seat: Seat | None, is_first: bool, ahead: Ahead | None) -> GameStripView:
    coming = next_game(table), next_boards(table)
    now = (table.play.deal.stakes.game, table.play.deal.stakes.boards) if table.play else coming
    is_new = now[1] > 1 or (is_first if table.play else table.game_changes)
    is_newcomer = seat is None or seat.hands_dealt <= (1 if table.play else 0)
    is_strange = is_newcomer and not now[0].is_usual
    # The end of a bomb pot's second board is no news.
    if coming != now and (coming[0] is not now[0] or coming[1] > 1):
        if is_new or is_strange:
            return GameStripView(named(*now), False, is_new, named(*coming), ahead)
        return GameStripView(named(*coming), True, ahead=ahead)
    if is_new or is_strange or ahead:
        return GameStripView(named(*now), False, is_new, ahead=ahead)
    return GameStripView()
