"""Staff's forms: the rules of the monthly board, and a named series."""

import re
from collections.abc import Callable
from contextlib import suppress
from datetime import date
from types import SimpleNamespace
from typing import Any

from wtforms import BooleanField, Field, StringField

from poker.league.points import Formula
from poker.services.leaderboards.months import Rules
from poker.services.leaderboards.named_series import Plan
from poker.services.leaderboards.scope import FIRST_DAY, LAST_DAY, Scoring
from poker.text.message import Message
from poker.text.refusal import Refusal
from poker.tournament.structure import MOST_ENTRANTS
from poker.web.core.edit_form import Clash, EditForm
from poker.web.core.forms import passes, trimmed
from poker.web.core.language import lazy_, say
from poker.web.staff.pages import line_field
from poker.web.tournaments import form_time

LONGEST_NAME = 40
MOST_BEST = 999
FORMULAS = {each: Message(f"board_formula.{each}") for each in Formula}


def _check_formula(typed: str) -> None:
    if typed not in FORMULAS:
        raise Refusal("board_needs_formula")


def _number(least: int, most: int, *, may_be_empty: bool = False) -> Callable[[str], None]:
    def check(typed: str) -> None:
        is_right = re.fullmatch("[0-9]{1,4}", typed) and least <= int(typed) <= most
        if not (is_right or (may_be_empty and not typed)):
            raise Refusal("board_needs_number", least=least, most=most)

    return check


def _day(typed: str) -> date:
    with suppress(ValueError):
        if FIRST_DAY <= (day := date.fromisoformat(typed)) <= LAST_DAY:
            return day
    raise Refusal("board_needs_day")


class Ticks(Field):
    """Checkboxes that share a name, each with an id. Which ids exist is the service's to say."""

    data: tuple[int, ...]

    def process_formdata(self, valuelist: list[str]) -> None:
        ids = {int(each) if re.fullmatch("[0-9]{1,18}", each) else 0 for each in valuelist}
        self.data = tuple(sorted(ids))


class _ScoringForm(EditForm):
    zone = StringField(lazy_("Time zone"), [passes(form_time.check_zone)])
    formula = StringField(lazy_("Points"), [passes(_check_formula)])
    least_players = StringField(
        lazy_("Least players"), [passes(_number(2, MOST_ENTRANTS))], [trimmed]
    )
    best_of = StringField(
        lazy_("Best results"), [passes(_number(1, MOST_BEST, may_be_empty=True))], [trimmed]
    )

    def __init__(self, zone: str, scoring: Scoring, **others: Any) -> None:
        numbers = {"least_players": scoring.least_players, "best_of": scoring.best_of or ""}
        typed = {name: str(value) for name, value in numbers.items()}
        super().__init__(SimpleNamespace(zone=zone, formula=str(scoring.formula), **typed | others))

    @property
    def scoring(self) -> Scoring:
        least, best = int(self.least_players.data or ""), int(self.best_of.data or 0)
        return Scoring(Formula(self.formula.data or ""), least, best)

    @property
    def clashes(self) -> list[Clash]:
        """In words, where what is stored is a code or a list of ids."""
        ticked = [each for each in self if isinstance(each, Ticks)]
        said = {
            str(each.label.text): say(Message("log_board_events", count=len(each.object_data)))
            for each in ticked
        }
        said[str(self.formula.label.text)] = say(FORMULAS[Formula(self.formula.object_data)])
        return [Clash(label, said.get(label, value)) for label, value in super().clashes]


class MonthForm(_ScoringForm):
    counts_free = BooleanField(lazy_("Count free tournaments"))
    counts_sit_and_gos = BooleanField(lazy_("Count sit-and-gos that have a buy-in"))

    def __init__(self, rules: Rules) -> None:
        super().__init__(**rules._asdict())

    @property
    def rules(self) -> Rules:
        kinds = bool(self.counts_free.data), bool(self.counts_sit_and_gos.data)
        return Rules(self.zone.data or "", self.scoring, *kinds)


class SeriesForm(_ScoringForm):
    name = line_field(lazy_("Name"), lazy_("Give it a name."), LONGEST_NAME)
    first_day = StringField(lazy_("First day"), [passes(_day)], [trimmed])
    last_day = StringField(lazy_("Last day"), [passes(_day)], [trimmed])
    series_ids = Ticks(lazy_("Recurring events"))
    tournament_ids = Ticks(lazy_("Single tournaments"))

    def __init__(self, plan: Plan) -> None:
        days: dict[str, Any] = {"first_day": str(plan.first_day), "last_day": str(plan.last_day)}
        super().__init__(**plan._asdict() | days)

    @property
    def plan(self) -> Plan:
        days = _day(self.first_day.data or ""), _day(self.last_day.data or "")
        chosen = self.series_ids.data, self.tournament_ids.data
        return Plan(self.name.data or "", *days, self.zone.data or "", self.scoring, *chosen)
