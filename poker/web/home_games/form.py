"""A home game's settings, as its host types them."""

from dataclasses import replace
from types import SimpleNamespace

from wtforms import BooleanField, RadioField, SelectChoice, StringField

from poker.rules.units import PLAIN_CHIPS, Unit
from poker.table.settings import LARGEST_BUY_IN, Settings, Timing
from poker.text.message import Message
from poker.web.core.language import _, current_language, lazy_
from poker.web.core.numbers_form import typed_field
from poker.web.home_games.unit_form import UnitForm, unit_as_typed
from poker.web.money.forms import OnceForm
from poker.web.tables.settings_form import TableSettingsForm, as_typed

CLOCKS = (15, 30, 60, 120)
OFF = "off"
_HOUSE = Timing()
_AMOUNTS = (
    "small_blind",
    "big_blind",
    "least_buy_in",
    "most_buy_in",
    "ante",
    "bomb_ante",
    "seven_deuce",
)


def money_field() -> RadioField:
    choices = [SelectChoice("settled", lazy_("Settled up")), SelectChoice("fun", lazy_("For fun"))]
    return RadioField(lazy_("Money"), choices=choices, default="settled")


class SettingsForm(TableSettingsForm, UnitForm):
    name = StringField(lazy_("Name"), filters=[lambda typed: " ".join((typed or "").split())])
    clock = RadioField(lazy_("Clock"))
    money = money_field()
    seven_deuce = typed_field(lazy_("Seven-deuce"))
    entry_post = BooleanField(lazy_("Entry post"))
    idle_cash_out = BooleanField(lazy_("Idle cash-out"))
    least_on_returning = BooleanField(lazy_("Least buy-in on returning"))

    def __init__(
        self, current: Settings, is_settled: bool = True, is_unit_fixed: bool = False
    ) -> None:
        super().__init__(_as_typed(current, is_settled), current)
        self.is_unit_fixed = is_unit_fixed
        # Staff may have set another.
        seconds = sorted({*CLOCKS, current.timing.decision or CLOCKS[0]})
        clocks = [SelectChoice(f"{each:g}", _("%(count)s s", count=each)) for each in seconds]
        self.clock.choices = [*clocks, SelectChoice(OFF, _("Off"))]

    @property
    def is_settled(self) -> bool:
        return bool(self.money.data == "settled")

    @property
    def has_rare_options(self) -> bool:
        return bool(self.seven_deuce.data or self.double_board.data or self.bomb_game.data)

    def applied_to(self, settings: Settings) -> Settings:
        self.unit = self.read_unit(self.is_settled)
        if self.is_unit_fixed:
            self._check_unit_stays(settings.currency)
        self._retype_untouched(settings.currency)
        settings = self.typed_over(settings, lambda big: (big, LARGEST_BUY_IN))
        has_clock = self.clock.data != OFF and not self.clock.errors
        idle_seat = settings.timing.idle_seat or _HOUSE.idle_seat
        least_lasts = settings.timing.least_buy_in_lasts or _HOUSE.least_buy_in_lasts
        return replace(
            settings,
            extras=replace(
                settings.extras,
                entry_post=self.entry_post.data,
                seven_deuce=self.amount("seven_deuce", if_empty=0),
            ),
            timing=replace(
                settings.timing,
                decision=float(self.clock.data) if has_clock else None,
                idle_seat=idle_seat if self.idle_cash_out.data else None,
                least_buy_in_lasts=least_lasts if self.least_on_returning.data else 0,
            ),
        )

    def _check_unit_stays(self, unit: Unit) -> None:
        """The fields for it are not shown, so what is wrong is said where it can be seen."""
        if self.unit != unit:
            self["counted_in"].errors, self.unit = [Message("unit_is_fixed")], unit
        elif self.is_settled and unit == PLAIN_CHIPS:
            self["counted_in"].errors = [Message("chips_have_no_rate")]

    def _retype_untouched(self, old: Unit) -> None:
        """Blinds of 0.25 and 0.50 become 25 and 50 chips, and the other way round."""
        for field in (self[name] for name in _AMOUNTS):
            if (
                old.is_chips != self.unit.is_chips
                and field.data
                and field.data == field.object_data
            ):
                amount = old.parse(field.data, current_language())
                field.data, field.raw_data = self.unit.typed(amount, current_language()), None


class NewGameForm(OnceForm, SettingsForm):
    needs_approval = BooleanField(lazy_("Approve seats and rebuys"))


def _as_typed(settings: Settings, is_settled: bool) -> SimpleNamespace:
    stakes, timing = settings.stakes, settings.timing
    least, most = settings.least_buy_in, settings.most_buy_in
    seven_deuce = settings.extras.seven_deuce
    return SimpleNamespace(
        money="settled" if is_settled else "fun",
        least_buy_in=settings.unit.typed(least, current_language())
        if least > stakes.big_blind
        else "",
        most_buy_in=settings.unit.typed(most, current_language()) if most < LARGEST_BUY_IN else "",
        clock=OFF if timing.decision is None else f"{timing.decision:g}",
        seven_deuce=settings.unit.typed(seven_deuce, current_language()) if seven_deuce else "",
        entry_post=settings.extras.entry_post,
        idle_cash_out=timing.idle_seat is not None,
        least_on_returning=timing.least_buy_in_lasts > 0,
        **as_typed(settings),
        **unit_as_typed(settings.currency),
    )
