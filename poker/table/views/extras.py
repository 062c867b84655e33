"""A player's standing choices about straddling, running it twice and the next big blind."""

from typing import NamedTuple

from poker.table.dealing.plans import can_plan
from poker.table.seat import Plan, Seat
from poker.table.state import Table
from poker.table.views.terms import options
from poker.text.message import Message


class ExtrasView(NamedTuple):
    """None where the table does not offer the choice."""

    straddles: bool | None = None
    runs_twice: bool | None = None


class OptionsView(NamedTuple):
    """The same choices, explained, where they can be reached during a turn too."""

    game: Message
    is_omaha: bool
    options: tuple[Message, ...]
    choices: ExtrasView
    can_plan: bool = False
    plan: Plan | None = None


def extras_view(table: Table, seat: Seat | None) -> ExtrasView:
    if seat is None or seat.leaving:
        return ExtrasView()
    offered = table.settings.extras
    return ExtrasView(
        seat.straddles if offered.straddles else None,
        seat.runs_twice if offered.run_twice else None,
    )


def options_view(table: Table, choices: ExtrasView, seat: Seat | None) -> OptionsView:
    game = table.settings.stakes.game
    plan = seat.plan if seat else None
    is_offered = seat is not None and (plan is not None or can_plan(table, seat))
    is_omaha = game.plays_two
    return OptionsView(game.name, is_omaha, options(table.settings), choices, is_offered, plan)
