"""Laying out the graph of winnings. Places are percentages, so that it stretches to any screen."""

from itertools import count
from typing import NamedTuple

from poker.rules.money import Cents
from poker.rules.units import PLAIN_CHIPS, Unit
from poker.services.hands.results import Point
from poker.web.core.language import current_language, say

MOST_GAPS = 5


class Tick(NamedTuple):
    at: float
    label: str


class Graph(NamedTuple):
    line: str  # as SVG points
    zero: float
    end: float
    across: list[Tick]
    up: list[Tick]
    unit: str
    samples: list[Point]  # for those who cannot see it


def graph(points: list[Point], currency: Unit | None) -> Graph:
    """`points` start at no hands, and cover at least one. No `currency` means big blinds."""
    hands, nets = points[-1].hands, [point.net for point in points]
    gap = round_gap(max(nets) - min(nets))
    bottom = min(nets) // gap * gap
    top = max(-(-max(nets) // gap) * gap, bottom + gap)

    def x(played: int) -> float:
        return round(100 * played / hands, 2)

    def y(net: Cents) -> float:
        return round(100 * (top - net) / (top - bottom), 2)

    def label(net: Cents) -> str:
        return short_money(net, currency) if currency else _short_blinds(net)

    return Graph(
        line=" ".join(f"{x(played)},{y(net)}" for played, net in points),
        zero=y(0),
        end=y(nets[-1]),
        across=[Tick(x(n), _short(n)) for n in range(0, hands + 1, round_gap(hands))],
        up=[Tick(y(net), label(net)) for net in range(bottom, top + 1, gap)],
        unit=axis_unit(currency) if currency else "BB",
        samples=points[: 0 : -max(1, len(points) // 10)][::-1],
    )


def round_gap(span: int) -> int:
    gaps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    return int(next(gap for gap in gaps if gap * MOST_GAPS >= span))


def _short(number: int) -> str:
    for size, letter in ((10**6, "M"), (10**3, "k")):
        if number >= size:
            return current_language().number(number / size, "g") + letter
    return str(number)


def _short_blinds(hundredths: int) -> str:
    size = abs(hundredths)
    text = current_language().number(size / 100, "g") if size % 100 else _short(size // 100)
    return f"−{text}" if hundredths < 0 else text


def axis_unit(currency: Unit) -> str:
    """A symbol too wide for the margin stands once above the labels, which go without it."""
    if currency.is_chips:
        return say(PLAIN_CHIPS.text)
    return currency.symbol if len(currency.symbol) > 1 or currency.symbol.isalpha() else ""


def short_money(amount: Cents, currency: Unit) -> str:
    size = abs(amount)
    if currency.is_chips:
        return f"−{_short(size)}" if amount < 0 else _short(size)
    language = current_language()
    text = language.number(size / 100, ",.2f") if size % 100 else _short(size // 100)
    if not axis_unit(currency):
        text = (
            currency.short(size, language)
            if size % 100
            else language.with_symbol(text, currency.symbol)
        )
    return f"−{text}" if amount < 0 else text
