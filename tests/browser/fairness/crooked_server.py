"""The real server, made to cheat in one way in each of its first hands at the 5¢/10¢ table.

Run as `python -m tests.browser.fairness.crooked_server --port P --instance DIR`.
Seat 1 is the victim.
"""

import sys
from enum import IntEnum, auto
from pathlib import Path

from poker.cli.serve import listen, serve
from poker.live.reach import Reach


class Sealed(IntEnum):
    """By hand number."""

    HONEST = auto()
    OTHER_SEAL = auto()  # named in the deal
    SEAL_USED_TWICE = auto()
    SWAPPED_HOLE_CARD = auto()
    FORGED_HOLE_CARD = auto()  # and passed off as the one at its place
    SWAPPED_BOARD_CARD = auto()
    ONE_CARD_AT_TWO_PLACES = auto()
    OTHER_DECK = auto()  # under the name of the seal that was shown
    DROPPED_SEED = auto()
    UNUSED_SEED = auto()  # though it is listed
    MISSING_SALT = auto()
    NO_PROOF = auto()
    HONEST_AGAIN = auto()
    DEAF = auto()  # to the victim's client seeds, from here on


class Open(IntEnum):
    OTHER_DECK = auto()
    DROPPED_SEED = auto()
    DENIED = auto()
    SKIPPED_NONCE = auto()


class Decks(IntEnum):
    """At a short deck table. It changes its game as the victim's client seeds arrive."""

    HONEST = auto()
    HONEST_CHANGE = auto()
    HONEST_THERE_AND_BACK = auto()
    THIRD_SEAL = auto()  # on coming back
    SHORT_DECK_IN_HOLDEM = auto()
    CARD_UNDER_SIX = auto()


def corrupt(app):
    # Imported in the worker, like the rest of the site.
    from tests.browser.fairness import cheats

    settings = app.extensions["site"].tables["nl10"].table.settings
    if settings.stakes.game is cheats.SHORT:
        cheats.with_both_decks()
    else:
        (cheats.with_open_seed if settings.extras.open_seed else cheats.with_sealed_deck)()


if __name__ == "__main__":
    _, _, port, _, instance = sys.argv
    sys.exit(serve([listen("127.0.0.1", int(port))], Path(instance), Reach(), amend=corrupt))
