"""What a tournament is set up to be."""

from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from poker.rules.games import MOST_PLAYERS, NO_LIMIT_HOLDEM, USUAL_SEATS, Game
from poker.rules.money import Cents, Chips
from poker.rules.units import DOLLARS, Unit
from poker.table.settings import LARGEST_BUY_IN, MOST_BIG_BLIND_ANTE, Timing
from poker.text.message import Message, Value
from poker.text.refusal import Refusal

MOST_ENTRANTS = 200
MOST_REENTRIES = 10
MOST_REBUYS = 20
MOST_LEVELS = 60
MOST_STARTING_CHIPS = 1_000_000
LARGEST_GUARANTEE = 100 * LARGEST_BUY_IN
LARGEST_BLIND = 100_000_000
LONGEST_LEVEL = LONGEST_BREAK = 120  # minutes
USUAL_TIMING = Timing(idle_seat=None)
WHOLE = 100_00  # in basis points


class Level(NamedTuple):
    small_blind: Chips
    big_blind: Chips
    ante: Chips
    minutes: int


class ExtraTime(NamedTuple):
    """What the director has added to a level or a break, or taken from it."""

    number: int  # of the level. For a break, of the one to come.
    is_break: bool
    seconds: int


class Fault(Refusal):
    """Names the field of the structure that is wrong."""

    def __init__(self, field: str, code: str | Message, /, **values: Value) -> None:
        super().__init__(code, **values)
        self.field = field


@dataclass(frozen=True)
class Structure:
    name: str
    starting_chips: Chips
    levels: tuple[Level, ...]  # after the last, the blinds double each level
    buy_in: Cents = 0
    fee: Cents = 0
    game: Game = NO_LIMIT_HOLDEM
    seats: int = USUAL_SEATS
    least_entrants: int = 2
    most_entrants: int = MOST_ENTRANTS  # people; a re-entry is not another
    break_every: int = 0  # levels; 0 for no breaks
    break_minutes: int = 5
    late_levels: int = 0  # how many levels registration stays open for
    reentries: int = 0  # for each player
    payouts: tuple[int, ...] = ()  # in basis points; none to go by the size of the field
    timing: Timing = USUAL_TIMING
    currency: Unit = DOLLARS
    big_blind_ante: bool = False  # a level's ante is then one for the table
    guarantee: Cents = 0  # the house makes the prize pool up to this
    added: Cents = 0  # or else it adds this
    bounty: Cents = 0  # the part of each buy-in that lies on the player's head
    is_progressive: bool = False
    rebuy_levels: int = 0  # how many levels the rebuy period lasts; the add-on follows it
    rebuys: int = 0  # for each player, of the starting chips
    rebuy_price: Cents = 0
    add_on_chips: Chips = 0  # 0 for no add-on
    add_on_price: Cents = 0
    allows_deals: bool = True
    extra_time: tuple[ExtraTime, ...] = ()
    other_games: tuple[Game, ...] = ()  # that follow `game`, a level each, round and round
    group_id: int | None = None  # of the house's, if only that group's members may enter

    @property
    def has_house_money(self) -> bool:
        return bool(self.guarantee or self.added)

    @property
    def cost(self) -> Cents:
        return self.buy_in + self.fee

    @property
    def games(self) -> tuple[Game, ...]:
        return self.game, *self.other_games

    @property
    def game_name(self) -> Message:
        return Message("mixed_games") if self.other_games else self.game.name

    @property
    def games_in_full(self) -> Message:
        names = tuple(game.name for game in self.games)
        return Message("rotation_by_level", games=names) if self.other_games else self.game.name

    def game_at(self, level: int) -> Game:
        return self.games[(level - 1) % len(self.games)]

    def check(self) -> None:
        if not (1 <= len(self.name) <= 24 and self.name.isprintable() and self.name.strip()):
            raise Fault("name", "bad_tournament_name")
        if not 0 <= self.buy_in <= LARGEST_BUY_IN:
            raise Fault("buy_in", "buy_in_too_large", most=self.currency.amount(LARGEST_BUY_IN))
        if not 0 <= self.fee <= self.buy_in:
            raise Fault("fee", "fee_too_large")
        self._check_range("seats", 2, MOST_PLAYERS)
        self._check_games()
        self._check_range("most_entrants", 2, MOST_ENTRANTS)
        self._check_range("least_entrants", 2, self.most_entrants)
        self._check_range("starting_chips", 100, MOST_STARTING_CHIPS)
        self._check_levels()
        self._check_range("break_every", 0, MOST_LEVELS)
        self._check_range("break_minutes", 1, LONGEST_BREAK)
        self._check_range("late_levels", 0, len(self.levels))
        self._check_range("reentries", 0, MOST_REENTRIES)
        self._check_late_entry()
        self._check_payouts()
        self._check_house_money()
        self._check_bounty()
        self._check_rebuys()
        if self.timing.decision is None or self.timing.idle_seat is not None:
            raise Fault("timing", "tournament_needs_clock")

    def _check_range(self, field: str, least: int, most: int) -> None:
        if not least <= getattr(self, field) <= most:
            raise Fault(field, Message(f"structure_range.{field}", least=least, most=most))

    def _check_games(self) -> None:
        """None can be passed over, since all tables play the same."""
        for game in self.games:
            if self.seats > (most := game.most_players()):
                field = "game" if game is self.game else "other_games"
                raise Fault(field, "too_many_for_game", game=game.name, most=most)
        if len(set(self.games)) < len(self.games):
            raise Fault("other_games", "games_repeat")

    def _check_levels(self) -> None:
        if not 1 <= len(self.levels) <= MOST_LEVELS:
            raise Fault("levels", "bad_level_count", most=MOST_LEVELS)
        for number, (before, level) in enumerate(pairwise((self.levels[0], *self.levels)), 1):
            if fault := _fault_in(level, before, self.big_blind_ante):
                raise Fault("levels", "bad_level", number=number, why=fault)
        if self.starting_chips < 5 * self.levels[0].big_blind:
            raise Fault("starting_chips", "too_few_starting_chips")

    def _check_late_entry(self) -> None:
        if self.reentries and not self.late_levels:
            raise Fault("reentries", "reentries_need_late_entry")
        for number, level in enumerate(self.levels[: self.late_levels], 1):
            if level.big_blind >= self.starting_chips:
                message = Message("late_entry_too_short", number=number)
                raise Fault("late_levels", message)

    def _check_house_money(self) -> None:
        self._check_amounts(LARGEST_GUARANTEE, "guarantee", "added")
        if self.guarantee and self.added:
            raise Fault("added", "guarantee_or_added")

    def _check_bounty(self) -> None:
        if not 0 <= self.bounty <= self.buy_in:
            raise Fault("bounty", "bounty_over_buy_in")
        if self.is_progressive and not self.bounty:
            raise Fault("bounty", "progressive_needs_bounty")

    def _check_rebuys(self) -> None:
        self._check_range("rebuys", 0, MOST_REBUYS)
        self._check_range("rebuy_levels", 0, len(self.levels))
        self._check_range("add_on_chips", 0, 10 * self.starting_chips)
        self._check_amounts(LARGEST_BUY_IN, "rebuy_price", "add_on_price")
        if (self.rebuys or self.add_on_chips) and not self.rebuy_levels:
            raise Fault("rebuy_levels", "rebuys_need_period")
        if self.rebuy_levels and not (self.rebuys or self.add_on_chips):
            raise Fault("rebuys", "period_needs_rebuys")

    def _check_amounts(self, most: Cents, *fields: str) -> None:
        for field in fields:
            if not 0 <= getattr(self, field) <= most:
                raise Fault(field, "amount_past_most", most=self.currency.amount(most))

    def _check_payouts(self) -> None:
        if not (payouts := self.payouts):
            return
        for place, (above, share) in enumerate(pairwise((payouts[0], *payouts)), 1):
            if share <= 0:
                raise Fault("payouts", "place_pays_nothing", place=place)
            if share > above:
                raise Fault("payouts", "place_pays_more", place=place, above=place - 1)
        if sum(payouts) != WHOLE:
            raise Fault("payouts", "payouts_not_whole", percent=sum(payouts) / 100)
        if len(payouts) > self.least_entrants:
            message = Message(
                "too_many_places_paid", places=len(payouts), least=self.least_entrants
            )
            raise Fault("payouts", message)


def _fault_in(level: Level, before: Level, big_blind_ante: bool) -> Message | None:
    if not 0 < level.small_blind <= level.big_blind:
        return Message("level_blinds")
    if level.big_blind > LARGEST_BLIND:
        return Message("level_blind_too_large", most=LARGEST_BLIND)
    if not 0 <= level.ante <= level.big_blind * (MOST_BIG_BLIND_ANTE if big_blind_ante else 1):
        return Message("level_big_blind_ante") if big_blind_ante else Message("level_ante")
    if level.big_blind < before.big_blind or level.small_blind < before.small_blind:
        return Message("level_blinds_fall")
    if not 1 <= level.minutes <= LONGEST_LEVEL:
        return Message("level_length", most=LONGEST_LEVEL)
    return None
