"""The fields that choose one game, or several that take turns, for a table or a tournament.

templates/tables/game_fields.html draws them, and static/js/home_games/game-fields.js keeps them
in step with each other.
"""

from typing import Any

from wtforms import RadioField, SelectChoice, SelectMultipleField
from wtforms.widgets import CheckboxInput

from poker.rules.games import GAMES, Game
from poker.text.message import Message
from poker.web.core.forms import TextForm
from poker.web.core.language import lazy_, lazy_say

ONE, ROTATION, CHOICE = "one", "rotation", "choice"
MIXES = {ONE: lazy_("One game"), ROTATION: lazy_("Rotation"), CHOICE: lazy_("Dealer’s choice")}
_ALWAYS_SHOWN = tuple(GAMES)[:4]


def mix_field(*offered: str) -> RadioField:
    return RadioField(lazy_("Mix"), choices=[SelectChoice(each, MIXES[each]) for each in offered])


def game_option(code: str) -> SelectChoice:
    return SelectChoice(code, lazy_say(GAMES[code].name))


class GamesForm(TextForm):
    game = RadioField(lazy_("Game"), choices=[game_option(code) for code in GAMES])
    mix = mix_field(ONE, ROTATION)
    games = SelectMultipleField(lazy_("Games in the mix"), option_widget=CheckboxInput())

    def __init__(self, obj: object = None) -> None:
        super().__init__(obj)
        if not self.mix.raw_data and not self.games.raw_data:  # a request that says nothing of it
            self.games.data = self.games.object_data
        # A mix is played in the order of this list, so the stored order leads it.
        in_order = dict.fromkeys((*self.games.object_data, *GAMES))
        self.games.choices = [game_option(code) for code in in_order]

    @property
    def is_mixed(self) -> bool:
        return self.mix.data in (ROTATION, CHOICE)

    @property
    def chosen_games(self) -> tuple[Game, ...]:
        """From the first, down the list and round again. The stored first stands in for none."""
        first = self.game.data if self.game.data in GAMES else self.game.object_data
        ticked = {first, *(self.games.data or ())} if self.is_mixed else {first}
        codes = [each.data for each in self.games if each.data in ticked]
        start = codes.index(first)
        return tuple(GAMES[code] for code in codes[start:] + codes[:start])

    @property
    def has_more_games(self) -> bool:
        """Whether anything that is folded away is in use, or at fault."""
        is_at_fault = bool(self.game.errors or self.mix.errors or self.games.errors)
        return self.is_mixed or self.is_folded(self.chosen_games[0].code) or is_at_fault

    def is_folded(self, code: str) -> bool:
        return code not in _ALWAYS_SHOWN

    def line_of(self, code: str) -> Message:
        return GAMES[code].difference

    def validate(self, extra_validators: Any = None) -> bool:
        super().validate(extra_validators)
        for name in ("game", "mix", "games"):
            if self[name].errors:
                self[name].errors = [Message("choose_from_the_list")]
        if self.is_mixed and len(self.chosen_games) < 2 and not self.games.errors:
            self["games"].errors = [Message("mix_needs_games")]
        return not self.errors


def games_as_typed(games: tuple[Game, ...], is_dealers_choice: bool = False) -> dict[str, Any]:
    return {
        "game": games[0].code,
        "mix": CHOICE if is_dealers_choice else ROTATION if games[1:] else ONE,
        "games": [game.code for game in games],
    }
