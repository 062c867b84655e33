"""How far a tournament has come, and what its clock says."""

from enum import StrEnum, auto
from typing import NamedTuple

from poker.table.settings import Seconds
from poker.text.message import Message
from poker.tournament import schedule
from poker.tournament.state import Stage, Tournament
from poker.tournament.structure import Level


class Status(StrEnum):
    REGISTERING = auto()
    STARTING = auto()
    PLAYING = auto()
    ON_BREAK = auto()
    PAUSED = auto()
    NOT_DEALING = auto()  # anywhere on the site
    HALTED = auto()
    FINISHED = auto()
    CANCELLED = auto()


class Timer(NamedTuple):
    """One or the other, so that it stays the same while it runs and while it stands."""

    ends_at: Seconds | None = None
    left: Seconds | None = None


class Progress(NamedTuple):
    status: Status
    number: int  # of the level. In a break, of the one to come.
    level: Level
    next_level: Level
    timer: Timer  # of the level or the break
    is_break: bool
    break_is_next: bool
    is_hand_for_hand: bool
    last_call: Timer | None  # while the win waits for a re-entry
    big_blind_ante: bool
    is_add_on_break: bool
    deal_asked_by: str
    is_in_talks: bool
    game: Message | None  # of `level`, in short, if the game changes with the level
    next_game: Message | None
    next_number: int


def status_of(tournament: Tournament, is_halted: bool) -> Status:
    if is_halted and not tournament.is_over:
        return Status.HALTED
    if tournament.stage is not Stage.RUNNING:
        return Status(tournament.stage)
    if not tournament.site_deals:
        return Status.NOT_DEALING
    if tournament.period == schedule.BEFORE_PLAY:
        return Status.STARTING
    return Status.ON_BREAK if tournament.period.is_break else Status.PLAYING


def progress_of(tournament: Tournament, is_halted: bool) -> Progress:
    structure, (number, is_break, ends) = tournament.structure, tournament.period
    last_call, talks = tournament.last_call_ends, tournament.talks
    next_number, rotates = number if is_break else number + 1, bool(structure.other_games)
    return Progress(
        status_of(tournament, is_halted),
        number,
        schedule.level(structure, number),
        schedule.level(structure, next_number),
        timer(tournament, ends, is_halted),
        is_break,
        break_is_next=not is_break and schedule.period_at(structure, ends).is_break,
        is_hand_for_hand=tournament.is_under_way and tournament.is_hand_for_hand,
        last_call=None if last_call is None else timer(tournament, last_call, is_halted),
        big_blind_ante=structure.big_blind_ante,
        is_add_on_break=tournament.is_add_on_break,
        deal_asked_by=talks.asker if talks else "",
        is_in_talks=talks is not None and talks.proposal is not None,
        game=structure.game_at(number).short_name if rotates else None,
        next_game=structure.game_at(next_number).short_name if rotates else None,
        next_number=next_number,
    )


def timer(tournament: Tournament, until: Seconds, is_halted: bool) -> Timer:
    """To a time on the level clock."""
    left = until - tournament.played
    if tournament.ticking_since is None or is_halted:
        return Timer(left=left)
    return Timer(ends_at=round(tournament.ticking_since + left, 1))
