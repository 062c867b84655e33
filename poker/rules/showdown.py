"""The end of a hand: who is paid what, and who must show."""

from collections.abc import Iterator
from typing import NamedTuple

from poker.rules.actions import Verb
from poker.rules.best_hand import place
from poker.rules.cards import UNKNOWN, Cards
from poker.rules.hand import Hand
from poker.rules.money import Chips
from poker.rules.pots import NO_RAKE, Award, Half, Payout, Pot, build_pots, halved, split
from poker.rules.ranking import NO_HAND
from poker.rules.street import Street
from poker.text.refusal import Refusal

Places = dict[int, int]  # by seat


class Outcome(NamedTuple):
    payout: Payout
    shown: tuple[int, ...]  # the seats that must show, in the order that they do
    stacks: dict[int, Chips]  # by seat, after the pots are paid

    @property
    def pot(self) -> Chips:
        return self.payout.total

    @property
    def rake(self) -> Chips:
        return self.payout.rake

    def won_by(self, seat: int) -> Chips:
        return self.payout.won_by(seat)


def settle(hand: Hand) -> Outcome:
    if not hand.is_over:
        raise Refusal("hand_not_over")
    pots = build_pots(hand.players, hand.stakes.rake if hand.board else NO_RAKE)
    awards = tuple(_awards(hand, pots))
    stacks = {player.seat: player.stack for player in hand.players}
    for award in awards:
        for seat, amount in award.paid:
            stacks[seat] += amount
    return Outcome(Payout(pots, awards), _shown(hand, awards), stacks)


def _awards(hand: Hand, pots: tuple[Pot, ...]) -> Iterator[Award]:
    """Each pot is halved by board first, and then by high and low."""
    boards = hand.boards if len(hand.still_in) > 1 else hand.boards[:1]
    for board, cards in enumerate(boards):
        highs = _places(hand, cards, Half.HIGH)
        lows = _places(hand, cards, Half.LOW) if hand.stakes.game.low else {}
        for index, whole in enumerate(pots):
            pot = halved(whole)[board] if len(boards) > 1 else whole
            for half, part, seats in _halves(pot, highs, lows):
                paid = split(part.amount - part.rake, seats)
                yield Award(index, board, half, part.amount, part.rake, paid)


def _halves(pot: Pot, highs: Places, lows: Places) -> list[tuple[Half, Pot, tuple[int, ...]]]:
    if len(pot.seats) == 1:
        return [(Half.WHOLE, pot, pot.seats)]
    if not (high := _best(pot, highs)):
        raise Refusal("hands_unknown")
    if not (low := _best(pot, lows)):
        return [(Half.WHOLE, pot, high)]
    return list(zip((Half.HIGH, Half.LOW), halved(pot), (high, low), strict=True))


def _places(hand: Hand, board: Cards, half: Half) -> Places:
    """The strength of each hand at the showdown that is known and qualifies."""
    still_in = hand.still_in
    if len(still_in) < 2:
        return {}
    if UNKNOWN in board:
        raise Refusal("board_unknown")
    known = (player for player in still_in if UNKNOWN not in player.hole)
    places = {each.seat: place(hand.stakes.game, each.hole, board, half) for each in known}
    return {seat: strength for seat, strength in places.items() if strength != NO_HAND}


def _best(pot: Pot, places: Places) -> tuple[int, ...]:
    best = min((places[seat] for seat in pot.seats if seat in places), default=NO_HAND)
    return tuple(seat for seat in pot.seats if places.get(seat) == best)


def _shown(hand: Hand, awards: tuple[Award, ...]) -> tuple[int, ...]:
    seats = [player.seat for player in hand.still_in]
    if len(seats) < 2:
        return ()
    river_raisers = [
        action.seat
        for action in hand.actions
        if action.street is Street.RIVER
        and action.verb in (Verb.BET, Verb.RAISE)
        and action.seat in seats
    ]
    first = seats.index(river_raisers[-1]) if river_raisers else 0
    in_order = seats[first:] + seats[:first]
    must_show = {in_order[0], *(seat for award in awards for seat in award.winners)}
    return tuple(seat for seat in in_order if hand.turned_up or seat in must_show)
