"""A tournament's settings, as its creator types them."""

from collections import Counter
from dataclasses import replace
from types import SimpleNamespace
from typing import Any

from wtforms import HiddenField, RadioField, SelectChoice, StringField, TextAreaField

from poker.rules.games import MOST_PLAYERS
from poker.rules.money import Cents
from poker.rules.units import parse_chips
from poker.table.settings import LARGEST_BUY_IN
from poker.text.message import Message
from poker.tournament import structure as limits
from poker.tournament.presets import PRESETS
from poker.tournament.structure import Fault, Level, Structure
from poker.web.core.language import _, current_language, lazy_
from poker.web.core.numbers_form import typed_field
from poker.web.groups.field import GroupField, group_as_typed
from poker.web.home_games.form import CLOCKS, money_field
from poker.web.money.forms import OnceForm
from poker.web.tables.games_form import GamesForm, games_as_typed
from poker.web.tournaments.form_levels import Reading, read_levels, write_levels
from poker.web.tournaments.form_money import MoneyForm, money_as_typed
from poker.web.tournaments.form_payouts import read_payouts, write_payouts
from poker.web.tournaments.form_when import WhenForm, usual_when
from poker.web.tournaments.pasted.sheet import Sheet, read_sheet

SET_BY_A_PRESET = ("starting_chips", "minutes", "levels", "break_every", "late_levels")
_PACES = {"turbo": lazy_("Turbo"), "regular": lazy_("Regular"), "deep": lazy_("Deep")}
_ANSWERS = {"y": True, "n": False}
_FIELD_OF = {"timing": "clock", "other_games": "games"}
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


class TournamentForm(OnceForm, GamesForm, WhenForm, MoneyForm):
    name = StringField(lazy_("Name"), filters=[lambda typed: " ".join((typed or "").split())])
    preset = RadioField(
        lazy_("Pace"),
        choices=[SelectChoice(code, _PACES[code]) for code in PRESETS],
        validate_choice=False,
    )
    filled_from = HiddenField()
    group = GroupField()
    buy_in = typed_field(lazy_("Buy-in"))
    fee = typed_field(lazy_("Fee"))
    money = money_field()
    least_entrants = typed_field(lazy_("Least entrants"))
    most_entrants = typed_field(lazy_("Most entrants"))
    seats = _one_of(lazy_("Seats at a table"), {n: str(n) for n in range(2, MOST_PLAYERS + 1)})
    clock = RadioField(lazy_("Time to decide"))
    starting_chips = typed_field(lazy_("Starting chips"))
    minutes = typed_field(lazy_("Minutes a level"))
    levels = TextAreaField(lazy_("Levels"))
    big_blind_ante = _one_of(
        lazy_("Who pays the ante"),
        {"levels": lazy_("As written"), "y": lazy_("Big blind"), "n": lazy_("Everyone")},
    )
    break_every = typed_field(lazy_("Levels to a break"))
    break_minutes = typed_field(lazy_("Minutes a break"))
    late_levels = typed_field(lazy_("Levels of late entry"))
    reentries = typed_field(lazy_("Re-entries each"))
    payouts = TextAreaField(lazy_("Payouts"))
    # Not a box, whose absence from a request would turn deals off.
    allows_deals = _one_of(
        lazy_("Final-table deals"), {"y": lazy_("Allowed"), "n": lazy_("Not allowed")}
    )

    def __init__(self, model: Structure, preset: str, is_private: bool, **more: Any) -> None:
        model = replace(model, fee=0, guarantee=0, added=0, group_id=None) if is_private else model
        chosen = {"preset": preset, "filled_from": preset} | usual_when()
        super().__init__(SimpleNamespace(**_as_typed(model) | chosen | more))
        self._is_private, self.unit = is_private, model.currency
        self._model, self.numbers["buy_in"] = model, model.buy_in
        self.group.offer(model.group_id)
        seconds = sorted({*CLOCKS, model.timing.decision or CLOCKS[0]})
        self.clock.choices = [
            SelectChoice(f"{each:g}", _("%(count)s s", count=each)) for each in seconds
        ]
        self.kept: list[str] = []  # the labels of what a change of pace left as it was typed
        # These are set as it validates.
        self.sheet: Sheet | None = None
        self.reading: Reading | None = None
        self.adjustments: list[Message] = []  # where the structure differs from what was typed
        self.slips = {}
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
                self.kept.append(str(self[name].label.text))
        self.filled_from.data = self.preset.data

    def validate(self, extra_validators: Any = None) -> bool:
        super().validate(extra_validators)
        self.numbers, self.adjustments = {}, []
        values: dict[str, Any] = {
            name: self.read_whole(name, *bounds) for name, bounds in _WHOLE_NUMBERS.items()
        }
        minutes = self.read_whole("minutes", 1, limits.LONGEST_LEVEL)
        values |= {
            "buy_in": self.read_amount("buy_in", 0, LARGEST_BUY_IN),
            "fee": self._read_fee(),
            "starting_chips": self.read("starting_chips", parse_chips),
            "levels": self.parsed("levels", lambda typed: self._read_levels(typed, minutes)),
            "payouts": self.parsed(
                "payouts", lambda typed: read_payouts(typed, self.unit, current_language())
            ),
        }
        if breaks := self.sheet and self.sheet.breaks:
            values["break_every"] = breaks.every
            values["break_minutes"] = breaks.minutes or values["break_minutes"]
        level_count = len(values["levels"] or ())
        values |= self.read_money(values["buy_in"], values["late_levels"], level_count)
        self.read_when()
        if not self.errors:
            self.structure = Structure(self.name.data or "", **values, **self._chosen())
            try:
                self._make_room_for_payouts()
                self.structure.check()
            except Fault as fault:
                self.place(fault)
                self.adjustments = []
        return not self.errors

    def place(self, fault: Fault) -> None:
        self[_FIELD_OF.get(fault.field, fault.field)].errors = [fault.message]

    def _read_fee(self) -> Cents:
        """A freeroll drops the fee that the form came with. One that was typed is refused."""
        if self._is_private:
            return 0
        fee = self.read_amount("fee", 0, LARGEST_BUY_IN, 0)
        return 0 if self.is_freeroll and fee == self._model.fee else fee

    def _read_levels(self, typed: str, minutes: int) -> tuple[Level, ...]:
        self.sheet = read_sheet(typed)
        seats = MOST_PLAYERS if self.seats.errors else int(self.seats.data)
        at_a_table = min(seats, self.numbers.get("most_entrants", seats))
        payer = _ANSWERS.get(self.big_blind_ante.data)
        self.reading = read_levels(self.sheet, minutes, payer, at_a_table)
        return self.reading.levels

    def _chosen(self) -> dict[str, Any]:
        payer = self.reading.big_blind_ante if self.reading else None
        return {
            "game": self.chosen_games[0],
            "other_games": self.chosen_games[1:],
            "seats": int(self.seats.data),
            "timing": replace(self._model.timing, decision=_seconds(self.clock.data)),
            "currency": self.unit,
            "group_id": None if self._is_private else self.group.group_id,
            "big_blind_ante": self._model.big_blind_ante if payer is None else payer,
            "allows_deals": _ANSWERS[self.allows_deals.data],
        }

    def _make_room_for_payouts(self) -> None:
        places, most = len(self.structure.payouts), self.structure.most_entrants
        if places > most:
            raise Fault("payouts", "more_places_than_entrants", places=places, most=most)
        if places > self.structure.least_entrants:
            self.structure = replace(self.structure, least_entrants=places)
            self.adjustments.append(Message("least_entrants_raised", places=places))


def _seconds(chosen: str) -> float:
    return int(chosen) if chosen.isdecimal() else float(chosen)


def _as_typed(structure: Structure) -> dict[str, Any]:
    [(minutes, _)] = Counter(level.minutes for level in structure.levels).most_common(1)
    return {name: str(getattr(structure, name) or "") for name in _WHOLE_NUMBERS} | {
        **money_as_typed(structure),
        **group_as_typed(structure.group_id),
        "name": structure.name,
        "buy_in": structure.currency.typed(structure.buy_in, current_language()),
        "fee": structure.currency.typed(structure.fee, current_language()),
        **games_as_typed(structure.games),
        "seats": str(structure.seats),
        "clock": f"{structure.timing.decision:g}",
        "starting_chips": current_language().number(structure.starting_chips),
        "minutes": str(minutes),
        "levels": write_levels(structure.levels, minutes, structure.big_blind_ante),
        "big_blind_ante": "levels",
        "allows_deals": "y" if structure.allows_deals else "n",
        "payouts": write_payouts(structure.payouts, current_language()),
    }
