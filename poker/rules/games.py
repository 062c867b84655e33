"""The games that the engine plays, and what they are played for."""

from typing import NamedTuple

from poker.rules.limits import FixedLimit, NoLimit, PotLimit
from poker.rules.money import Chips
from poker.text.message import Message

MOST_PLAYERS = 10  # whose Omaha hands still leave the cards for two boards
USUAL_SEATS = 9


class Game(NamedTuple):
    code: str  # as in PHH, which has none for Pot-Limit Hold'em
    limit: NoLimit
    hole_cards: int = 2
    must_play: int | None = None  # exactly this many hole cards make a hand; any, if None

    @property
    def name(self) -> Message:
        return Message(f"game.{self.code}")

    @property
    def is_fixed_limit(self) -> bool:
        return isinstance(self.limit, FixedLimit)


NO_LIMIT_HOLDEM = Game("NT", NoLimit())
POT_LIMIT_HOLDEM = Game("PT", PotLimit())
FIXED_LIMIT_HOLDEM = Game("FT", FixedLimit())
POT_LIMIT_OMAHA = Game("PO", PotLimit(), hole_cards=4, must_play=2)

GAMES = {
    game.code: game
    for game in (NO_LIMIT_HOLDEM, POT_LIMIT_HOLDEM, FIXED_LIMIT_HOLDEM, POT_LIMIT_OMAHA)
}


class Rake(NamedTuple):
    basis_points: int = 0  # hundredths of a percent
    cap: Chips | None = None

    def on(self, amount: Chips) -> Chips:
        uncapped = amount * self.basis_points // 10_000
        return uncapped if self.cap is None else min(uncapped, self.cap)


NO_RAKE = Rake()


class Stakes(NamedTuple):
    small_blind: Chips
    big_blind: Chips
    ante: Chips = 0
    rake: Rake = NO_RAKE
    game: Game = NO_LIMIT_HOLDEM
    is_bomb_pot: bool = False  # antes only, and no betting before the flop
    big_blind_ante: bool = False  # the big blind alone pays the ante, for the table

    @property
    def ante_each(self) -> Chips:
        """What every player pays before the blinds."""
        return 0 if self.big_blind_ante else self.ante
