"""Showing each all-in hand's chance of winning, worked out in slices that let other tables run."""

import random
from collections.abc import Callable, Iterator
from itertools import combinations, islice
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
HANDS_A_SLICE = 200


class OddsView(NamedTuple):
    seat: int
    share: float | None = None
    is_estimate: bool = False
    run: int = 0  # which of two boards it is for; 0 if there is one
    main_share: float | None = None  # if `share` is of a side pot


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
        holes = {player.seat: player.hole for player in hand.still_in}
        board = hand.boards[hand.board_due]
        run = 0 if len(hand.boards) == 1 else 1 + hand.board_due
        side_pots = [pot.seats for pot in build_pots(hand.players, NO_RAKE)[1:]]
        equity = Equity(hand.stakes.game, holes, board, hand.board_cards, side_pots)
        run_outs, is_estimate = _run_outs(equity, board), not board
        while batch := list(islice(run_outs, HANDS_A_SLICE // len(holes))):
            equity.count(batch)
            gevent.sleep(0.001)  # a sleep of 0 would not let the sockets be read
        if hand is self._hand:
            main = {seat: equity.shares[seat] for seat in (side_pots[0] if side_pots else ())}
            views = (
                OddsView(seat, share, is_estimate, run, main.get(seat))
                for seat, share in equity.best_shares.items()
            )
            self._show({f"odds-{view.seat}": view for view in views})


def _run_outs(equity: Equity, board: Cards) -> Iterator[Cards]:
    to_come = Street.RIVER - len(board)
    if board:
        return combinations(equity.unseen, to_come)
    return (tuple(random.sample(equity.unseen, to_come)) for _ in range(SAMPLES))
