"""All that anyone at the table may know."""

from collections.abc import Iterable
from typing import NamedTuple

from poker.rules.money import Cents
from poker.table.dealing.deal import Play
from poker.table.dealing.extras import hands_until_bomb_pot
from poker.table.state import Phase, Table
from poker.table.views.boards import board_parts
from poker.table.views.deals import deal_view, next_deal_view
from poker.table.views.games import next_boards
from poker.table.views.hold import Hold, hold_on
from poker.table.views.pots import pot_view
from poker.table.views.result import result_view
from poker.table.views.seats import seat_view
from poker.table.views.terms import terms_view
from poker.table.views.winners import winning_cards


class StatusView(NamedTuple):
    wants_players: bool = False
    is_shuffling: bool = False
    clock_is_held: bool = False
    hold: Hold | None = None
    bomb_ante: Cents = 0  # of the hand that is being shuffled
    awaits_pages: bool = False
    bomb_boards: int = 1


class BombView(NamedTuple):
    is_next: bool


class RailView(NamedTuple):
    """Those who are here without a seat."""

    watchers: int
    waiting: tuple[str, ...]


def public_parts(table: Table) -> dict[str, object]:
    bomb_ante = _coming_bomb_ante(table)
    return {
        **public_hand_parts(table, range(1, table.settings.seat_count + 1)),
        "terms": terms_view(table),
        "bomb": BombView(is_next=bool(bomb_ante)),
        "result": result_view(table.play, table.cleared),
        "status": StatusView(
            wants_players=table.phase is Phase.WAITING,
            is_shuffling=table.phase is Phase.BEFORE_HAND and not _with_rabbit(table),
            clock_is_held=table.clock_is_held,
            hold=hold_on(table),
            bomb_ante=bomb_ante if table.phase is Phase.BEFORE_HAND else 0,
            awaits_pages=bool(table.awaited),
            bomb_boards=next_boards(table) if table.phase is Phase.BEFORE_HAND else 1,
        ),
        "deal": deal_view(table),
        "rail": RailView(
            watchers=len(table.present - {seat.person.id for seat in table.seats.values()}),
            waiting=tuple(waiter.person.name for waiter in table.waiting_list),
        ),
        "next-deal": next_deal_view(table),
    }


def public_hand_parts(table: Table, seats: Iterable[int]) -> dict[str, object]:
    """Those that change as a hand goes on."""
    play, lit = table.play, winning_cards(table.play)
    parts: dict[str, object] = {f"seat-{number}": seat_view(table, number, lit) for number in seats}
    return parts | board_parts(play or _with_rabbit(table)) | {"pot": pot_view(play, table.cleared)}


def _with_rabbit(table: Table) -> Play | None:
    """Its board stays out until the next deal, as cards that were shown do."""
    return table.cleared if table.cleared and table.cleared.rabbit else None


def _coming_bomb_ante(table: Table) -> Cents:
    is_next = hands_until_bomb_pot(table) == 0
    return (table.coming or table.settings).extras.bomb_ante if is_next else 0
