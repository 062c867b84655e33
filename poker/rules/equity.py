"""Each hand's chance of winning, once all are face up and only cards are to come."""

from collections.abc import Collection, Iterable, Mapping

from poker.rules.cards import DECK, Card, Cards
from poker.rules.games import Game
from poker.rules.ranking import place


class Equity:
    """A tally that can be fed a few boards at a time.

    It knows only the cards that everyone can see, so its figures say nothing of folded ones.
    """

    def __init__(
        self,
        game: Game,
        holes: Mapping[int, Cards],
        board: Cards,
        dead: Cards = (),
        side_pots: Iterable[Collection[int]] = (),
    ) -> None:
        """`dead` are other cards that are face up. `side_pots` are the seats in each, in order."""
        self._game, self._holes, self._board = game, holes, board
        seen = set(sum(holes.values(), board + dead))
        self.unseen: list[Card] = [card for card in DECK if card not in seen]
        self._wins = [dict.fromkeys(seats, 0.0) for seats in (holes, *side_pots)]
        self._boards = 0

    def count(self, run_outs: Iterable[Cards]) -> None:
        for run_out in run_outs:
            board = self._board + run_out
            places = {seat: place(self._game, hole, board) for seat, hole in self._holes.items()}
            for wins in self._wins:
                best = min([places[seat] for seat in wins])
                winners = [seat for seat in wins if places[seat] == best]
                for seat in winners:
                    wins[seat] += 1 / len(winners)
            self._boards += 1

    @property
    def shares(self) -> dict[int, float]:
        """Of the main pot, by seat, adding up to 1. A tie counts as a share of a win."""
        return {seat: wins / self._boards for seat, wins in self._wins[0].items()}

    @property
    def best_shares(self) -> dict[int, float]:
        """Of the last pot that each seat is in. Whoever wins an earlier one wins that too."""
        return {seat: wins / self._boards for pot in self._wins for seat, wins in pot.items()}
