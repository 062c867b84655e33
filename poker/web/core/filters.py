"""Template filters. Each writes in the template's `language`: a live part's, or the request's."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from functools import cache, lru_cache

import segno
from jinja2 import pass_context
from jinja2.runtime import Context
from markupsafe import Markup, escape

from poker.rules.cards import RANKS, Card
from poker.rules.counting import write_blinds
from poker.rules.money import Cents, Chips
from poker.rules.units import DOLLARS, Unit
from poker.table.changes import term_name
from poker.text.language import Language
from poker.text.message import Date, Text
from poker.text.words import capital, isolated, words, words_and_moments


@pass_context
def in_words(context: Context, text: Text | None) -> str:
    return words(text, _language(context))


@pass_context
def in_words_and_moments(context: Context, text: Text) -> Iterator[str | Date]:
    return words_and_moments(text, _language(context))


@pass_context
def amount(context: Context, chips: Chips, unit: Unit | None = None) -> str:
    """In its own `unit`, or else in the template's: a part's, or the site's."""
    return (unit or _unit(context)).write(chips, _language(context))


@pass_context
def short_amount(context: Context, chips: Chips, unit: Unit | None = None) -> str:
    return (unit or _unit(context)).short(chips, _language(context))


@pass_context
def money(context: Context, amount: Cents, currency: Unit | None = None) -> str:
    """Where the unit is a tournament's chips, in the currency that they were bought in."""
    return (currency or _unit(context)).money.write(amount, _language(context))


@pass_context
def stake(context: Context, amount: Cents, currency: Unit | None = None) -> str:
    return (currency or _unit(context)).money.short(amount, _language(context))


@pass_context
def signed_money(context: Context, amount: Cents, unit: Unit | None = None) -> str:
    sign = "+" if amount > 0 else ""
    return sign + (unit or _unit(context).money).write(amount, _language(context))


def typed_money(amount: Cents, unit: Unit = DOLLARS) -> str:
    """A field has no symbol, so `unit` matters only for chips."""
    return unit.typed(amount)


@pass_context
def in_blinds(context: Context, blinds: Fraction | float) -> str:
    return write_blinds(blinds, _language(context))


@pass_context
def number(context: Context, number: float, style: str = ",") -> str:
    return _language(context).number(number, style)


@pass_context
def ordinal(context: Context, place: int) -> str:
    return _language(context).ordinal(place)


@pass_context
def percent(context: Context, share: float) -> str:
    """Rounding never makes a small chance look like none, or a large one like a certainty."""
    language = _language(context)
    if 0 < share < 0.01:
        return f"<{language.number(0.01, '.0%')}"
    return f">{language.number(0.99, '.0%')}" if 0.99 < share < 1 else language.number(share, ".0%")


@pass_context
def date(context: Context, moment: Date, style: str = "date") -> str:
    return _language(context).date(moment, style)


@pass_context
def joined(context: Context, items: Iterable[Text], by: str = "and") -> Markup:
    """`Ada, Bob and Cy`. An item may be a message, text or markup."""
    language = _language(context)
    return Markup(language.joined([escape(words(each, language)) for each in items], by))


def face(card: Card) -> str:
    return RANKS[card.rank].replace("T", "10")


@pass_context
def card_name(context: Context, card: Card) -> str:
    return _card_name(card, _language(context))


@lru_cache(maxsize=64)
def qr_code(link: str) -> Markup:
    return Markup(segno.make_qr(link).svg_inline(omitsize=True, light="#fff", svgclass=None))


@cache
def _card_name(card: Card, language: Language) -> str:
    """Remembered, since nearly every update of a table draws a card."""
    return words(card.name, language)


def _unit(context: Context) -> Unit:
    unit: Unit = context["unit"]
    return unit


def _language(context: Context) -> Language:
    language: Language = context["language"]()
    return language


FILTERS = {
    "qr_code": qr_code,
    "words": in_words,
    "words_and_moments": in_words_and_moments,
    "isolated": isolated,
    "capital": capital,
    "term_name": term_name,
    "number": number,
    "ordinal": ordinal,
    "percent": percent,
    "date": date,
    "joined": joined,
    "amount": amount,
    "short_amount": short_amount,
    "money": money,
    "stake": stake,
    "signed_money": signed_money,
    "in_blinds": in_blinds,
    "typed_money": typed_money,
    "face": face,
    "card_name": card_name,
}
