"""Who won which half of which board, and with what. A table and a replay draw the same."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from poker.rules.best_hand import BestHand, best_hand, best_low
from poker.rules.cards import Card, Cards
from poker.rules.games import Game
from poker.rules.pots import Award, Half
from poker.table.dealing.deal import Play
from poker.text.message import Message


class Lit(NamedTuple):
    """The cards of winning fives."""

    cards: frozenset[Card] = frozenset()
    high: frozenset[Card] = frozenset()
    low: frozenset[Card] = frozenset()

    def among(self, cards: Cards) -> Cards:
        return tuple([card for card in cards if card in self.cards]) if self.cards else ()

    def marks(self, cards: Cards) -> tuple[str, ...]:
        """For each of those that are lit: `low`, `high low`, or nothing if only for high."""
        if not self.low:
            return ()
        return tuple(
            "" if card not in self.low else "high low" if card in self.high else "low"
            for card in self.among(cards)
        )


UNLIT = Lit()


class Winners(NamedTuple):
    game: Game
    boards: Sequence[Cards]
    names: Mapping[int, str]  # by seat
    shown: Mapping[int, Cards]  # the hands of the showdown, and so no others
    featured: Sequence[Award]  # those that the felt shows: one pot's on each board

    def best(self, award: Award, seat: int) -> BestHand:
        return best_hand(self.game, self.shown[seat], self.boards[award.board], award.half)

    def hand_name(self, award: Award) -> Message | None:
        seat = award.winners[0]
        return self.best(award, seat).name if seat in self.shown else None

    def has_no_low(self, award: Award) -> bool:
        """Not said of a hand that nobody called, or of a low that had a side pot to itself."""
        hole = self.shown.get(award.winners[0])
        if not (self.game.low and award.half is Half.WHOLE and hole):
            return False
        return best_low(self.game, hole, self.boards[award.board]) is None

    def on(self, board: int | None) -> list[Award]:
        """The featured awards that were won at a showdown."""
        shown = (each for each in self.featured if each.winners[0] in self.shown)
        return [each for each in shown if board in (None, each.board)]

    def lit(self, board: int | None = None) -> Lit:
        high: set[Card] = set()
        low: set[Card] = set()
        for award in self.on(board):
            for seat in award.winners:
                (low if award.half is Half.LOW else high).update(self.best(award, seat).cards)
        return Lit(frozenset(high | low), frozenset(high), frozenset(low))


def winners_of(play: Play) -> Winners | None:
    """With the main pot featured."""
    if (outcome := play.outcome) is None:
        return None
    hand, entrants = play.hand, play.deal.entrants
    return Winners(
        hand.stakes.game,
        hand.boards,
        {seat: entrant.person.name for seat, entrant in entrants.items()},
        {seat: hand.player(seat).hole for seat in outcome.shown},
        outcome.payout.of(pot=0),
    )


def winning_cards(play: Play | None) -> Lit:
    if play and play.outcome and play.outcome.shown and (winners := winners_of(play)):
        return winners.lit()
    return UNLIT
