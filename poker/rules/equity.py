"""Each hand's expected share of the pot, once all are face up and only cards are to come."""

from collections.abc import Collection, Iterable, Mapping

from poker.rules.best_hand import place
from poker.rules.cards import Card, Cards
from poker.rules.games import Game
from poker.rules.pots import Half
from poker.rules.ranking import NO_HAND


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
        self.unseen: list[Card] = [card for card in game.deck if card not in seen]
        self._wins = [dict.fromkeys(seats, 0.0) for seats in (holes, *side_pots)]
        self._boards = 0

    def count(self, run_outs: Iterable[Cards]) -> None:
        game, holes = self._game, self._holes.items()
        halves = (Half.HIGH, Half.LOW) if game.low else (Half.HIGH,)
        for run_out in run_outs:
            board = self._board + run_out
            places = [{seat: place(game, x, board, half) for seat, x in holes} for half in halves]
            for wins in self._wins:
                won = [winners for each in places if (winners := _best(wins, each))]
                for winners in won:
                    for seat in winners:
                        wins[seat] += 1 / len(won) / len(winners)
            self._boards += 1

    @property
    def shares(self) -> dict[int, float]:
        """Of the main pot, by seat, adding up to 1. A tie or a half counts for its part."""
        return {seat: wins / self._boards for seat, wins in self._wins[0].items()}

    @property
    def best_shares(self) -> dict[int, float]:
        """Of the last pot that each seat is in."""
        return {seat: wins / self._boards for pot in self._wins for seat, wins in pot.items()}


def _best(seats: Collection[int], places: Mapping[int, int]) -> list[int]:
    best = min([places[seat] for seat in seats])
    return [seat for seat in seats if places[seat] == best != NO_HAND]
