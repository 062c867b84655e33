"""The pots in the middle of the felt, and where their chips go."""

from typing import NamedTuple

from poker.rules.hand import Hand
from poker.rules.money import Cents
from poker.rules.pots import NO_RAKE, Half, Payout, build_pots
from poker.table.dealing.deal import Play, SevenDeuce
from poker.table.views.winners import winners_of
from poker.text.message import Message


class PotView(NamedTuple):
    total: Cents  # with this round's bets
    pots: tuple[Cents, ...] = ()  # main and side pots so far, if there are several
    won_with: Message | None = None  # the hand that took the main pot, if there is one board
    paid_to: tuple[tuple[int, ...], ...] = ()  # the seats that chips fly to, in turn
    is_bomb_pot: bool = False
    seven_deuce: SevenDeuce | None = None


def pot_view(play: Play | None, cleared: Play | None = None) -> PotView:
    if play is None:
        return PotView(0, seven_deuce=cleared.seven_deuce if cleared else None)
    view = PotView(
        play.hand.pot, _several_pots(play.hand), is_bomb_pot=play.hand.stakes.is_bomb_pot
    )
    if play.outcome is None or (winners := winners_of(play)) is None:
        return view
    payout = play.outcome.payout
    won_with = winners.hand_name(payout.awards[0]) if payout.boards == 1 else None
    return view._replace(won_with=won_with, paid_to=_paid_to(payout), seven_deuce=play.seven_deuce)


def _several_pots(hand: Hand) -> tuple[Cents, ...]:
    if all(player.stack for player in hand.players):
        return ()
    collected = tuple(each._replace(total=each.total - each.bet) for each in hand.players)
    pots = tuple(pot.amount for pot in build_pots(collected, NO_RAKE))
    return pots if len(pots) > 1 else ()


def _paid_to(payout: Payout) -> tuple[tuple[int, ...], ...]:
    """Pot by pot, unless pots are split: then by board and half, or there would be too many."""
    is_split = len(payout.awards) > len(payout.pots)
    turns: dict[tuple[int, bool], dict[int, None]] = {}
    for award in payout.awards:
        turn = award.board if is_split else award.pot, award.half is Half.LOW
        turns.setdefault(turn, {}).update(dict.fromkeys(award.winners))
    return tuple(map(tuple, turns.values()))
