"""A language: its catalogue, and how it writes numbers, money, dates and lists.

None of them is "current" here. Whoever puts something into words says which.
"""

import re
from collections.abc import Mapping, Sequence
from decimal import Decimal
from functools import cache, cached_property, lru_cache
from gettext import GNUTranslations, NullTranslations
from pathlib import Path
from typing import Any

from babel import Locale, dates, lists, numbers

from poker.text.amount import Amount
from poker.text.catalogue import Plural, english
from poker.text.message import Date
from poker.text.pseudo import PseudoTranslations

TRANSLATIONS = Path(__file__).with_name("translations")

# By style, the CLDR skeletons of the day and of the time. Each locale orders their fields itself.
DATE_STYLES = {
    "date": ("yMMMd",),
    "full_date": ("yMMMMd",),
    "weekday_date": ("yMMMEd",),
    "day_and_month": ("MMMd",),
    "weekday_and_day": ("MMMEd",),
    "month": ("yMMMM",),
    "short_month": ("yMMM",),
    "month_alone": ("MMMM",),
    "short_month_alone": ("MMM",),
    "time": ("Hm",),
    "long": ("yMMMd", "Hm"),
    "brief": ("MMMd", "Hm"),
    "weekday_brief": ("MMMEd", "Hm"),
}


class Language:
    def __init__(self, tag: str, locale: str) -> None:
        self.tag = tag  # as in `<html lang>`
        self._locale = locale

    def __repr__(self) -> str:
        return f"Language({self.tag!r})"

    @cached_property
    def locale(self) -> Locale:
        return Locale.parse(self._locale)

    @cached_property
    def name(self) -> str:
        """In itself, so that it can be found on a page in any other."""
        name = Locale.parse(self.tag, sep="-").display_name or self.tag
        return name[0].upper() + name[1:]

    @cached_property
    def translations(self) -> NullTranslations:
        if self is ENGLISH:
            return NullTranslations()
        if self is PSEUDO:
            return PseudoTranslations()
        with (TRANSLATIONS / self._locale / "LC_MESSAGES/messages.mo").open("rb") as file:
            return GNUTranslations(file)

    @cached_property
    def decimal_mark(self) -> str:
        return numbers.get_decimal_symbol(self.locale)

    @cached_property
    def group_mark(self) -> str:
        return numbers.get_group_symbol(self.locale)

    def template(self, code: str, values: Mapping[str, Any] | None = None) -> str:
        """For a `Message`. Its code is the context of its entry in the catalogue."""
        entry = english()[code]
        if isinstance(entry, Plural):
            count = self.plural_count((values or {})[entry.by])
            return self.translations.npgettext(code, entry.one, entry.other, count)
        return entry if self is ENGLISH else self.translations.pgettext(code, entry)

    def number(self, number: float | Decimal, style: str = ",") -> str:
        """`style` is one of Python's, as `.1f` is. It sets the digits, and the locale the marks.

        `g%` is a percentage with as many decimals as it needs.
        """
        if style.endswith("%"):
            digits = self.number(number * 100, style.replace("g%", "g").replace("%", "f"))
            return re.sub("[#,0]+", digits, self.locale.percent_formats[None].pattern)
        return format(number, style).translate(self._marks)

    @lru_cache(maxsize=2048)  # noqa: B019 - a language lasts as long as the process
    def amount(self, amount: Amount) -> str:
        """`$1,000.00` or `1.000,00 $`. Chips have no symbol and no decimals."""
        if not amount.symbol:
            return self.number(amount.value)
        number = self.number(Decimal(amount.value).scaleb(-2), ",.2f")
        return self.with_symbol(number, amount.symbol)

    def short_amount(self, amount: Amount) -> str:
        """For blinds and limits: `5¢`, `$4`, `$2.50`."""
        if amount.value < 100 and amount.symbol == "$":
            return f"{amount.value}¢"
        return self.round_amount(amount)

    def round_amount(self, amount: Amount) -> str:
        """Without its cents, if it has none."""
        if amount.symbol and amount.value % 100 == 0:
            return self.with_symbol(self.number(amount.value // 100), amount.symbol)
        return self.amount(amount)

    def with_symbol(self, number: str, symbol: str) -> str:
        before, after = self._around_money
        if before == "¤" and symbol[-1].isalpha():
            before += "\N{NO-BREAK SPACE}"  # a letter is kept apart from the digits
        sign, digits = (number[0], number[1:]) if number[0] in "+−" else ("", number)
        return f"{sign}{before}{digits}{after}".replace("¤", symbol)

    def plural_count(self, count: float) -> int:
        """gettext counts only whole things, so a fraction goes as one or as two, by CLDR."""
        if count == int(count):
            return abs(int(count))
        return 1 if self.locale.plural_form(count) == "one" else 2

    def ordinal(self, place: int) -> str:
        code = f"ordinal.{self.locale.ordinal_form(place)}"
        return self.template(code if code in english() else "ordinal.other").format(place=place)

    def date(self, moment: Date, style: str = "date") -> str:
        """In the zone that `moment` has."""
        day, *time = (
            dates.format_skeleton(each, moment, locale=self.locale)  # type: ignore[arg-type]
            for each in DATE_STYLES[style]
        )
        if not time:
            return day
        return str(self.locale.datetime_formats["medium"]).replace("'", "").format(*time, day)

    def joined(self, items: Sequence[str], by: str = "and") -> str:
        if by == "and":
            return lists.format_list(items, locale=self.locale)
        # The command line's refusals have a comma before "or", which British English leaves out.
        return lists.format_list(items, "or", "en" if self is ENGLISH else self.locale)

    @cached_property
    def _marks(self) -> dict[int, str]:
        return {ord(","): self.group_mark, ord("."): self.decimal_mark, ord("-"): "−"}

    @cached_property
    def _around_money(self) -> tuple[str, str]:
        pattern = self.locale.currency_formats["standard"]
        return pattern.prefix[0], pattern.suffix[0]


ENGLISH = Language("en", "en_GB")
# Nobody is offered it. Its dates and lists are Greek, so that they too differ from unmarked text.
PSEUDO = Language("en-XA", "el_CY")


@cache
def offered() -> tuple[Language, ...]:
    """English, and one for each catalogue."""
    names = sorted(file.parts[-3] for file in TRANSLATIONS.glob("*/LC_MESSAGES/messages.mo"))
    return ENGLISH, *(Language(name.replace("_", "-"), name) for name in names)


def language_of(tag: str | None) -> Language | None:
    """That one, or else one that differs only by region: `de-CH` gives German."""
    wanted = (tag or "").lower().replace("_", "-")
    exact = (each for each in (*offered(), PSEUDO) if each.tag.lower() == wanted)
    near = (each for each in offered() if each.tag.split("-")[0] == wanted.split("-")[0])
    return next(exact, None) or next(near, None)
