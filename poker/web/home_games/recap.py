"""A night's recap, and the layout of its graphs. Places are percentages, as in hands/graph.py."""

from typing import NamedTuple

from flask import abort, render_template

from poker.rules.cards import Cards
from poker.services.home_games import games, members, recap
from poker.services.home_games.recap import Chapter
from poker.table.seat import Person
from poker.web.core.access import Area, Who
from poker.web.core.current import signed_in, site
from poker.web.core.filters import face
from poker.web.core.language import current_language
from poker.web.hands.graph import Tick, axis_unit, round_gap, short_money
from poker.web.home_games.book import own_nights
from poker.web.money.statements import ID

blueprint = Area("recap", Who.GUESTS, "/<game_id>")

MOST_LINES = 16  # eight colours, solid and dashed
_SUITS = {"clubs": "♣", "diamonds": "♦", "hearts": "♥", "spades": "♠"}


class Line(NamedTuple):
    person: Person
    pen: int
    points: str


class Graph(NamedTuple):
    lines: list[Line]
    start: float  # the height at which everyone begins
    across: list[Tick]
    up: list[Tick]
    unit: str


@blueprint.get(f"/nights/<{ID}:number>/recap")
def page(game_id: str, number: int) -> str:
    if number not in own_nights(game_id):
        abort(404)
    user_id = signed_in().person.id
    found = site().database.read_long(lambda db: recap.of_night(db, game_id, number), user_id)
    with site().database.read() as connection:
        game = games.find(connection, game_id)
        own_name = members.name_in(connection, game_id, user_id)
    pens = _pens(list(found.results.nets))
    return render_template(
        "settling/recap.html",
        game=game,
        recap=found,
        pens=pens,
        chapters=[(each, _graph(each, pens)) for each in found.chapters],
        own_name=own_name,
        in_text=_in_text,
    )


def _pens(by_result: list[Person]) -> dict[Person, int]:
    """In a crowd, only those who won and lost the most have a line."""
    half = MOST_LINES // 2
    drawn = dict.fromkeys(by_result[:half] + by_result[-half:])
    return {person: pen for pen, person in enumerate(drawn)}


def _graph(chapter: Chapter, pens: dict[Person, int]) -> Graph:
    start, hands = chapter.starting_chips, chapter.moments[-1].hands
    paths = {person: path for person in pens if (path := _path(chapter, person.id))}
    heights = [0, start, *(stack for path in paths.values() for _, stack in path)]
    gap = round_gap(max(heights) - min(heights))
    bottom = min(heights) // gap * gap
    top = max(-(-max(heights) // gap) * gap, bottom + gap)

    def x(played: int) -> float:
        return round(100 * played / hands, 1)

    def y(stack: int) -> float:
        return round(100 * (top - stack) / (top - bottom), 1)

    return Graph(
        [
            Line(
                person, pens[person], " ".join(f"{x(played)},{y(stack)}" for played, stack in path)
            )
            for person, path in paths.items()
        ],
        y(start),
        [
            Tick(x(played), current_language().number(played))
            for played in range(0, hands + 1, round_gap(hands))
        ],
        [Tick(y(each), short_money(each, chapter.unit)) for each in range(bottom, top + 1, gap)],
        axis_unit(chapter.unit),
    )


def _path(chapter: Chapter, person_id: int) -> list[tuple[int, int]]:
    """From just before their first hand."""
    before, path = 0, []
    for hands, stacks in chapter.moments:
        if person_id in stacks:
            path.append((hands, stacks[person_id]))
        else:
            before = hands
    return [(before, chapter.starting_chips), *path] if path else []


def _in_text(cards: Cards) -> str:
    return " ".join(face(card) + _SUITS[card.suit] for card in cards)
