"""Reading PHH, the Poker Hand History format: one hand's fields in, its checked set-up out."""

import re
import reprlib
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from poker.history.formats.phh_file import Fields
from poker.history.formats.phh_posts import as_played
from poker.rules.actions import Forced, Post
from poker.rules.games import GAMES, MOST_PLAYERS, POT_LIMIT_HOLDEM, Game, Stakes
from poker.rules.money import Chips
from poker.rules.pots import Rake
from poker.text.message import Message, Text
from poker.text.refusal import Refusal

VARIANTS = {code: game for code, game in GAMES.items() if game is not POT_LIMIT_HOLDEM}
# The other codes are our own.
STANDARD_VARIANTS = ("NT", "FT", "NS", "PO", "FO/8")
MOST_ACTIONS = 5000
_LARGEST = 10**15
_LARGEST_FLOAT = 10**13  # TOML's floats keep 15 digits, and cents take two
_NUMBER = re.compile(r"[0-9]{1,18}(\.[0-9]{1,18})?")
_AMOUNT_FIELDS = ("min_bet", "small_bet", "big_bet", "_rake_cap")
_AMOUNT_LISTS = ("starting_stacks", "antes", "blinds_or_straddles")
# These are not played, but cents in them show that round stakes are dollars.
_RESULT_LISTS = ("finishing_stacks", "winnings")


@dataclass(frozen=True)
class Unit:
    """Whole chips, or cents for a hand that is written in dollars and cents."""

    places: int

    def read(self, value: object, what: Text) -> Chips:
        if isinstance(value, bool) or not isinstance(value, int | float | Decimal):
            raise Refusal("phh_not_a_number", what=what, given=reprlib.repr(value))
        largest = _LARGEST_FLOAT if isinstance(value, float) else _LARGEST
        if not -largest < value < largest:
            raise Refusal("phh_too_large", what=what)
        if (exact := Decimal(str(value))) != round(exact, self.places):
            raise Refusal("phh_decimals", what=what, value=str(value))
        return int(exact * 10**self.places)

    def read_word(self, word: str) -> Chips:
        if not _NUMBER.fullmatch(word):
            raise Refusal("phh_not_an_amount", word=reprlib.repr(word))
        return self.read(Decimal(word), Message("phh_the_amount"))

    def number(self, amount: Chips) -> int | float:
        return amount / 10**self.places if self.places else amount

    def text(self, amount: Chips) -> str:
        return str(Decimal(amount).scaleb(-self.places))


@dataclass(frozen=True)
class WrittenHand:
    """A hand's set-up, in the engine's terms. Seats are PHH player numbers, from 1."""

    stakes: Stakes
    stacks: tuple[Chips, ...]
    blinds: tuple[Post, ...]
    actions: tuple[str, ...]  # without comments; some may be empty
    names: tuple[str, ...]
    unit: Unit

    def name(self, seat: int) -> str:
        return self.names[seat - 1]


def read_hand(fields: Fields) -> WrittenHand:
    game, fields = _game(fields), as_played(fields)
    written = _list(fields, "actions")
    if len(written) > MOST_ACTIONS:
        raise Refusal("phh_too_many_actions", most=MOST_ACTIONS, count=len(written))
    if not all(isinstance(action, str) for action in written):
        raise Refusal("phh_actions_not_text")
    actions = tuple(action.partition("#")[0].strip() for action in written)
    unit = _unit(fields, actions)

    stacks = _amounts(fields, "starting_stacks", unit)
    if not 2 <= len(stacks) <= MOST_PLAYERS:
        raise Refusal("players_in_a_hand", most=MOST_PLAYERS, count=len(stacks))
    if min(stacks) <= 0:
        raise Refusal("phh_empty_stack")
    antes = _amounts(fields, "antes", unit, players=len(stacks))
    blinds = _amounts(fields, "blinds_or_straddles", unit, players=len(stacks))

    # The second entries are the big blind's, heads-up too.
    is_for_the_table = sum(map(bool, antes)) == 1 and antes[1] > 0 and blinds[1] > 0
    if not is_for_the_table and (len(set(antes)) > 1 or antes[0] < 0):
        raise Refusal("phh_antes")

    sizes = max(blinds[0], 0), _big_blind(fields, game, unit), antes[1]
    stakes = Stakes(*sizes, _rake(fields, unit), game, big_blind_ante=is_for_the_table)
    return WrittenHand(stakes, stacks, _blinds(blinds), actions, _names(fields, len(stacks)), unit)


def _required(fields: Fields, key: str) -> Any:
    if key not in fields:
        raise Refusal("key_missing", key=key)
    return fields[key]


def _list(fields: Fields, key: str) -> list[Any]:
    value = _required(fields, key)
    if not isinstance(value, list):
        raise Refusal("phh_not_a_list", key=key)
    return value


def _amounts(fields: Fields, key: str, unit: Unit, players: int = 0) -> tuple[Chips, ...]:
    values = _list(fields, key)
    if players and len(values) != players:
        raise Refusal("phh_entries", key=key, count=len(values), players=players)
    return tuple(unit.read(value, Message("phh_an_entry", key=key)) for value in values)


def _game(fields: Fields) -> Game:
    variant = _required(fields, "variant")
    if not isinstance(variant, str) or variant not in VARIANTS:
        known = tuple(
            Message("phh_known_variant", code=game.code, name=game.name)
            for game in VARIANTS.values()
        )
        raise Refusal("phh_variant", variant=reprlib.repr(variant), known=known)
    return VARIANTS[variant]


def _unit(fields: Fields, actions: Iterable[str]) -> Unit:
    values = [fields.get(key) for key in _AMOUNT_FIELDS]
    values += [value for key in _AMOUNT_LISTS for value in _list(fields, key)]
    results = (fields.get(key) for key in _RESULT_LISTS)
    values += [value for result in results if isinstance(result, list) for value in result]
    raises = (action.split()[-1] for action in actions if "cbr" in action)
    values += [Decimal(word) for word in raises if _NUMBER.fullmatch(word)]
    written = (Decimal(value) for value in values if isinstance(value, float | Decimal))
    decimals = (value for value in written if value.is_finite())
    return Unit(2 if any(value != value.to_integral_value() for value in decimals) else 0)


def _big_blind(fields: Fields, game: Game, unit: Unit) -> Chips:
    is_fixed = game.is_fixed_limit
    key = "small_bet" if is_fixed else "min_bet"
    least_bet = unit.read(_required(fields, key), key)
    if least_bet <= 0:
        raise Refusal("phh_not_positive", key=key)
    if is_fixed and unit.read(_required(fields, "big_bet"), "big_bet") != 2 * least_bet:
        raise Refusal("phh_big_bet")
    return least_bet


def _blinds(amounts: tuple[Chips, ...]) -> tuple[Post, ...]:
    if 0 < amounts[1] < amounts[0]:
        raise Refusal("phh_blinds_order")
    seats = (2, 1) if len(amounts) == 2 else range(1, len(amounts) + 1)
    kinds = (Forced.SMALL_BLIND, Forced.BIG_BLIND, *[Forced.STRADDLE] * (len(amounts) - 2))
    return tuple(
        Post(seat, kind if amount > 0 else Forced.ENTRY, abs(amount))
        for seat, kind, amount in zip(seats, kinds, amounts, strict=True)
        if amount
    )


def _rake(fields: Fields, unit: Unit) -> Rake:
    basis_points = Unit(places=2).read(fields.get("_rake_percent", 0), "_rake_percent")
    cap = unit.read(fields["_rake_cap"], "_rake_cap") if "_rake_cap" in fields else None
    if not 0 <= basis_points <= 10_000:
        raise Refusal("phh_rake_percent")
    if cap is not None and cap < 0:
        raise Refusal("phh_rake_cap")
    return Rake(basis_points, cap)


def _names(fields: Fields, players: int) -> tuple[str, ...]:
    """Names are only for telling the hand, so a poor list is passed over, not refused."""
    names = fields.get("players")
    if (
        isinstance(names, list)
        and all(isinstance(name, str) and name and name.isprintable() for name in names)
        and len(set(names)) == len(names) == players
    ):
        return tuple(names)
    return tuple(f"p{seat}" for seat in range(1, players + 1))
