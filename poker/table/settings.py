"""What a table is set up to be."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum, auto
from typing import NamedTuple

from poker.rules.games import GAMES, MOST_PLAYERS, Game, Stakes
from poker.rules.money import Cents
from poker.rules.pots import Rake
from poker.rules.units import DOLLARS, Unit
from poker.text.message import Message
from poker.text.refusal import Refusal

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


class Fault(NamedTuple):
    """A form shows it at the field of that name, or shows the amounts that would do."""

    option: str
    message: Message
    bounds: tuple[Cents, Cents] | None = None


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

    def check(self) -> None:
        for fault in self.faults():
            raise Refusal(fault.message)

    def faults(self) -> Iterator[Fault]:
        """Every rule for a table's options, for forms, hosts and the command line alike."""
        yield from self._faults_of_names()
        yield from self._faults_of_amounts()
        yield from self._faults_of_games()
        stakes, extras, timing = self.stakes, self.extras, self.timing
        if not 2 <= self.seat_count <= MOST_PLAYERS:
            yield Fault("seats", Message("bad_seat_count", most=MOST_PLAYERS))
        if not 0 <= stakes.rake.basis_points <= MOST_RAKE:
            yield Fault("rake", Message("bad_rake_percent", most=MOST_RAKE // 100))
        if stakes.rake.basis_points and self.kind is not Kind.HOUSE:
            yield Fault("rake", Message("only_house_is_raked"))
        if None in (timing.decision, timing.idle_seat) and self.kind is not Kind.HOME:
            yield Fault("clock", Message("clock_needed"))
        if extras.straddles and self.seat_count < 4:
            yield Fault("straddles", Message("straddles_need_four"))
        if extras.straddles and all(game.is_fixed_limit for game in self.games):
            yield Fault("straddles", Message("fixed_limit_straddles"))
        if extras.open_seed and self.kind is not Kind.HOUSE:
            yield Fault("open_seed", Message("open_seed_house_only"))
        if not 0 <= extras.bomb_every <= (most := MOST_HANDS_BETWEEN_BOMB_POTS):
            yield Fault("bomb_every", Message("bomb_pots_too_rare", most=most))
        if extras.bomb_ante > 0 and not extras.bomb_every and self.kind is Kind.HOUSE:
            yield Fault("bomb_every", Message("bomb_pots_need_hands"))
        if (extras.bomb_every or extras.double_board or extras.bomb_game) and not extras.bomb_ante:
            yield Fault("bomb_ante", Message("bomb_pots_need_ante"))

    def _faults_of_games(self) -> Iterator[Fault]:
        """Another game that cannot seat everyone is passed over, so one must always do."""
        extras, games = self.extras, self.games
        for option, game in (("game", games[0]), ("bomb_game", GAMES.get(extras.bomb_game))):
            if game and (most := game.most_players()) < self.seat_count <= MOST_PLAYERS:
                yield Fault(option, Message("too_many_for_game", game=game.name, most=most))
        if len(set(games)) < len(games):
            yield Fault("other_games", Message("games_repeat"))
        if (extras.dealers_choice or extras.hands_per_game) and not extras.other_games:
            yield Fault("other_games", Message("mix_needs_games"))
        if not 0 <= extras.hands_per_game <= (most := MOST_HANDS_PER_GAME):
            yield Fault("hands_per_game", Message("bad_hands_per_game", most=most))
        if extras.seven_deuce > 0 and self.kind is not Kind.HOME:
            yield Fault("seven_deuce", Message("seven_deuce_home_only"))
        if extras.seven_deuce > 0 and not any(game.deals_seven_deuce for game in games):
            yield Fault("seven_deuce", Message("seven_deuce_needs_holdem"))

    def _faults_of_names(self) -> Iterator[Fault]:
        if not re.fullmatch(r"[a-z0-9][a-z0-9-]{0,23}", self.id):
            yield Fault("id", Message("bad_table_id"))
        if self.id == "new":
            yield Fault("id", Message("table_id_new"))
        if self.id.startswith("tourney-"):
            yield Fault("id", Message("table_id_tourney"))
        if not (len(self.name) <= LONGEST_NAME and self.name.isprintable() and self.name.strip()):
            of_game = Message("bad_game_name", most=LONGEST_NAME)
            yield Fault("name", of_game if self.kind is Kind.HOME else Message("bad_table_name"))

    def _faults_of_amounts(self) -> list[Fault]:
        stakes, found = self.stakes, []

        def bounded(option: str, amount: Cents, least: Cents, most: Cents, why: Message) -> Cents:
            """0 for one that is at fault, so that it puts no other in the wrong."""
            if least <= amount <= most:
                return amount
            found.append(Fault(option, why, (least, most)))
            return 0

        blinds = Message("bad_blinds", most=self.unit.amount(LARGEST_BLIND))
        buy_ins = Message("bad_buy_ins", most=self.unit.amount(LARGEST_BUY_IN))
        big = bounded("big_blind", stakes.big_blind, 1, LARGEST_BLIND, blinds)
        bounded("small_blind", stakes.small_blind, 1, big or LARGEST_BLIND, blinds)
        most_ante, why = big or LARGEST_BLIND, Message("ante_too_large")
        if stakes.big_blind_ante and self.kind is Kind.TOURNAMENT:
            most_ante, why = MOST_BIG_BLIND_ANTE * most_ante, Message("big_blind_ante_too_large")
        bounded("ante", stakes.ante, 0, most_ante, why)
        least = bounded("least_buy_in", self.least_buy_in, big or 1, LARGEST_BUY_IN, buy_ins)
        most = bounded("most_buy_in", self.most_buy_in, least or big or 1, LARGEST_BUY_IN, buy_ins)
        most = most or LARGEST_BUY_IN
        bounded("cap", stakes.rake.cap or 0, 0, most, Message("rake_cap_too_large"))
        bounded("bomb_ante", self.extras.bomb_ante, 0, most, Message("bomb_ante_too_large"))
        bounded("seven_deuce", self.extras.seven_deuce, 0, most, Message("seven_deuce_too_large"))
        return found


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
