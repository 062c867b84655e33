"""The practice hand, played afresh from the visitor's moves, so that nothing has to be kept."""

from collections.abc import Sequence
from typing import NamedTuple

from poker.history.practice import lessons
from poker.history.practice.table import BEN, HAND_NUMBER, YOU, dealt, scripted, seated
from poker.rules.actions import Verb
from poker.rules.hand import Hand
from poker.rules.money import Chips
from poker.table.commands import Act, ShowCards, Tick
from poker.table.handle import handle
from poker.table.state import Table
from poker.text.message import Message, sentences
from poker.text.refusal import Refusal


class Move(NamedTuple):
    verb: Verb
    to: Chips = 0


class Step(NamedTuple):
    table: Table
    lesson: Message
    moves_made: int = 0
    is_last: bool = False

    @property
    def is_own_turn(self) -> bool:
        return self.table.turn is not None and self.table.turn.seat == YOU


def steps(moves: Sequence[Move], visitor: str) -> list[Step]:
    """Up to the visitor's next turn, or to the end. Refuses a move as a real table would."""
    table, made = dealt(visitor), 0
    so_far = [Step(seated(visitor), lesson) for lesson in lessons.welcome()]
    so_far += [Step(table, lesson) for lesson in lessons.deal()]
    while table.running:
        before = _hand(table)
        if before.turn is None:
            table = _after_pause(table)
        elif before.turn.seat != YOU:
            table = _act(table, before.turn.seat, Move(*scripted(before, before.turn)))
        elif made < len(moves):
            table, made = _act(table, YOU, moves[made]), made + 1
        else:
            return so_far
        so_far.append(Step(table, _lesson(before, table), made))
    if made < len(moves):
        raise Refusal("practice_is_over")
    if len(_hand(table).still_in) > 1:
        table = handle(table, ShowCards(BEN, HAND_NUMBER), 0)
        so_far.append(Step(table, lessons.comparison(_hand(table)), made))
    return [*so_far, Step(table, lessons.farewell(), made, is_last=True)]


def _lesson(before: Hand, table: Table) -> Message:
    hand, outcome = _hand(table), table.play.outcome if table.play else None
    news = lessons.news(before, hand) if hand != before else None
    return sentences(news, lessons.result(hand, outcome, table) if outcome else None)


def _act(table: Table, seat: int, move: Move) -> Table:
    table = table if table.turn else _after_pause(table)
    return handle(table, Act(seat, HAND_NUMBER, len(_hand(table).actions), *move), 0)


def _after_pause(table: Table) -> Table:
    return handle(table, Tick(), table.phase_ends or 0)


def _hand(table: Table) -> Hand:
    if table.play is None:
        raise ValueError("the practice hand is not dealt")
    return table.play.hand
