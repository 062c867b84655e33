"""Checking a downloaded hand: its set-up, its cards, and then its play.

No fault names a card, so that a report can be passed on without giving a hand away.
"""

from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from poker.history.formats.download import Json, payout_json
from poker.history.seen import SeenHand
from poker.history.verification.deck import check_deck
from poker.history.verification.play import play_faults
from poker.history.verification.proof import Proof, SeedProof
from poker.history.verification.seven_deuce import seven_deuce_faults
from poker.rules.button import clockwise
from poker.rules.open_seed import DealId
from poker.table.dealing.extras import FEWEST_FOR_A_STRADDLE
from poker.text.message import Message


class Verdict(Enum):
    VERIFIED = auto()
    WRONG = auto()
    NOT_YET_REVEALED = auto()
    NO_CLIENT_SEEDS = auto()  # a shared copy of an open seed's hand, whose deck nobody can work out


class Verification(NamedTuple):
    verdict: Verdict
    faults: tuple[Message, ...] = ()


def verify(hand: SeenHand, proof: Proof, pots: Json | None = None) -> Verification:
    """`pots` are as a file has them."""
    # The later checks would only stumble over a table that could not have been dealt.
    if faults := [*_seating_faults(hand)] or [*_card_faults(hand), *_shuffle_faults(hand)]:
        return Verification(Verdict.WRONG, tuple(faults))

    faults, holes = check_deck(hand, proof)
    of_play = play_faults(hand, holes, pots or payout_json(hand.payout))
    if faults := [*faults, *(of_play or seven_deuce_faults(hand))]:
        return Verification(Verdict.WRONG, tuple(faults))
    if hand.shuffle.client_seeds is None:
        return Verification(Verdict.NO_CLIENT_SEEDS)
    is_secret = isinstance(proof, SeedProof) and proof.seed is None
    return Verification(Verdict.NOT_YET_REVEALED if is_secret else Verdict.VERIFIED)


def _seating_faults(hand: SeenHand) -> Iterator[Message]:
    button, small_blind, big_blind, entry_posts, dealt_in, straddle = hand.placement
    seats = list(dealt_in)
    if len(seats) < 2 or not _are_among(dealt_in, tuple(range(1, hand.table.seats + 1))):
        yield Message("wrong_seats", seats=hand.table.seats)
        return
    if seats[-1] != button or seats != clockwise(seats, button):
        yield Message("seats_not_clockwise", button=button)
    blinds = seats[::-1] if len(seats) == 2 else seats[:2]
    if [small_blind, big_blind] != blinds:
        yield Message("wrong_blinds", due=str(blinds), given=str([small_blind, big_blind]))
    if not _are_among(entry_posts, dealt_in[2:-1]):
        yield Message("wrong_entry_posts")
    if straddle is not None and not _may_straddle(hand, straddle):
        yield Message("wrong_straddle", seat=straddle)
    stakes = hand.stakes
    if len(seats) > (most := stakes.game.most_players(5 * stakes.boards)):
        yield Message("players_in_a_hand", most=most, count=len(seats))
    if (entry_posts or not stakes.ante_each) if stakes.is_bomb_pot else stakes.boards > 1:
        yield Message("wrong_bomb_pot")
    if not _are_among(hand.shown_by_choice, dealt_in):
        yield Message("wrong_shown_by_choice")
    if any(each.seat not in dealt_in for each in hand.shown_singly):
        yield Message("wrong_shown_singly")
    if hand.viewer is not None and hand.viewer not in seats:
        yield Message("viewer_not_dealt_in", seat=hand.viewer)


def _may_straddle(hand: SeenHand, seat: int) -> bool:
    stakes, placement = hand.stakes, hand.placement
    return (
        not (stakes.game.is_fixed_limit or stakes.is_bomb_pot)
        and len(placement.dealt_in) >= FEWEST_FOR_A_STRADDLE
        and seat == placement.dealt_in[2]
        and seat not in placement.entry_posts
        and hand.player(seat).stack - stakes.ante_each > 2 * stakes.big_blind
    )


def _are_among(some: tuple[int, ...], seats: tuple[int, ...]) -> bool:
    return len(set(some)) == len(some) and set(some) <= set(seats)


def _card_faults(hand: SeenHand) -> Iterator[Message]:
    size = hand.stakes.game.hole_cards
    for seat, _, _, _, cards in hand.players:
        is_visible = seat == hand.viewer or hand.has_shown(seat)
        if is_visible and len(cards) != size:
            yield Message("wrong_hole_cards", seat=seat, size=size, count=len(cards))
        elif cards and not is_visible:
            yield Message("cards_not_shown", seat=seat)
    if len(hand.board) > 5:
        yield Message("board_too_long", count=len(hand.board))
    second = sum(hand.boards[1:], ())
    if len(second) != (5 if hand.is_run_twice else len(hand.board) * (hand.stakes.boards - 1)):
        yield Message("wrong_second_board", count=len(second))
    if second[: hand.shared] != hand.board[: hand.shared]:
        yield Message("boards_not_shared")
    yield from _showing_faults(hand)
    boards = hand.board + second[hand.shared :] + hand.rabbit_cards
    known = sum((hand.known_of(player.seat) for player in hand.players), boards)
    if len(set(known)) < len(known):
        yield Message("card_twice")
    if not set(known) <= set(hand.stakes.game.deck):
        yield Message("card_of_another_deck", game=hand.stakes.game.name)


def _showing_faults(hand: SeenHand) -> Iterator[Message]:
    for seat in hand.placement.dealt_in:
        singly = hand.singly_shown_by(seat)
        if not len(set(singly)) == len(singly) < hand.stakes.game.hole_cards:
            yield Message("wrong_shown_singly")
        elif not set(singly) <= set(hand.known_of(seat)):
            yield Message("single_card_not_held", seat=seat)
    if rabbit := hand.rabbit:
        completes_board = len(rabbit.cards) == (5 - len(hand.board)) * hand.stakes.boards > 0
        if hand.event or rabbit.seat not in hand.placement.dealt_in or not completes_board:
            yield Message("wrong_rabbit")


def _shuffle_faults(hand: SeenHand) -> Iterator[Message]:
    commitment = hand.shuffle.commitment
    if isinstance(commitment, DealId) and commitment.table != hand.table.id:
        yield Message("wrong_shuffle_table", given=commitment.table, due=hand.table.id)
    seeds, seats = hand.shuffle.client_seeds, sorted(hand.placement.dealt_in)
    if seeds is not None and sorted(seeds) != seats:
        yield Message("wrong_client_seeds", given=str(sorted(seeds)), due=str(seats))
