"""Showing each all-in hand's share of the pot, worked out in slices that let other tables run."""

import random
from collections.abc import Callable
from itertools import combinations
from math import comb
from statistics import fmean
from time import perf_counter
from typing import NamedTuple

import gevent

from poker.rules.cards import Cards
from poker.rules.equity import Equity
from poker.rules.games import MOST_PLAYERS
from poker.rules.hand import Hand
from poker.rules.pots import NO_RAKE, build_pots
from poker.rules.street import Street
from poker.table.state import Table

# Before the flop there are 1.7 million boards. This many give a figure within about a point.
SAMPLES = 8000
# A game that is slower to rank makes do with fewer, so that the figures come before the flop.
FEWEST_SAMPLES = 2500
SLICE_SECONDS = 0.0006
MOST_SLICES = 500


class OddsView(NamedTuple):
    seat: int
    share: float | None = None
    is_estimate: bool = False
    run: int = 0  # which of two boards it is for; 0 if there is one
    main_share: float | None = None  # if `share` is of a side pot
    is_split: bool = False  # so that a share is no chance of winning


class Odds:
    def __init__(self, show: Callable[[dict[str, object]], None]) -> None:
        self._blank: dict[str, object] = {
            f"odds-{seat}": OddsView(seat) for seat in range(1, MOST_PLAYERS + 1)
        }
        self._show = show
        self._hand: Hand | None = None
        self._work: gevent.Greenlet | None = None
        show(self._blank)

    def follow(self, table: Table) -> dict[str, object]:
        """The parts to show at once. The figures come when they are ready."""
        play = table.running
        hand = play.hand if play and play.hand.turned_up and play.hand.cards_due else None
        if hand is self._hand:
            return {}
        self.stop()
        self._hand, self._work = hand, hand and gevent.spawn(self._work_out, hand)
        return self._blank

    def stop(self) -> None:
        if self._work is not None:
            self._work.kill(block=False)

    def _work_out(self, hand: Hand) -> None:
        game, holes = hand.stakes.game, {player.seat: player.hole for player in hand.still_in}
        run = 1 + hand.board_due if hand.is_run_twice else 0
        # Boards side by side are each for half, so a share of both is the mean of the two.
        boards = {hand.boards[hand.board_due]} if run else set(hand.boards)
        side_pots = [pot.seats for pot in build_pots(hand.players, NO_RAKE)[1:]]
        tallies = {x: Equity(game, holes, x, hand.board_cards, side_pots) for x in boards}
        is_estimate = False in [_count(equity, board) for board, equity in tallies.items()]
        if hand is not self._hand:
            return
        is_split = game.low is not None or hand.stakes.boards > 1
        in_side_pot = side_pots[0] if side_pots else ()
        views = (
            OddsView(
                seat,
                fmean(each.best_shares[seat] for each in tallies.values()),
                is_estimate,
                run,
                fmean(x.shares[seat] for x in tallies.values()) if seat in in_side_pot else None,
                is_split,
            )
            for seat in holes
        )
        self._show({f"odds-{view.seat}": view for view in views})


def _count(equity: Equity, board: Cards) -> bool:
    """Whether every board that can come was counted. A slice is as short in any game."""
    unseen, to_come = equity.unseen, Street.RIVER - len(board)
    is_exact = comb(len(unseen), to_come) <= FEWEST_SAMPLES
    samples = (tuple(random.sample(unseen, to_come)) for _ in range(SAMPLES))
    slices, ends = 0, perf_counter() + SLICE_SECONDS
    for counted, run_out in enumerate(combinations(unseen, to_come) if is_exact else samples, 1):
        equity.count([run_out])
        if perf_counter() >= ends:
            gevent.sleep(0.001)  # a sleep of 0 would not let the sockets be read
            slices, ends = slices + 1, perf_counter() + SLICE_SECONDS
            if slices >= MOST_SLICES and counted >= FEWEST_SAMPLES:
                break
    return is_exact
