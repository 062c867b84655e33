"""A tournament's settings, as its creator types them."""

from collections import Counter
from dataclasses import replace
from types import SimpleNamespace
from typing import Any

from wtforms import HiddenField, RadioField, SelectChoice, StringField, TextAreaField

from poker.rules.games import GAMES, MOST_PLAYERS
from poker.rules.units import parse_chips
from poker.table.settings import LARGEST_BUY_IN
from poker.text.words import words
from poker.tournament import structure as limits
from poker.tournament.presets import PRESETS
from poker.tournament.structure import USUAL_TIMING, Fault, Level, Structure
from poker.web.core.numbers_form import typed_field
from poker.web.home_games.form import CLOCKS, money_field
from poker.web.money.forms import OnceForm
from poker.web.tournaments.form_levels import has_table_ante, read_levels, write_levels
from poker.web.tournaments.form_payouts import read_payouts, write_payouts
from poker.web.tournaments.form_when import WhenForm, usual_when
from poker.web.tournaments.pasted.sheet import Sheet, read_sheet

SET_BY_A_PRESET = ("starting_chips", "minutes", "levels", "break_every", "late_levels")
_LARGE_ANTES = {
    "share": "Share it among the table",
    "none": "Play without it",
    "each": "Everyone pays all of it",
}
_WHOLE_NUMBERS = {  # the least, the most, and what an empty field means
    "least_entrants": (2, limits.MOST_ENTRANTS, None),
    "most_entrants": (2, limits.MOST_ENTRANTS, None),
    "break_every": (0, limits.MOST_LEVELS, 0),
    "break_minutes": (1, limits.LONGEST_BREAK, 5),
    "late_levels": (0, limits.MOST_LEVELS, 0),
    "reentries": (0, limits.MOST_REENTRIES, 0),
}


def _one_of(label: str, choices: dict[Any, str]) -> RadioField:
    return RadioField(label, choices=[SelectChoice(str(key), choices[key]) for key in choices])


class TournamentForm(OnceForm, WhenForm):
    name = StringField("Name", filters=[lambda typed: " ".join((typed or "").split())])
    preset = RadioField(
        "Pace",
        choices=[SelectChoice(code, each.name) for code, each in PRESETS.items()],
        validate_choice=False,
    )
    filled_from = HiddenField()
    buy_in = typed_field("Buy-in")
    fee = typed_field("Fee")
    money = money_field()
    least_entrants = typed_field("Least entrants")
    most_entrants = typed_field("Most entrants")
    game = _one_of("Game", {code: words(game.name) for code, game in GAMES.items()})
    seats = _one_of("Seats at a table", {n: str(n) for n in range(2, MOST_PLAYERS + 1)})
    clock = _one_of("Time to decide", {seconds: f"{seconds} s" for seconds in CLOCKS})
    starting_chips = typed_field("Starting chips")
    minutes = typed_field("Minutes a level")
    levels = TextAreaField("Levels")
    large_antes = RadioField(
        "What to do with a big-blind ante",
        choices=[SelectChoice(*each) for each in _LARGE_ANTES.items()],
        validate_choice=False,
    )
    break_every = typed_field("Levels to a break")
    break_minutes = typed_field("Minutes a break")
    late_levels = typed_field("Levels of late entry")
    reentries = typed_field("Re-entries each")
    payouts = TextAreaField("Payouts")

    def __init__(self, model: Structure, preset: str, is_private: bool, **more: Any) -> None:
        chosen = {"preset": preset, "filled_from": preset} | usual_when()
        super().__init__(SimpleNamespace(**_as_typed(model) | chosen | more))
        self._is_private, self.unit = is_private, model.currency
        self.kept: list[str] = []  # the labels of what a change of pace left as it was typed
        # These are set as it validates.
        self.sheet: Sheet | None = None
        self.structure = model

    def follow_preset(self, over_changes: bool) -> None:
        """A pace fills only what was not typed, unless it is asked to go `over_changes`."""
        old, new = (PRESETS.get(each.data or "") for each in (self.filled_from, self.preset))
        if new is None or (new is old and not over_changes):
            return
        # A copy does not know which pace it came from.
        untouched = [_as_typed(each) for each in ([old] if old else PRESETS.values())]
        for name in SET_BY_A_PRESET:
            typed, usual = (self[name].data or "").split(), _as_typed(new)[name]
            if over_changes or any(typed == each[name].split() for each in untouched):
                self[name].data, self[name].raw_data = usual, None
            elif typed != usual.split():
                self.kept.append(self[name].label.text)
        self.filled_from.data = self.preset.data

    def validate(self, extra_validators: Any = None) -> bool:
        super().validate(extra_validators)
        values: dict[str, Any] = {
            name: self.read_whole(name, *bounds) for name, bounds in _WHOLE_NUMBERS.items()
        }
        minutes = self.read_whole("minutes", 1, limits.LONGEST_LEVEL)
        values |= {
            "buy_in": self.read_amount("buy_in", 0, LARGEST_BUY_IN),
            "fee": 0 if self._is_private else self.read_amount("fee", 0, LARGEST_BUY_IN, 0),
            "starting_chips": self.read("starting_chips", parse_chips),
            "levels": self.parsed("levels", lambda typed: self._read_levels(typed, minutes)),
            "payouts": self.parsed("payouts", lambda typed: read_payouts(typed, self.unit)),
        }
        if breaks := self.sheet and self.sheet.breaks:
            values["break_every"] = breaks.every
            values["break_minutes"] = breaks.minutes or values["break_minutes"]
        self.read_when()
        if not self.errors:
            timing = replace(USUAL_TIMING, decision=int(self.clock.data))
            values |= {"game": GAMES[self.game.data], "seats": int(self.seats.data)}
            self.structure = Structure(
                self.name.data or "", timing=timing, currency=self.unit, **values
            )
            try:
                self.structure.check()
            except Fault as fault:
                self.place(fault)
        return not self.errors

    @property
    def has_large_antes(self) -> bool:
        return self.sheet is not None and any(map(has_table_ante, self.sheet.levels))

    def place(self, fault: Fault) -> None:
        self["clock" if fault.field == "timing" else fault.field].errors = [fault.message]

    def _read_levels(self, typed: str, minutes: int) -> tuple[Level, ...]:
        self.sheet = read_sheet(typed)
        seats = MOST_PLAYERS if self.seats.errors else int(self.seats.data)
        at_a_table = min(seats, self.numbers.get("most_entrants", seats))
        sharing = {"share": at_a_table, "none": 0, "each": 1}.get(self.large_antes.data)
        return read_levels(typed, minutes, sharing)


def _as_typed(structure: Structure) -> dict[str, Any]:
    [(minutes, _)] = Counter(level.minutes for level in structure.levels).most_common(1)
    return {name: str(getattr(structure, name) or "") for name in _WHOLE_NUMBERS} | {
        "name": structure.name,
        "buy_in": structure.currency.typed(structure.buy_in),
        "fee": structure.currency.typed(structure.fee),
        "game": structure.game.code,
        "seats": str(structure.seats),
        "clock": f"{structure.timing.decision:g}",
        "starting_chips": f"{structure.starting_chips:,}",
        "minutes": str(minutes),
        "levels": write_levels(structure.levels, minutes),
        "payouts": write_payouts(structure.payouts),
    }
