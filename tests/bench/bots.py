"""Simple players for the real engine: honest ones of several styles, and one who dumps chips."""

from typing import NamedTuple

from poker.rules.actions import Forced, Post, Verb
from poker.rules.best_hand import place
from poker.rules.cards import DECK
from poker.rules.games import Stakes
from poker.rules.hand import Hand
from poker.rules.player import Player
from poker.rules.pots import Rake
from poker.rules.showdown import settle

STAKES = Stakes(5, 10, rake=Rake(300, 20))
BUY_IN = 100 * STAKES.big_blind
LOSER, WINNER = 1, 2  # the seats of a staged pair
RIVALS = 20  # random hands that a bot compares its own with


class Style(NamedTuple):
    plays: float  # the share of starting hands, at a table of six
    raises: float  # how often, with a good hand
    bluffs: float
    caution: float  # how much better a hand must be as the price grows


STYLES = (
    Style(0.16, 0.7, 0.05, 1.0),
    Style(0.22, 0.8, 0.15, 1.0),
    Style(0.40, 0.3, 0.03, 0.9),
    Style(0.35, 0.8, 0.25, 0.9),
)


def _score(hole):
    high, low = sorted(hole, reverse=True)
    paired, suited = high.rank == low.rank, high.suit == low.suit
    return 2 * high.rank + low.rank + 22 * paired + 3 * suited + 2 * (high.rank - low.rank == 1)


_SCORES = sorted(_score((a, b)) for a in DECK for b in DECK if a < b)
_BEATS = {score: (index + 1) / len(_SCORES) for index, score in enumerate(_SCORES)}


def session(chance, seats, hands, dumps=0, each=0, by_folding=True):
    """Each hand's changes by seat, and the seats at its showdown. Every stack starts it full.

    In `dumps` of the hands LOSER tries to pass `each` chips to WINNER.
    """
    styles = {seat: chance.choice(STYLES) for seat in range(1, seats + 1)}
    staged = chance.sample(range(hands), dumps)
    for number in range(hands):
        order = [(number + step) % seats + 1 for step in range(seats)]
        deck = chance.sample(DECK, len(DECK))
        players = [Player(seat, BUY_IN, (deck.pop(), deck.pop())) for seat in order]
        small, big = order[::-1] if seats == 2 else order[:2]
        blinds = Post(small, Forced.SMALL_BLIND, 5), Post(big, Forced.BIG_BLIND, 10)
        hand = Hand.start(STAKES, players, blinds)
        while not hand.is_over:
            if not (turn := hand.turn):
                hand = hand.deal_board(tuple(deck.pop() for _ in range(hand.cards_due)))
            elif number in staged and turn.seat in (LOSER, WINNER):
                hand = hand.act(turn.seat, *(_fold_it if by_folding else _show_it)(hand, each))
            else:
                hand = hand.act(turn.seat, *_honest(chance, hand, styles[turn.seat]))
        after = settle(hand).stacks
        showed = {player.seat for player in hand.still_in} if len(hand.still_in) > 1 else ()
        yield {seat: after[seat] - BUY_IN for seat in styles}, showed


def _honest(chance, hand, style):
    turn, me = hand.turn, hand.player(hand.turn.seat)
    if hand.board:
        own, rest = place(STAKES.game, me.hole, hand.board), set(DECK) - {*me.hole, *hand.board}
        cards = chance.sample(sorted(rest), 2 * RIVALS)
        rivals = zip(cards[:RIVALS], cards[RIVALS:], strict=True)
        strength = sum(own <= place(STAKES.game, hole, hand.board) for hole in rivals) / RIVALS
        least = 0.45
    else:
        strength = _BEATS[_score(me.hole)]
        least = 1 - min(0.9, style.plays * (2.5 if len(hand.players) == 2 else 1))
    price = min(1, (me.total + turn.call - STAKES.big_blind) / BUY_IN)
    needed = least + (1 - least) * style.caution * price ** (0.35 if hand.board else 0.2)
    is_good = strength > (2 + needed) / 3 or (not price and not hand.board and strength > needed)
    odds = style.raises if is_good else style.bluffs * (not turn.call)
    if turn.raise_to and chance.random() < odds:
        return _raise(turn, me.bet + turn.call + int((hand.pot + turn.call) * 0.7))
    return (Verb.FOLD if turn.call and strength < needed else turn.call_verb), 0


def _fold_it(hand, amount):
    """LOSER puts `amount` in and folds to WINNER's last raise. The others play on as usual."""
    turn, loser = hand.turn, hand.player(LOSER)
    if turn.seat == LOSER:
        if loser.total < amount and turn.raise_to and loser.bet + turn.call < amount:
            return _raise(turn, amount)
        return Verb.FOLD, 0
    if turn.raise_to and not loser.folded and loser.total >= amount:
        return _raise(turn, 0)
    return (Verb.FOLD if loser.folded and turn.call else turn.call_verb), 0


def _show_it(hand, amount):
    """They know each other's cards. If LOSER is behind on the river, they bet and are called."""
    turn, pair = hand.turn, (hand.player(LOSER), hand.player(WINNER))
    if turn.seat == LOSER and len(hand.board) == 5 and turn.raise_to and not pair[0].bet:
        losing, winning = (place(STAKES.game, each.hole, hand.board) for each in pair)
        if losing > winning:
            return _raise(turn, amount)
    return turn.call_verb, 0


def _raise(turn, to):
    return Verb.RAISE, min(max(to, turn.raise_to.least), turn.raise_to.most)
