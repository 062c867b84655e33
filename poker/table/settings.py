"""What a table is set up to be. `faults.py` says what it may not be."""

from dataclasses import dataclass
from enum import StrEnum, auto
from typing import NamedTuple

from poker.rules.games import GAMES, Game, Stakes
from poker.rules.money import Cents
from poker.rules.pots import Rake
from poker.rules.units import DOLLARS, Unit
from poker.text.message import Message

Seconds = float

LARGEST_BLIND = 1000_00
LARGEST_BUY_IN = 100 * LARGEST_BLIND
MOST_BIG_BLIND_ANTE = 2  # big blinds, in a tournament
MOST_HANDS_BETWEEN_BOMB_POTS = 100
MOST_HANDS_PER_GAME = 100
MOST_RAKE = 10_00  # basis points
LONGEST_NAME = 24


@dataclass(frozen=True)
class Timing:
    decision: Seconds | None = 15  # None turns the clock off
    clock_callable_after: Seconds = 60  # with the clock off
    called_clock: Seconds = 30
    bank_at_first: Seconds = 30
    bank_gain: Seconds = 5
    hands_per_gain: int = 10
    bank_at_most: Seconds = 60
    after_deal: Seconds = 1.8
    after_street: Seconds = 1.2
    between_all_in_cards: Seconds = 1.8
    results_after_folds: Seconds = 2.2
    to_show_seven_deuce: Seconds = 2.5  # on top of that, whatever the winner holds
    results_after_showdown: Seconds = 5
    results_per_side_pot: Seconds = 1.5  # and for a low, or a bomb pot's second board
    before_hand: Seconds = 1.5
    to_read_a_new_game: Seconds = 2.5  # on top of that
    to_pick_a_card: Seconds = 4
    to_see_shown_cards: Seconds = 3
    lingers_at_most: Seconds = 9  # for both of those together, after one hand
    wait_after_restart: Seconds = 120
    offline_shown_after: Seconds = 6  # with no page open; a reload on a slow line takes less
    offline_after: Seconds = 20
    idle_seat: Seconds | None = 600  # None keeps an idle seat
    seat_held: Seconds = 60  # for the next on the waiting list
    least_buy_in_lasts: Seconds = 3600  # after leaving with more than the table's minimum
    # Of an open seed.
    hands_per_seed: int = 100
    seed_after_first_hand: Seconds = 3600
    seed_after_last_hand: Seconds = 300


@dataclass(frozen=True)
class Extras:
    entry_post: bool = True  # a newcomer posts a big blind, or waits for it
    straddles: bool = False
    run_twice: bool = False
    bomb_ante: Cents = 0  # 0 for no bomb pots
    bomb_every: int = 0  # hands; 0 for only when the host calls one
    open_seed: bool = False  # in place of the sealed deck, so that folded cards come out
    rabbit_hunt: bool = False
    double_board: bool = False  # in bomb pots
    bomb_game: str = ""  # its code, if bomb pots have a game of their own
    other_games: tuple[str, ...] = ()  # the codes of those that follow the table's first
    dealers_choice: bool = False  # among them all, in place of a rotation
    hands_per_game: int = 0  # 0 for a round of the table
    seven_deuce: Cents = 0  # from each other player


class Kind(StrEnum):
    HOUSE = auto()
    HOME = auto()
    TOURNAMENT = auto()


class Event(NamedTuple):
    """The tournament that a table deals for."""

    id: int
    name: str
    level: int
    buy_in: Cents = 0
    fee: Cents = 0


class State(StrEnum):
    OPEN = auto()
    PAUSED = auto()  # players keep their seats, and no hand is dealt
    CLOSED = auto()


@dataclass(frozen=True)
class Settings:
    id: str
    name: str
    seat_count: int
    stakes: Stakes
    least_buy_in: Cents
    most_buy_in: Cents
    timing: Timing
    state: State = State.OPEN
    extras: Extras = Extras()
    kind: Kind = Kind.HOUSE
    event: Event | None = None  # for its hands' records; not stored with the table
    game_id: str | None = None  # of a home game's cash table, whose money is in that game's book
    currency: Unit = DOLLARS  # not stored: it is the site's, its night's or its tournament's
    group_id: int | None = None  # of a house table at which only that group's members may play

    @property
    def unit(self) -> Unit:
        """What its stacks count."""
        return self.currency.chips if self.kind is Kind.TOURNAMENT else self.currency

    @property
    def games(self) -> tuple[Game, ...]:
        return self.stakes.game, *(GAMES[code] for code in self.extras.other_games)

    @property
    def game_name(self) -> Message:
        if self.extras.dealers_choice:
            return Message("dealers_choice")
        return Message("mixed_games") if self.extras.other_games else self.stakes.game.name


def house_table(
    id: str, name: str, seats: int, blinds: tuple[Cents, Cents], rake_cap: Cents
) -> Settings:
    """With the usual rake, buy-in and clock."""
    small_blind, big_blind = blinds
    stakes = Stakes(small_blind, big_blind, rake=Rake(basis_points=300, cap=rake_cap))
    return Settings(id, name, seats, stakes, 40 * big_blind, 100 * big_blind, Timing())


HOUSE_TABLES = (
    house_table("nl10", "Violet", seats=6, blinds=(5, 10), rake_cap=20),
    house_table("nl50", "Amethyst", seats=6, blinds=(25, 50), rake_cap=100),
    house_table("hu50", "Duel", seats=2, blinds=(25, 50), rake_cap=30),
    house_table("nl200", "Royal", seats=6, blinds=(100, 200), rake_cap=250),
)
