"""What a browser is told so that it can check a deal: before it, as it is made, and after it."""

from typing import NamedTuple

from poker.rules.cards import Cards
from poker.rules.open_seed import DealId, OpenSeed
from poker.table.dealing.deal import Play
from poker.table.seat import Seat
from poker.table.settings import Seconds
from poker.table.state import Table


class SealView(NamedTuple):
    seal: str
    deck_size: int


class SeedsView(NamedTuple):
    deal_id: str
    current_hash: str
    next_hash: str
    deck_size: int


class ClientSeedView(NamedTuple):
    """The table's word on which client seed it holds for the next deal."""

    client_seed: str  # empty without a seat


class DealView(NamedTuple):
    hand_number: int | None = None
    commitment: str = ""
    seats: tuple[int, ...] = ()  # in dealing order
    is_over: bool = False
    seed_due_at: Seconds | None = None  # at the latest, while an open seed is still secret
    # Of its game, whatever the shuffle held.
    deck_size: int = 0
    hole_cards: int = 0
    is_double_board: bool = False


def next_deal_view(table: Table) -> SealView | SeedsView:
    if table.seeds and isinstance(shuffle := table.next_shuffle, OpenSeed):
        return SeedsView(str(shuffle.commitment), *table.seeds.hashes, len(shuffle.cards))
    return SealView(str(table.sealed.commitment), len(table.sealed.order))


def client_seed_parts(seat: Seat | None) -> dict[str, object]:
    return {"client-seed": ClientSeedView(seat.client_seed if seat else "")}


def deal_view(table: Table) -> DealView:
    if (play := table.play or table.cleared) is None:
        return DealView()
    deal, due_at = play.deal, None
    # A seed that has dealt nothing has taken over from the one that dealt this hand.
    first_dealt_at = table.seeds.first_dealt_at if table.seeds else None
    if isinstance(deal.commitment, DealId) and first_dealt_at is not None:
        due_at = first_dealt_at + table.settings.timing.seed_after_first_hand
    return DealView(
        deal.number,
        str(deal.commitment),
        deal.placement.dealt_in,
        is_over=play.outcome is not None,
        seed_due_at=due_at,
        deck_size=len(deal.stakes.game.deck),
        hole_cards=deal.stakes.game.hole_cards,
        is_double_board=deal.stakes.boards > 1,
    )


def public_cards(play: Play) -> Cards:
    return sum(map(play.face_up, play.deal.placement.dealt_in), play.hand.board_cards + play.rabbit)


def own_cards(play: Play, seat: int) -> Cards:
    """Those that only this seat has seen."""
    hole, face_up = play.hand.player(seat).hole, play.face_up(seat)
    return () if seat in play.reclaimed else tuple(card for card in hole if card not in face_up)
