"""Where the button and the blinds go, and who is dealt in."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from poker.rules.actions import Forced, Post
from poker.rules.games import Stakes


class Placement(NamedTuple):
    button: int
    small_blind: int
    big_blind: int
    entry_posts: tuple[int, ...]
    dealt_in: tuple[int, ...]  # clockwise from the left of the button
    straddle: int | None = None

    def blinds(self, stakes: Stakes) -> tuple[Post, ...]:
        if stakes.is_bomb_pot:
            return ()
        straddles = [] if self.straddle is None else [self.straddle]
        return (
            Post(self.small_blind, Forced.SMALL_BLIND, stakes.small_blind),
            Post(self.big_blind, Forced.BIG_BLIND, stakes.big_blind),
            *(Post(seat, Forced.STRADDLE, 2 * stakes.big_blind) for seat in straddles),
            *(Post(seat, Forced.ENTRY, stakes.big_blind) for seat in self.entry_posts),
        )


def clockwise(seats: Iterable[int], after: int) -> list[int]:
    """The seats from the left of `after`, which comes last if it is among them."""
    return sorted(seats, key=lambda seat: (seat <= after, seat))


def place_button(
    last_button: int | None,
    rotation: Collection[int],
    posting: Collection[int] = (),
    waiting: Collection[int] = (),
) -> Placement:
    """Place the next hand.

    `rotation` are the ready players who were dealt the last hand. Newcomers are either
    `posting` to be dealt in or `waiting` for the big blind. With no `last_button`, the button
    goes to the lowest seat.
    """
    ready = {*rotation, *posting, *waiting}
    if len(ready) < 2:
        raise ValueError("a hand needs two ready players")
    if last_button is None or len(rotation) < 2:
        rotation = ready

    button = min(ready) if last_button is None else clockwise(rotation, last_button)[0]
    small_blind = clockwise(rotation, button)[0]
    order = clockwise(ready, button)
    big_blind, *behind = order[order.index(small_blind) + 1 :]
    if big_blind == button:
        return Placement(button, button, small_blind, (), (small_blind, button))

    entry_posts = tuple(seat for seat in behind if seat in posting and seat not in rotation)
    playing = (seat for seat in behind if seat in rotation or seat in entry_posts)
    return Placement(
        button, small_blind, big_blind, entry_posts, (small_blind, big_blind, *playing)
    )


def positions(placement: Placement) -> dict[int, str]:
    """Each seat's name: BTN, SB, BB, UTG and so on. Heads-up, the button is BTN."""
    between = placement.dealt_in[2:-1]
    late = ["LJ", "HJ", "CO"][max(0, 4 - len(between)) :]
    early = ["UTG", "UTG+1", "UTG+2", "UTG+3"][: len(between) - len(late)]
    return {
        placement.small_blind: "SB",
        placement.big_blind: "BB",
        **dict(zip(between, early + late, strict=True)),
        placement.button: "BTN",
    }
