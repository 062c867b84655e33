"""A newcomer's live post, for which PHH has no field.

An entry among the blinds would be a straddle, and change who acts first. So the post is written as
what it came to: part of the newcomer's first call or raise, or an ante if they folded.
`_live_posts` lets our own reader play the hand as it was.
"""

from poker.history.formats.phh_file import Fields
from poker.history.seen import SeenHand
from poker.rules.actions import Action, Forced, Verb
from poker.rules.button import clockwise
from poker.rules.limits import PotLimit
from poker.rules.street import Street
from poker.text.message import Message
from poker.text.refusal import Refusal

FIELD = "_live_posts"
NO_TURN = " # by the live post, with no turn"


def live_posts(hand: SeenHand) -> list[int] | None:
    """In full, however short the stack."""
    posting, amount = hand.placement.entry_posts, hand.stakes.big_blind
    return [amount * (each.seat in posting) for each in hand.players] if posting else None


def antes(hand: SeenHand) -> list[int]:
    """A big-blind ante is given as paid, since other readers take it before a short blind."""
    dead = _folded(hand) | _paid(hand, Forced.BIG_BLIND_ANTE)
    written = [hand.stakes.ante_each + dead.get(each.seat, 0) for each in hand.players]
    return written[::-1] if len(written) == 2 else written  # as PHH swaps the blinds


def with_calls_for_posts(hand: SeenHand) -> list[tuple[Action, str]]:
    """Each action and its commentary. A newcomer who got no turn calls where it would have come."""
    actions = [(action, "") for action in hand.actions]
    had_a_turn = {each.seat for each in hand.actions if each.street is Street.PREFLOP}
    placement, paid, index = hand.placement, _paid(hand), 0
    for seat in clockwise(placement.dealt_in, after=placement.straddle or placement.big_blind):
        if seat in paid and seat not in had_a_turn:
            actions.insert(index, (Action(seat, Street.PREFLOP, Verb.CALL, 0, False), NO_TURN))
        index += seat in paid or seat in had_a_turn
    return actions


def why_not(hand: SeenHand) -> Message | None:
    """None unless another reader would play the hand differently for the way a post is written."""
    if not hand.placement.entry_posts:
        return None
    if isinstance(hand.stakes.game.limit, PotLimit) and _has_raise_over_written_pot(hand):
        return Message("phh_post_and_pot_limit")
    post = max(_folded(hand).values(), default=0)
    most = hand.stakes.ante_each + post
    if post and any(each.stack < most and hand.won_by(each.seat) for each in hand.players):
        return Message("phh_post_and_side_pot")
    return None


def as_played(fields: Fields) -> Fields:
    """With each live post as a negative blind, which is how PokerKit writes one."""
    if FIELD not in fields:
        return fields
    posts, antes, blinds = (_wholes(fields, key) for key in (FIELD, "antes", "blinds_or_straddles"))
    if not len(posts) == len(antes) == len(blinds):
        raise Refusal("phh_posts_length")
    if any(post and blind for post, blind in zip(posts, blinds, strict=True)):
        raise Refusal("phh_post_and_blind")
    least, actions = min(antes, default=0), fields.get("actions")
    played: dict[str, object] = {
        "antes": [least if a == least + post else a for a, post in zip(antes, posts, strict=True)],
        "blinds_or_straddles": [blind - post for blind, post in zip(blinds, posts, strict=True)],
    }
    if isinstance(actions, list):  # an empty action does nothing, and keeps the others' numbers
        played["actions"] = [
            "" if isinstance(each, str) and each.endswith(NO_TURN) else each for each in actions
        ]
    return {**fields, **played}


def _has_raise_over_written_pot(hand: SeenHand) -> bool:
    dead = sum(min(ante, each.stack) for ante, each in zip(antes(hand), hand.players, strict=True))
    anted = _paid(hand, Forced.ANTE) | _paid(hand, Forced.BIG_BLIND_ANTE)
    unwritten = (Forced.ANTE, Forced.BIG_BLIND_ANTE, Forced.ENTRY)
    bets = {seat: amount for seat, kind, amount in hand.posts if kind not in unwritten}
    for (seat, street, verb, amount, _), _ in with_calls_for_posts(hand):
        if street is not Street.PREFLOP or verb is Verb.FOLD:
            continue
        price = max(hand.stakes.big_blind, *bets.values())
        bets[seat] = min(price, hand.player(seat).stack - anted.get(seat, 0))
        if verb is Verb.RAISE:
            if amount > price + dead + sum(bets.values()):
                return True
            bets[seat] = amount
    return False


def _paid(hand: SeenHand, what: Forced = Forced.ENTRY) -> dict[int, int]:
    return {seat: amount for seat, kind, amount in hand.posts if kind is what and amount}


def _folded(hand: SeenHand) -> dict[int, int]:
    """The live posts of those who folded at their first turn."""
    first_verbs = {action.seat: action.verb for action in reversed(hand.actions)}
    return {seat: paid for seat, paid in _paid(hand).items() if first_verbs.get(seat) is Verb.FOLD}


def _wholes(fields: Fields, key: str) -> list[int]:
    values = fields.get(key)
    if not isinstance(values, list) or not all(type(each) is int and each >= 0 for each in values):
        raise Refusal("phh_posts_not_whole", key=key)
    return values
