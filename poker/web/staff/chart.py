"""Laying out a bar chart. Places are percentages, so that it fits any screen."""

from typing import NamedTuple

from poker.rules.units import PLAIN_CHIPS, Unit
from poker.services.staff.figures import Day
from poker.web.core.language import current_language
from poker.web.hands.graph import Tick, axis_unit, round_gap, short_money

BAR_WIDTH = 0.7  # of its share
LETTERS_ACROSS = 30  # of labels, that fit under it on a phone


class Bar(NamedTuple):
    label: str
    figure: str
    left: float
    width: float
    height: float


class Chart(NamedTuple):
    bars: list[Bar]
    across: list[Tick]
    up: list[Tick]
    unit: str


def chart(days: list[Day], currency: Unit) -> Chart:
    """Of income."""
    date = current_language().date
    return bar_chart([(date(each.day, "day_and_month"), each.income) for each in days], currency)


def bar_chart(figures: list[tuple[str, int]], currency: Unit | None) -> Chart:
    """Each figure comes with its label. With no `currency` they are counts."""
    unit = currency or PLAIN_CHIPS
    most, share = max(max(figure for _, figure in figures), 1), 100 / len(figures)
    gap = round_gap(most)
    top = -(-most // gap) * gap
    bars = [
        Bar(
            label,
            unit.write(figure, current_language()),
            round(share * (place + (1 - BAR_WIDTH) / 2), 2),
            round(share * BAR_WIDTH, 2),
            round(100 * figure / top, 2),
        )
        for place, (label, figure) in enumerate(figures)
    ]
    most_labels = LETTERS_ACROSS // max(len(bar.label) for bar in bars)
    labelled = bars[:: -(len(bars) // most_labels + 1)]
    return Chart(
        bars,
        [Tick(bar.left + bar.width / 2, bar.label) for bar in labelled],
        [Tick(100 - 100 * each / top, short_money(each, unit)) for each in range(0, top + 1, gap)],
        axis_unit(currency) if currency else "",
    )
