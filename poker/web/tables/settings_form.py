"""The fields of any form that sets up a cash table. `table/faults.py` has the rules for them.

templates/tables/game_fields.html draws the game and its options.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from wtforms import BooleanField, RadioField, SelectChoice, SelectField

from poker.rules.games import GAMES, MOST_PLAYERS
from poker.rules.money import Cents
from poker.table import shortfalls
from poker.table.faults import faults_of
from poker.table.settings import MOST_HANDS_BETWEEN_BOMB_POTS, MOST_HANDS_PER_GAME, Settings
from poker.text.message import Message
from poker.web.core.edit_form import EditForm
from poker.web.core.language import _, current_language, lazy_
from poker.web.core.numbers_form import NumbersForm, typed_field
from poker.web.tables.games_form import (
    CHOICE,
    MIXES,
    GamesForm,
    game_option,
    games_as_typed,
    mix_field,
)

_UNREAD = -1  # outside every bound, so that nothing else is judged by it


class TableSettingsForm(GamesForm, EditForm, NumbersForm):
    """A subclass has the field `name`, and builds on `typed_over` in `applied_to`."""

    seats = RadioField(
        lazy_("Seats"), choices=[SelectChoice(str(n), str(n)) for n in range(2, MOST_PLAYERS + 1)]
    )
    mix = mix_field(*MIXES)
    hands_per_game = typed_field(lazy_("Hands per game"))
    small_blind = typed_field(lazy_("Small blind"))
    big_blind = typed_field(lazy_("Big blind"))
    least_buy_in = typed_field(lazy_("Smallest buy-in"))
    most_buy_in = typed_field(lazy_("Largest buy-in"))
    ante = typed_field(lazy_("Ante"))
    big_blind_ante = BooleanField(lazy_("Big-blind ante"))
    straddles = BooleanField(lazy_("Straddles"))
    run_twice = BooleanField(lazy_("Run it twice"))
    rabbit_hunt = BooleanField(lazy_("Rabbit hunt"))
    bomb_ante = typed_field(lazy_("Bomb pot ante"))
    bomb_every = typed_field(lazy_("Hands per bomb pot"))
    double_board = BooleanField(lazy_("Two boards"))
    bomb_game = SelectField(lazy_("Bomb pot game"))

    def __init__(self, typed: object, current: Settings) -> None:
        super().__init__(typed)
        self.current = self.settings = current  # `settings` is as typed, once it is valid
        own = [x.code for x in GAMES.values() if x.plays_two or x.code == current.extras.bomb_game]
        self.bomb_game.choices = [SelectChoice("", _("The table’s game")), *map(game_option, own)]

    def shortfalls_of(self, option: str) -> dict[shortfalls.Shortfall, bool]:
        """Whether each applies. The page has them all, to show as the form changes."""
        now = shortfalls.of(self.settings)
        return {each: each in now for each in shortfalls.possible() if each.option == option}

    def applied_to(self, settings: Settings) -> Settings:
        raise NotImplementedError

    def validate(self, extra_validators: Any = None) -> bool:
        super().validate(extra_validators)
        if self.bomb_game.errors:
            self["bomb_game"].errors = [Message("choose_from_the_list")]
        self.settings = self.applied_to(self.current)
        for option, message, bounds in faults_of(self.settings):
            if option not in self or self[option].errors:
                continue
            if bounds is None:
                self[option].errors = [message]
            elif self[option].data:  # an empty one only follows from another that is wrong
                least, most = map(self.unit.amount, bounds)
                self[option].errors = [Message("choose_amount", least=least, most=most)]
        return not self.errors

    def amount(self, name: str, if_empty: Cents | None = None) -> Cents:
        if if_empty is not None and not self[name].data:
            return if_empty
        return _UNREAD if (amount := self.parsed(name, self.parse_amount)) is None else amount

    def typed_over(
        self, settings: Settings, usual_buy_ins: Callable[[Cents], tuple[Cents, Cents]]
    ) -> Settings:
        """`usual_buy_ins` gives the least and the most for a big blind, for fields left empty."""
        big_blind, is_for_the_table = self.amount("big_blind"), self.big_blind_ante.data
        ante = self.amount("ante", if_empty=big_blind if is_for_the_table else 0)
        first, *others = self.chosen_games
        stakes = settings.stakes._replace(
            game=first,
            small_blind=self.amount("small_blind"),
            big_blind=big_blind,
            ante=ante,
            big_blind_ante=is_for_the_table and ante > 0,
        )
        extras = replace(
            settings.extras,
            straddles=self.straddles.data,
            run_twice=self.run_twice.data,
            rabbit_hunt=self.rabbit_hunt.data,
            bomb_ante=self.amount("bomb_ante", if_empty=0),
            bomb_every=self.read_whole("bomb_every", 1, MOST_HANDS_BETWEEN_BOMB_POTS, if_empty=0),
            double_board=self.double_board.data,
            bomb_game=self.bomb_game.data if self.bomb_game.data in GAMES else "",
            other_games=tuple(game.code for game in others),
            dealers_choice=self.mix.data == CHOICE,
            hands_per_game=self.read_whole("hands_per_game", 1, MOST_HANDS_PER_GAME, if_empty=0)
            if self.is_mixed
            else 0,
        )
        usual_least, usual_most = usual_buy_ins(stakes.big_blind)
        least = self.amount("least_buy_in", if_empty=usual_least)
        return replace(
            settings,
            name=self["name"].data or "",
            seat_count=MOST_PLAYERS if self.seats.errors else int(self.seats.data),
            stakes=stakes,
            least_buy_in=least,
            most_buy_in=self.amount("most_buy_in", if_empty=max(least, usual_most)),
            extras=extras,
            currency=self.unit,
        )


def as_typed(settings: Settings) -> dict[str, Any]:
    """What the fields start with, but for the buy-ins."""
    stakes, extras = settings.stakes, settings.extras
    typed = partial(settings.unit.typed, language=current_language())
    # Left empty, a big-blind ante follows a change of the blinds.
    usual_ante = stakes.big_blind if stakes.big_blind_ante else 0
    return {
        "name": settings.name,
        "seats": str(settings.seat_count),
        **games_as_typed(settings.games, extras.dealers_choice),
        "hands_per_game": str(extras.hands_per_game or ""),
        "small_blind": typed(stakes.small_blind),
        "big_blind": typed(stakes.big_blind),
        "ante": typed(stakes.ante) if stakes.ante != usual_ante else "",
        "big_blind_ante": stakes.big_blind_ante,
        "straddles": extras.straddles,
        "run_twice": extras.run_twice,
        "rabbit_hunt": extras.rabbit_hunt,
        "bomb_ante": typed(extras.bomb_ante) if extras.bomb_ante else "",
        "bomb_every": str(extras.bomb_every or ""),
        "double_board": extras.double_board,
        "bomb_game": extras.bomb_game,
    }
