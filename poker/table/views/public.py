"""All that anyone at the table may know."""

from collections.abc import Iterable
from typing import NamedTuple

from poker.rules.money import Cents
from poker.rules.shuffle import deal_id
from poker.table.extras import hands_until_bomb_pot
from poker.table.settings import Seconds
from poker.table.state import Phase, Table
from poker.table.views.boards import board_parts
from poker.table.views.hold import Hold, hold_on
from poker.table.views.pots import pot_view, result_view, winning_cards
from poker.table.views.seats import seat_view
from poker.table.views.terms import terms_view


class StatusView(NamedTuple):
    wants_players: bool = False
    is_shuffling: bool = False
    clock_is_held: bool = False
    hold: Hold | None = None
    bomb_ante: Cents = 0  # of the hand that is being shuffled


class BombView(NamedTuple):
    is_next: bool


class DealView(NamedTuple):
    hand_number: int | None = None
    deal_id: str = ""
    seats: tuple[int, ...] = ()  # in dealing order
    seed_due_at: Seconds | None = None  # at the latest; None once it is revealed


class RailView(NamedTuple):
    """Those who are here without a seat."""

    watchers: int
    waiting: tuple[str, ...]


class SeedsView(NamedTuple):
    current_hash: str
    next_hash: str
    revealed: str = ""  # the last seed that was retired
    revealed_hash: str = ""


def public_parts(table: Table) -> dict[str, object]:
    bomb_ante = _coming_bomb_ante(table)
    return {
        **public_hand_parts(table, range(1, table.settings.seat_count + 1)),
        "terms": terms_view(table),
        "bomb": BombView(is_next=bool(bomb_ante)),
        "result": result_view(table.play),
        "status": StatusView(
            wants_players=table.phase is Phase.WAITING,
            is_shuffling=table.phase is Phase.BEFORE_HAND,
            clock_is_held=table.clock_is_held,
            hold=hold_on(table),
            bomb_ante=bomb_ante if table.phase is Phase.BEFORE_HAND else 0,
        ),
        "deal": _deal(table),
        "rail": RailView(
            watchers=len(table.present - {seat.person.id for seat in table.seats.values()}),
            waiting=tuple(waiter.person.name for waiter in table.waiting_list),
        ),
        "seeds": _seeds(table),
    }


def public_hand_parts(table: Table, seats: Iterable[int]) -> dict[str, object]:
    """Those that change as a hand goes on."""
    play, lit = table.play, winning_cards(table.play)
    parts: dict[str, object] = {f"seat-{number}": seat_view(table, number, lit) for number in seats}
    return parts | board_parts(play) | {"pot": pot_view(play)}


def _coming_bomb_ante(table: Table) -> Cents:
    is_next = hands_until_bomb_pot(table) == 0
    return (table.coming or table.settings).extras.bomb_ante if is_next else 0


def _deal(table: Table) -> DealView:
    if (play := table.play or table.cleared) is None:
        return DealView()
    deal, due_at = play.deal, None
    # A seed that has dealt nothing has taken over from the one that dealt this hand.
    if (first_dealt_at := table.seed.first_dealt_at) is not None:
        due_at = first_dealt_at + table.settings.timing.seed_after_first_hand
    id = deal_id(deal.table_id, deal.seed_hash, deal.nonce)
    return DealView(deal.number, id, deal.placement.dealt_in, due_at)


def _seeds(table: Table) -> SeedsView:
    hashes, revealed = (table.seed.hash, table.next_seed.hash), table.revealed
    return SeedsView(*hashes, revealed.secret, revealed.hash) if revealed else SeedsView(*hashes)
