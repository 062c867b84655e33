"""Laying out players' running totals, night by night. Places are percentages, as for hands."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import NamedTuple

from poker.league.players import Player
from poker.league.standings import Nets, running
from poker.rules.money import Cents
from poker.services.league.nights import Night
from poker.services.league.standings import Board
from poker.web.hands.graph import Tick, axis_unit, round_gap, short_money

MOST_LINES = 6  # more cannot be told apart on a phone
MOST_POINTS = 120
MOST_SAMPLES = 10


class Line(NamedTuple):
    player: Player
    points: str  # as SVG has them
    end: float
    net: Cents


class Graph(NamedTuple):
    lines: list[Line]
    zero: float
    up: list[Tick]
    unit: str
    nights: Sequence[Night]
    samples: list[tuple[datetime, list[Cents]]]  # for those who cannot see it


def of_leaders(board: Board, nets: Mapping[int, Nets], reader_id: int) -> Graph:
    """The reader has a line too, wherever they stand."""
    everyone = [row.player for row in board.rows]
    drawn = everyone[:MOST_LINES]
    drawn[-1] = next((x for x in everyone[MOST_LINES:] if reader_id in x.user_ids), drawn[-1])
    return graph(board, drawn, nets)


def graph(board: Board, players: Sequence[Player], nets: Mapping[int, Nets]) -> Graph:
    unit, nights = board.unit, board.nights
    totals = [running(nets[each.id], (night.id for night in nights)) for each in players]
    least, most = min(map(min, totals)), max(map(max, totals))
    gap = round_gap(most - least)
    bottom = least // gap * gap
    top = max(-(-most // gap) * gap, bottom + gap)

    def y(net: Cents) -> float:
        return round(100 * (top - net) / (top - bottom), 1)

    def line(player: Player, own: list[Cents]) -> Line:
        steps = [0, *_spread(len(nights), MOST_POINTS)]
        points = " ".join(f"{100 * step / len(nights):.1f},{y(own[step])}" for step in steps)
        return Line(player, points, y(own[-1]), own[-1])

    return Graph(
        lines=list(map(line, players, totals)),
        zero=y(0),
        up=[Tick(y(net), short_money(net, unit)) for net in range(bottom, top + 1, gap)],
        unit=axis_unit(unit),
        nights=nights,
        samples=[
            (nights[step - 1].began_at, [own[step] for own in totals])
            for step in _spread(len(nights), MOST_SAMPLES)
        ],
    )


def _spread(last: int, most: int) -> range:
    """At most so many numbers from 1, evenly apart, which end with `last`."""
    return range(last, 0, -last // most)[::-1]
