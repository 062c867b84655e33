"""A table's settings, as staff type them."""

import re
import unicodedata
from dataclasses import replace
from decimal import Decimal
from types import SimpleNamespace
from typing import Any

from wtforms import BooleanField

from poker.rules.numbers import typed_number
from poker.rules.pots import Rake
from poker.table.faults import faults_of
from poker.table.settings import (
    LONGEST_NAME,
    MOST_RAKE,
    Settings,
    house_table,
)
from poker.text.refusal import Refusal
from poker.web.core.language import _, current_language, lazy_, say
from poker.web.core.numbers_form import typed_field
from poker.web.groups.field import GroupField, group_as_typed
from poker.web.staff.pages import line_field
from poker.web.tables.settings_form import TableSettingsForm, as_typed

# The least and most of each of `Timing`'s settings that the form has.
CLOCK = {
    "decision": (5, 120),
    "bank_at_first": (0, 300),
    "bank_gain": (0, 60),
    "hands_per_gain": (1, 100),
    "bank_at_most": (0, 300),
}
USUAL = house_table("", "", seats=6, blinds=(25, 50), rake_cap=100)


class TableForm(TableSettingsForm):
    name = line_field(lazy_("Name"), lazy_("Give the table a name."), longest=LONGEST_NAME)
    # Translators: a web address.
    address = typed_field(lazy_("Address"))
    group = GroupField()
    rake = typed_field(lazy_("Rake, in percent"))
    cap = typed_field(lazy_("Rake cap"))
    no_cap = BooleanField(lazy_("No cap"))
    open_seed = BooleanField(lazy_("Deal from an open seed"))
    decision = typed_field(lazy_("Seconds to decide"))
    # Translators: this and the next three labels are about the time bank.
    bank_at_first = typed_field(lazy_("Seconds at first"))
    bank_gain = typed_field(lazy_("Seconds gained"))
    hands_per_gain = typed_field(lazy_("Hands per gain"))
    bank_at_most = typed_field(lazy_("Seconds at most"))

    def __init__(self, current: Settings | None, others: list[Settings], is_operator: bool) -> None:
        super().__init__(_as_typed(current), current or USUAL)
        self._others = others
        self.group.offer(self.current.group_id)
        self.may_choose_shuffle = is_operator

    def validate(self, extra_validators: Any = None) -> bool:
        super().validate(extra_validators)
        self._check_names(self.settings)
        return not self.errors

    def applied_to(self, settings: Settings) -> Settings:
        """What the form does not have stays as it is."""
        settings = self.typed_over(settings, lambda big: (40 * big, 100 * big))
        usual_cap = min(2 * settings.stakes.big_blind, settings.most_buy_in)
        cap = None if self.no_cap.data else self.amount("cap", if_empty=usual_cap)
        rake, extras = Rake(self.read("rake", _basis_points), cap), settings.extras
        for name, (fewest, longest) in CLOCK.items():
            if name == "bank_at_most":
                fewest = self.numbers.get("bank_at_first", fewest)
            self.read_whole(name, fewest, longest)
        return replace(
            settings,
            id=settings.id or self._id,
            group_id=self.group.group_id,
            stakes=settings.stakes._replace(rake=rake),
            timing=replace(settings.timing, **{name: self.numbers.get(name, 0) for name in CLOCK}),
            extras=replace(extras, open_seed=self.open_seed.data)
            if self.may_choose_shuffle
            else extras,
        )

    @property
    def _id(self) -> str:
        plain = unicodedata.normalize("NFKD", self.name.data or "").encode("ascii", "ignore")
        from_name = "-".join(re.findall("[a-z0-9]+", plain.decode().lower()))[:24]
        return (self.address.data or "").lower() or from_name

    def _check_names(self, settings: Settings) -> None:
        name = (self.name.data or "").casefold()
        is_same = self.current.name.casefold() == name
        if not is_same and any(other.name.casefold() == name for other in self._others):
            self.name.errors = [_("Another table has that name.")]
        if self.current.id or (self.name.errors and not self.address.data):
            return
        if settings.id in (other.id for other in self._others):
            path = f"/tables/{settings.id}"
            self.address.errors = [_("%(path)s is taken. Choose another address.", path=path)]
        else:
            self.address.errors = [
                say(each.message) for each in faults_of(settings) if each.option == "id"
            ]


def _basis_points(typed: str) -> int:
    text = typed.removesuffix("%").strip().replace(",", ".")
    if not re.fullmatch(r"[0-9]{1,2}|[0-9]{0,2}\.[0-9]{1,2}", text):
        raise Refusal("bad_rake_percent", most=MOST_RAKE // 100)
    return int(Decimal(text) * 100)


def _as_typed(current: Settings | None) -> SimpleNamespace:
    settings = current or USUAL
    stakes = settings.stakes
    amounts: dict[str, int] = {}
    if current:  # a new table's follow from its blinds
        amounts |= {"least_buy_in": settings.least_buy_in, "most_buy_in": settings.most_buy_in}
        amounts |= {} if stakes.rake.cap is None else {"cap": stakes.rake.cap}
    return SimpleNamespace(
        rake=typed_number(stakes.rake.basis_points / 100, current_language()),
        open_seed=settings.extras.open_seed,
        no_cap=stakes.rake.cap is None,
        **as_typed(settings),
        **group_as_typed(settings.group_id),
        **{
            name: settings.unit.typed(amount, current_language())
            for name, amount in amounts.items()
        },
        **{name: f"{getattr(settings.timing, name):g}" for name in CLOCK},
    )
