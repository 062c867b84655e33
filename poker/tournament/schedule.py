"""Where the level clock stands: levels, breaks, and how long it all may take."""

from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

from poker.table.settings import Seconds
from poker.tournament.structure import MOST_REENTRIES, Level, Structure

COUNTDOWN = 10.0  # before the first level, while players are brought to their seats
ADD_ON_MINUTES = 2  # unless a break falls there anyway
_BIG_BLINDS_AT_THE_END = 30  # a rule of thumb: so many in play, and it is over


class Period(NamedTuple):
    number: int  # of the level, from 1. In a break, of the one to come.
    is_break: bool
    ends: Seconds  # on the level clock


BEFORE_PLAY = Period(1, True, 0)


def level(structure: Structure, number: int) -> Level:
    """Past the last, they double until one big blind is all the chips that there can be."""
    if number <= len(structure.levels):
        return structure.levels[number - 1]
    last = structure.levels[-1]
    each = structure.starting_chips * (1 + MOST_REENTRIES + structure.rebuys)
    most_chips = (each + structure.add_on_chips) * structure.most_entrants
    doublings = min(number - len(structure.levels), (most_chips // last.big_blind).bit_length())
    small_blind, big_blind, ante = (amount << doublings for amount in last[:3])
    return Level(small_blind, big_blind, ante, last.minutes)


def periods(structure: Structure) -> Iterator[Period]:
    """Without end."""
    yield BEFORE_PLAY
    ends = BEFORE_PLAY.ends
    for number in count(1):
        ends += 60 * level(structure, number).minutes + extra(structure, number, is_break=False)
        yield Period(number, False, ends)
        if minutes := break_after(structure, number):
            ends += 60 * minutes + extra(structure, number + 1, is_break=True)
            yield Period(number + 1, True, ends)


def break_after(structure: Structure, number: int) -> int:
    """Its minutes, or 0 if that level has none."""
    if structure.break_every and number % structure.break_every == 0:
        return structure.break_minutes
    return ADD_ON_MINUTES if structure.add_on_chips and number == structure.rebuy_levels else 0


def period_at(structure: Structure, played: Seconds) -> Period:
    return next(each for each in periods(structure) if played < each.ends)


def registration_closes(structure: Structure) -> Seconds:
    """On the level clock."""
    if not (last := structure.late_levels):
        return -COUNTDOWN
    if entry_lasts_a_break(structure):
        return _end_of(structure, last + 1, is_break=True)
    return _end_of(structure, last, is_break=False)


def entry_lasts_a_break(structure: Structure) -> bool:
    """The add-on's, if that follows the last late level, so that a guarantee counts add-ons."""
    return structure.add_on_chips > 0 and structure.late_levels == structure.rebuy_levels


def rebuys_close(structure: Structure) -> Seconds:
    return _end_of(structure, structure.rebuy_levels, is_break=False)


def estimate(structure: Structure, entries: int) -> Seconds:
    chips = structure.starting_chips * entries
    return next(
        each.ends
        for each in periods(structure)
        if not each.is_break
        and level(structure, each.number).big_blind * _BIG_BLINDS_AT_THE_END >= chips
    )


def extra(structure: Structure, number: int, *, is_break: bool) -> int:
    return sum(each.seconds for each in structure.extra_time if each[:2] == (number, is_break))


def _end_of(structure: Structure, number: int, *, is_break: bool) -> Seconds:
    return next(each.ends for each in periods(structure) if each[:2] == (number, is_break))
