"""A player's own hand, for whoever holds their account after staff could have taken it."""

from poker.history.seen import SeenHand


def masked(hand: SeenHand) -> SeenHand:
    """With only the cards that the table saw. The viewer keeps their seat, and so their result."""
    players = (
        each if hand.has_shown(each.seat) else each._replace(cards=()) for each in hand.players
    )
    return hand._replace(players=tuple(players), shuffle=hand.shuffle.for_outsiders())


def without_a_blind_viewer(hand: SeenHand) -> SeenHand:
    """For files and links, in which to name a viewer is to give their cards."""
    is_blind = hand.viewer is not None and not hand.player(hand.viewer).cards
    return hand._replace(viewer=None) if is_blind else hand
