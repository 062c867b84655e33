"""What the pages of a board show besides its lines."""

from datetime import datetime
from typing import NamedTuple

from sqlalchemy import Connection

from poker.league.points import Formula
from poker.services.leaderboards import named_series, recurring
from poker.services.leaderboards.board import Board, Line
from poker.services.leaderboards.named_series import Named
from poker.services.leaderboards.recurring import Recurring
from poker.text.message import Message, sentences
from poker.web.groups.access import may_see

A_PAGE = 50
_IN_EXAMPLE = 9  # players


class Page(NamedTuple):
    number: int
    last: int
    lines: list[Line]
    own: int | None  # the page that has the viewer's line


class Others(NamedTuple):
    """The boards that there are, besides the months'."""

    on_now: list[Named]
    to_come: list[Named]
    over: list[Named]
    recurring: list[Recurring]


def page_of(board: Board, number: int) -> Page:
    """One past the end is the last, since a board can shrink under an old link."""
    last = max(1, -(-len(board.lines) // A_PAGE))
    number = min(max(1, number), last)
    own = None if board.is_opted_out or not board.own else board.lines.index(board.own)
    lines = board.lines[(number - 1) * A_PAGE : number * A_PAGE]
    return Page(number, last, lines, None if own is None else own // A_PAGE + 1)


def others(connection: Connection, now: datetime) -> Others:
    named = named_series.every(connection)
    return Others(
        [each for each in named if each.plan.begins_at <= now < each.plan.ends_at],
        [each for each in reversed(named) if now < each.plan.begins_at],
        [each for each in named if each.plan.ends_at <= now],
        [each for each in recurring.of_house(connection) if may_see(each.group_id)],
    )


def formula_in_words(formula: Formula) -> Message:
    first, second, last = (formula.points(place, _IN_EXAMPLE) for place in (1, 2, _IN_EXAMPLE))
    example = Message(
        "board_formula_example", players=_IN_EXAMPLE, first=first, second=second, last=last
    )
    return sentences(Message(f"board_formula_is.{formula}"), example)
