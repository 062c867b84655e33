"""Who is due what, worked out afresh from the house rules, with PokerKit to rank the hands."""

from pokerkit import (
    OmahaEightOrBetterLowHand,
    OmahaHoldemHand,
    ShortDeckHoldemHand,
    StandardHighHand,
)

from poker.rules.cards import format_cards
from poker.rules.pots import NO_RAKE, build_pots

OMAHA, HI_LO = [OmahaHoldemHand], [OmahaHoldemHand, OmahaEightOrBetterLowHand]
HALVES = {"NS": [ShortDeckHoldemHand], "PO": OMAHA, "PO5": OMAHA}
HALVES |= dict.fromkeys(["NT", "PT", "FT"], (StandardHighHand,))
HALVES |= dict.fromkeys(["PO/8", "FO/8", "PO5/8"], HI_LO)


def ranked(kind, hole, board):
    """The greater is the better, and None is no low."""
    return kind.from_game_or_none(*(format_cards(each).replace(" ", "") for each in (hole, board)))


def shares(amount, count):
    return [amount // count + (place < amount % count) for place in range(count)]


def stacks_due(hand):
    stacks = {player.seat: player.stack for player in hand.players}
    for pot in build_pots(hand.players, hand.stakes.rake if hand.board else NO_RAKE):
        won = pot.amount - pot.rake
        if len(pot.seats) == 1:
            stacks[pot.seats[0]] += won
            continue
        for board, on_board in zip(hand.boards, shares(won, len(hand.boards)), strict=True):
            halves = [_winners(hand, x, pot.seats, board) for x in HALVES[hand.stakes.game.code]]
            halves = [winners for winners in halves if winners]
            for winners, half in zip(halves, shares(on_board, len(halves)), strict=True):
                for seat, share in zip(winners, shares(half, len(winners)), strict=True):
                    stacks[seat] += share
    return stacks


def _winners(hand, kind, seats, board):
    held = {seat: ranked(kind, hand.player(seat).hole, board) for seat in seats}
    best = max((each for each in held.values() if each is not None), default=None)
    return [seat for seat in seats if best is not None and held[seat] == best]
