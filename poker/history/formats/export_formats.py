"""The export formats, and the hands that each cannot express."""

from collections.abc import Callable, Mapping, Sequence
from textwrap import fill
from typing import NamedTuple

from poker.history.formats import phh_posts
from poker.history.formats.phh import STANDARD_VARIANTS, VARIANTS
from poker.history.formats.pokerstars_words import GAME_NAMES
from poker.history.seen import SeenHand
from poker.text.message import Message
from poker.text.words import words

VOID = Message("export_void")
WITHOUT_SEVEN_DEUCE = Message("export_without_seven_deuce")


class Format(NamedTuple):
    name: str
    why_not: Callable[[SeenHand], Message | None]  # None if it can express the hand
    comment: str = ""  # what starts a line that readers skip
    # Why other programs could not read a hand that it can express.
    why_only_ours: Callable[[SeenHand], Message | None] = lambda hand: None

    def why_left_out(self, hand: SeenHand) -> Message | None:
        """Of a file of many, where one hand that a reader stops at would cost it the rest."""
        return self.why_not(hand) or self.why_only_ours(hand)

    def left_out(self, numbers_by_reason: Mapping[Message, Sequence[int]]) -> str:
        """For the end of a file of many hands."""
        notes = (
            f"Left out, because {words(reason)}: hand{'s' if numbers[1:] else ''} "
            f"{', '.join(map(str, numbers))}. A hand's JSON download has all of it."
            for reason, numbers in numbers_by_reason.items()
        )
        lines = (fill(note, 100).splitlines() for note in notes)
        return "".join(f"{self.comment}{line}\n" for note in lines for line in note)


def _why_not_phh(hand: SeenHand) -> Message | None:
    if hand.stakes.game.code not in VARIANTS:
        return Message("phh_no_variant", game=hand.stakes.game.name)
    if hand.stakes.is_bomb_pot:
        return Message("phh_no_bomb_pot")
    if hand.is_run_twice:
        return Message("phh_no_second_board")
    return phh_posts.why_not(hand)


def _why_only_our_phh(hand: SeenHand) -> Message | None:
    game = hand.stakes.game
    return None if game.code in STANDARD_VARIANTS else Message("phh_own_variant", game=game.name)


def _why_not_text(hand: SeenHand) -> Message | None:
    if hand.stakes.game.code not in GAME_NAMES:
        return Message("pokerstars_no_game", game=hand.stakes.game.name)
    return Message("pokerstars_no_bomb_pot") if hand.stakes.is_bomb_pot else None


PHH = Format("PHH", _why_not_phh, comment="# ", why_only_ours=_why_only_our_phh)
TEXT = Format("PokerStars text", _why_not_text)
# By the ending of one hand's file.
FORMATS = {"txt": TEXT, "phh": PHH, "json": Format("JSON", lambda hand: None)}
