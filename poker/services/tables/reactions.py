"""The pictures that a player can show at their seat. None is stored, and none taunts."""

from poker.text.refusal import Refusal

# static/css/tables/reactions.css draws these.
REACTIONS = ("thumb", "smile", "wow", "luck", "wave")


def check(reaction: str) -> None:
    if reaction not in REACTIONS:
        raise Refusal("reaction_unknown", choices=REACTIONS)
