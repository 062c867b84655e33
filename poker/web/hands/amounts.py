"""Whether the pages of history write amounts in money or in big blinds."""

from flask import g
from flask_login import current_user

from poker.history.seen import SeenHand
from poker.rules.counting import Counting
from poker.services.accounts import preferences
from poker.web.core.current import signed_in, site
from poker.web.core.language import current_language


def prefers_big_blinds() -> bool:
    """Read once a request, since a list asks for every amount."""
    if "prefers_big_blinds" not in g:
        g.prefers_big_blinds = current_user.is_authenticated and _stored()
    return bool(g.prefers_big_blinds)


def counting_of(hand: SeenHand, in_blinds: bool = False) -> Counting:
    """`in_blinds` is for a list that is ranked in them, whatever its reader prefers."""
    return Counting(
        hand.unit, hand.stakes.big_blind, in_blinds or prefers_big_blinds(), current_language()
    )


def _stored() -> bool:
    with site().database.read() as connection:
        return preferences.load(connection, signed_in().person.id).big_blinds
