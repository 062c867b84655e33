"""The steps of a replay, as the views that the felt draws."""

from functools import lru_cache
from typing import NamedTuple

from poker.history.replay.steps import Standing, Step, steps
from poker.history.seen import SeenHand
from poker.history.story import Line
from poker.rules.actions import Verb
from poker.rules.best_hand import BestHand, best_hand
from poker.rules.button import positions
from poker.rules.cards import Card, Cards
from poker.rules.money import Cents
from poker.table.views.boards import SecondBoardView, board_view
from poker.table.views.faces import initials
from poker.table.views.pots import PotView
from poker.table.views.private import HoleView, own_hand_name
from poker.table.views.seats import SeatView

# Asked for at every step, though it changes only with the street.
_best = lru_cache(maxsize=64)(best_hand)


class Frame(NamedTuple):
    lines: tuple[Line, ...]
    parts: dict[str, object]  # those that differ from the frame before; all, in the first
    opening_pot: Cents | None  # if a street begins here


def frames(hand: SeenHand) -> list[Frame]:
    made = []
    before: dict[str, object] = {}
    for step in steps(hand):
        parts = _parts(hand, step)
        changed = {id: view for id, view in parts.items() if view != before.get(id)}
        made.append(Frame(step.lines, changed, step.opening_pot))
        before = parts
    return made


def _parts(hand: SeenHand, step: Step) -> dict[str, object]:
    boards, names = step.boards, positions(hand.placement)
    winning = [_winning(hand, step, board) for board in range(len(boards))]
    fives = [{card for best in won.values() for card in best.cards} for won in winning]
    lit = frozenset().union(*fives)
    is_run_twice = len(boards) > 1
    first, *second = (
        board_view(board, five, [hand.player(seat).name for seat in won if is_run_twice])
        for board, five, won in zip(boards, fives, winning, strict=True)
    )
    won_with = None if is_run_twice else next((best.name for best in winning[0].values()), None)
    return {
        **{f"seat-{seat}": _seat(hand, step, seat, names[seat], lit) for seat in step.seats},
        **initials({player.seat: player.name for player in hand.players}),
        "board": first._replace(rabbit=step.rabbit),
        "second-board": SecondBoardView(*second),
        "pot": PotView(step.pot, _pots(hand, step), won_with, is_bomb_pot=hand.stakes.is_bomb_pot),
        "hole": _hole(hand, step, lit),
    }


def _winning(hand: SeenHand, step: Step, board: int) -> dict[int, BestHand]:
    """Of the last award that was paid on this board."""
    game, cards = hand.stakes.game, step.boards[board]
    return {
        seat: _best(game, hand.player(seat).cards, cards, award.half)
        for award in [each for each in step.paid if each.board == board][-1:]
        for seat in award.winners
        if seat in hand.shown
    }


def _seat(hand: SeenHand, step: Step, seat: int, position: str, lit: frozenset[Card]) -> SeatView:
    player, standing = hand.player(seat), step.seats[seat]
    face_up = player.cards if standing.is_face_up else standing.shown_singly
    is_out = (standing.verb is Verb.FOLD or standing.has_mucked) and not face_up
    return SeatView(
        seat,
        player.name,
        standing.stack,
        _label(standing, step, straddles=seat == hand.placement.straddle),
        position,
        standing.bet,
        standing.won,
        face_down=0 if is_out else hand.stakes.game.hole_cards - len(face_up),
        face_up=face_up,
        lit=_among(face_up, lit),
        is_acting=seat == step.to_act,
        gain=max(0, standing.stack - player.stack),
    )


def _label(standing: Standing, step: Step, straddles: bool) -> str:
    if standing.has_mucked:
        return "muck"
    if not standing.stack and not step.paid:
        return "all-in"
    if standing.verb:
        return standing.verb
    return "straddle" if straddles and standing.bet else ""


def _pots(hand: SeenHand, step: Step) -> tuple[Cents, ...]:
    """Chips in the middle fill the final pots in order: none starts until the last is full."""
    left, pots = step.pot - sum(standing.bet for standing in step.seats.values()), []
    for pot in hand.payout.pots:
        if left > 0:
            pots.append(min(left, pot.amount))
        left -= pot.amount
    return tuple(pots) if len(pots) > 1 else ()


def _hole(hand: SeenHand, step: Step, lit: frozenset[Card]) -> HoleView:
    if hand.viewer is None:
        return HoleView()
    if not (cards := hand.player(hand.viewer).cards):  # they are masked
        return HoleView(hand.viewer)
    if step.seats[hand.viewer].verb is Verb.FOLD:
        return HoleView(hand.viewer, cards, folded=True)
    name = own_hand_name(hand.stakes.game, cards, step.boards)
    return HoleView(hand.viewer, cards, name, lit=_among(cards, lit))


def _among(cards: Cards, lit: frozenset[Card]) -> Cards:
    return tuple(card for card in cards if card in lit)
