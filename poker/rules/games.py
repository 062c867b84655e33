"""The games that the engine plays, and what they are played for."""

from dataclasses import dataclass
from typing import NamedTuple

from poker.rules.cards import DECK, SHORT_DECK, Cards
from poker.rules.limits import FixedLimit, NoLimit, PotLimit
from poker.rules.money import Chips
from poker.rules.pots import NO_RAKE, Half, Rake
from poker.rules.ranking import HIGH, LOW, SHORT_DECK_HIGH, Ranking
from poker.rules.street import Street
from poker.text.message import Message

MOST_PLAYERS = 10
USUAL_SEATS = 9


@dataclass(frozen=True, eq=False, repr=False)
class Game:
    """All that sets one game apart. Its names are in text/english/games.toml."""

    code: str  # as in PHH, where it has one
    word: str  # on the command line
    limit: NoLimit
    hole_cards: int = 2
    plays_two: bool = False  # a hand is exactly two hole cards and three of the board
    deck: Cards = DECK
    high: Ranking = HIGH
    low: Ranking | None = None  # which takes half of each pot

    def __repr__(self) -> str:
        return f"GAMES[{self.code!r}]"

    @property
    def name(self) -> Message:
        return Message(f"game.{self.code}")

    @property
    def short_name(self) -> Message:
        return Message(f"game_in_short.{self.code}")

    @property
    def difference(self) -> Message:
        """One line, for someone who knows No-Limit Hold'em."""
        return Message(f"game_differs.{self.code}")

    @property
    def anchor(self) -> str:
        """Of its part of the rules page."""
        return f"game-{self.code.lower().replace('/', '-')}"

    @property
    def is_usual(self) -> bool:
        """Then it needs no explaining."""
        return self is NO_LIMIT_HOLDEM

    @property
    def is_fixed_limit(self) -> bool:
        return isinstance(self.limit, FixedLimit)

    @property
    def deals_seven_deuce(self) -> bool:
        """As a whole hand."""
        return self.hole_cards == 2 and self.deck is DECK

    def ranking_of(self, half: Half) -> Ranking:
        return self.low if self.low and half is Half.LOW else self.high

    def most_players(self, board_cards: int = Street.RIVER) -> int:
        """That the deck can deal, with so many cards left for the boards."""
        return min(MOST_PLAYERS, (len(self.deck) - board_cards) // self.hole_cards)


NO_LIMIT_HOLDEM = Game("NT", "no-limit", NoLimit())
POT_LIMIT_HOLDEM = Game("PT", "pot-limit", PotLimit())
FIXED_LIMIT_HOLDEM = Game("FT", "fixed-limit", FixedLimit())
POT_LIMIT_OMAHA = Game("PO", "omaha", PotLimit(), hole_cards=4, plays_two=True)

GAMES = {
    game.code: game
    for game in (
        NO_LIMIT_HOLDEM,
        POT_LIMIT_HOLDEM,
        FIXED_LIMIT_HOLDEM,
        POT_LIMIT_OMAHA,
        Game("PO/8", "omaha-hi-lo", PotLimit(), hole_cards=4, plays_two=True, low=LOW),
        Game(
            "FO/8", "fixed-limit-omaha-hi-lo", FixedLimit(), hole_cards=4, plays_two=True, low=LOW
        ),
        Game("PO5", "five-card-omaha", PotLimit(), hole_cards=5, plays_two=True),
        Game("PO5/8", "five-card-omaha-hi-lo", PotLimit(), hole_cards=5, plays_two=True, low=LOW),
        Game("NS", "short-deck", NoLimit(), deck=SHORT_DECK, high=SHORT_DECK_HIGH),
    )
}


class Stakes(NamedTuple):
    small_blind: Chips
    big_blind: Chips
    ante: Chips = 0
    rake: Rake = NO_RAKE
    game: Game = NO_LIMIT_HOLDEM
    is_bomb_pot: bool = False  # antes only, and no betting before the flop
    big_blind_ante: bool = False  # the big blind alone pays the ante, for the table
    boards: int = 1  # that are dealt side by side: two in a double-board bomb pot
    seven_deuce: Chips = 0  # what each other player owes a winner who shows those cards

    @property
    def ante_each(self) -> Chips:
        """What every player pays before the blinds."""
        return 0 if self.big_blind_ante else self.ante
