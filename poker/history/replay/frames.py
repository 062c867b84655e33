"""The steps of a replay, as the views that the felt draws."""

from typing import NamedTuple

from poker.history.replay.steps import Standing, Step, steps
from poker.history.seen import SeenHand
from poker.history.story import Line
from poker.rules.actions import Verb
from poker.rules.button import positions
from poker.rules.money import Cents
from poker.table.views.boards import boards_as_parts
from poker.table.views.faces import initials
from poker.table.views.holding import HoleView, holding
from poker.table.views.pots import PotView
from poker.table.views.seats import SeatView
from poker.table.views.winners import Lit, Winners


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
    winners, places = _winners(hand, step), positions(hand.placement)
    lit, is_bomb_pot = winners.lit(), hand.stakes.is_bomb_pot
    won_with = winners.hand_name(step.paid[-1]) if step.paid and len(step.boards) == 1 else None
    return {
        **{f"seat-{seat}": _seat(hand, step, seat, places[seat], lit) for seat in step.seats},
        **initials({player.seat: player.name for player in hand.players}),
        **boards_as_parts(step.boards, winners, step.rabbit),
        "pot": PotView(step.pot, _pots(hand, step), won_with, (), is_bomb_pot, step.seven_deuce),
        "hole": _hole(hand, step, lit),
    }


def _winners(hand: SeenHand, step: Step) -> Winners:
    """The pot that was paid last is featured, and on any other board the main pot."""
    last = {award.board: award.pot for award in step.paid[-1:]}
    return Winners(
        hand.stakes.game,
        step.boards,
        {player.seat: player.name for player in hand.players},
        {seat: hand.player(seat).cards for seat in hand.shown},
        [award for award in step.paid if award.pot == last.get(award.board, 0)],
    )


def _seat(hand: SeenHand, step: Step, seat: int, position: str, lit: Lit) -> SeatView:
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
        lit=lit.among(face_up),
        marks=lit.marks(face_up),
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


def _hole(hand: SeenHand, step: Step, lit: Lit) -> HoleView:
    if hand.viewer is None:
        return HoleView()
    if not (cards := hand.player(hand.viewer).cards):  # they are masked
        return HoleView(hand.viewer)
    if step.seats[hand.viewer].verb is Verb.FOLD:
        return HoleView(hand.viewer, cards, folded=True)
    return holding(hand.viewer, hand.stakes.game, cards, step.boards, lit)
