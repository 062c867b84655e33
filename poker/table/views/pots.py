"""The pots, and who won them with what."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from poker.rules.best_hand import BestHand, best_hand
from poker.rules.cards import Card, Cards
from poker.rules.hand import Hand
from poker.rules.money import Cents
from poker.rules.pots import (
    BOARD_NAMES,
    NO_RAKE,
    Award,
    Half,
    Payout,
    build_pots,
    pot_name,
    won_by_seat,
)
from poker.table.dealing.deal import Play
from poker.text.message import Message


class PotView(NamedTuple):
    total: Cents  # with this round's bets
    pots: tuple[Cents, ...] = ()  # main and side pots so far, if there are several
    won_with: Message | None = None  # the hand that took the main pot
    paid_to: tuple[tuple[int, ...], ...] = ()  # the winning seats of each pot
    is_bomb_pot: bool = False


class Win(NamedTuple):
    """One pot, or several in a row that went to the same players on one board."""

    pots: Message
    winners: tuple[tuple[str, Cents], ...]
    hand_name: Message | None
    rake: Cents


class ResultView(NamedTuple):
    wins: tuple[Win, ...] = ()


def pot_view(play: Play | None) -> PotView:
    if play is None:
        return PotView(0)
    view = PotView(
        play.hand.pot, _several_pots(play.hand), is_bomb_pot=play.hand.stakes.is_bomb_pot
    )
    if play.outcome is None:
        return view
    payout = play.outcome.payout
    if payout.boards > 1:
        by_board = (_winners(*payout.of(board=board)) for board in range(payout.boards))
        return view._replace(paid_to=tuple(by_board))
    paid_to = tuple(_winners(*payout.of(pot)) for pot in range(len(payout.pots)))
    return view._replace(won_with=_hand_name(play, payout.awards[0]), paid_to=paid_to)


def _several_pots(hand: Hand) -> tuple[Cents, ...]:
    if all(player.stack for player in hand.players):
        return ()
    collected = tuple(each._replace(total=each.total - each.bet) for each in hand.players)
    pots = tuple(pot.amount for pot in build_pots(collected, NO_RAKE))
    return pots if len(pots) > 1 else ()


def result_view(play: Play | None) -> ResultView:
    if play is None or play.outcome is None:
        return ResultView()
    return ResultView(tuple(_wins(play, play.outcome.payout)))


def _wins(play: Play, payout: Payout) -> Iterator[Win]:
    in_order = sorted(payout.awards, key=lambda each: (each.board, each.half is Half.LOW))
    for _, group in groupby(in_order, key=lambda each: (each.board, each.half, each.winners)):
        first, *_ = awards = list(group)
        name = _pot_names(first.pot, awards[-1].pot, len(payout.pots))
        name = BOARD_NAMES[first.board] if payout.boards > 1 else name
        if first.half is not Half.WHOLE:
            name = Message(f"half_of_pot.{first.half}", pot=name)
        yield _win(play, name, awards)


def winning_fives(play: Play | None) -> list[dict[int, Cards]]:
    """For each board, the cards with which each seat took any of the main pot at a showdown."""
    if play is None or (outcome := play.outcome) is None or not outcome.shown:
        return []
    fives: list[dict[int, Cards]] = [{} for _ in play.hand.boards]
    for award in outcome.payout.of(pot=0):
        for seat in award.winners:
            won = fives[award.board]
            won[seat] = won.get(seat, ()) + _best(play, seat, award).cards
    return fives


def winning_cards(play: Play | None) -> frozenset[Card]:
    return frozenset(card for won in winning_fives(play) for five in won.values() for card in five)


def _win(play: Play, name: Message, awards: Sequence[Award]) -> Win:
    won = won_by_seat(awards).items()
    winners = tuple((play.deal.entrants[seat].person.name, amount) for seat, amount in won)
    return Win(name, winners, _hand_name(play, awards[0]), sum(award.rake for award in awards))


def _winners(*awards: Award) -> tuple[int, ...]:
    return tuple(dict.fromkeys(share.seat for award in awards for share in award.paid))


def _pot_names(first: int, last: int, pots: int) -> Message:
    if first == last:
        return pot_name(first, pots)
    if first:
        return Message("side_pots", first=first, last=last)
    if last == pots - 1:
        return Message("all_pots")
    return Message("main_and_side_pots", count=last)


def _hand_name(play: Play, award: Award) -> Message | None:
    seat = award.winners[0]
    return _best(play, seat, award).name if play.outcome and seat in play.outcome.shown else None


def _best(play: Play, seat: int, award: Award) -> BestHand:
    hand = play.hand
    return best_hand(hand.stakes.game, hand.player(seat).hole, hand.boards[award.board], award.half)
