"""Template filters."""

from functools import cache, lru_cache

import segno
from jinja2 import pass_context
from jinja2.runtime import Context
from markupsafe import Markup

from poker.rules.cards import RANKS, Card
from poker.rules.counting import write_blinds
from poker.rules.money import Cents
from poker.rules.units import DOLLARS, Unit
from poker.table.changes import term_name
from poker.text.words import capital, isolated, ordinal, words, words_and_moments


@pass_context
def money(context: Context, amount: Cents, currency: Unit | None = None) -> str:
    """In the amount's own `currency`, or else in the template's `unit`: a part's, or the site's."""
    return (currency or _unit(context)).money.write(amount)


@pass_context
def stake(context: Context, amount: Cents, currency: Unit | None = None) -> str:
    return (currency or _unit(context)).money.short(amount)


@pass_context
def signed_money(context: Context, amount: Cents, unit: Unit | None = None) -> str:
    return ("+" if amount > 0 else "") + (unit or _unit(context).money).write(amount)


def typed_money(amount: Cents, unit: Unit = DOLLARS) -> str:
    """A field has no symbol, so `unit` matters only for chips."""
    return unit.typed(amount)


def _unit(context: Context) -> Unit:
    unit: Unit = context["unit"]
    return unit


def face(card: Card) -> str:
    return RANKS[card.rank].replace("T", "10")


@cache
def card_name(card: Card) -> str:
    """Remembered, since nearly every update of a table draws a card."""
    return words(card.name)


def percent(share: float) -> str:
    """Rounding never makes a small chance look like none, or a large one like a certainty."""
    if 0 < share < 0.01:
        return "<1%"
    return ">99%" if 0.99 < share < 1 else f"{share:.0%}"


@lru_cache(maxsize=64)
def qr_code(link: str) -> Markup:
    return Markup(segno.make_qr(link).svg_inline(omitsize=True, light="#fff", svgclass=None))


FILTERS = {
    "qr_code": qr_code,
    "words": words,
    "words_and_moments": words_and_moments,
    "isolated": isolated,
    "capital": capital,
    "term_name": term_name,
    "ordinal": ordinal,
    "percent": percent,
    "money": money,
    "stake": stake,
    "signed_money": signed_money,
    "in_blinds": write_blinds,
    "typed_money": typed_money,
    "face": face,
    "card_name": card_name,
}
