"""A player's standing choices about straddling, running it twice and the next big blind."""

from typing import NamedTuple

from poker.table.dealing.plans import can_plan
from poker.table.seat import Plan, Seat
from poker.table.state import Table
from poker.table.views.games import Named, game_on_felt, named, next_game
from poker.table.views.terms import options
from poker.text.message import Message


class ExtrasView(NamedTuple):
    """None where the table does not offer the choice."""

    straddles: bool | None = None
    runs_twice: bool | None = None


class OptionsView(NamedTuple):
    """The same choices, explained, where they can be reached during a turn too."""

    game: Message
    explained: Named | None  # unless it is the usual game
    options: tuple[Message, ...]
    choices: ExtrasView
    can_plan: bool = False
    plan: Plan | None = None


def extras_view(table: Table, seat: Seat | None) -> ExtrasView:
    if seat is None or seat.leaving:
        return ExtrasView()
    offered = table.settings.extras
    # The tick is for the next deal.
    can_straddle = offered.straddles and not next_game(table).is_fixed_limit
    return ExtrasView(
        seat.straddles if can_straddle else None,
        seat.runs_twice if offered.run_twice else None,
    )


def options_view(table: Table, choices: ExtrasView, seat: Seat | None) -> OptionsView:
    game = game_on_felt(table)
    plan = seat.plan if seat else None
    is_offered = seat is not None and (plan is not None or can_plan(table, seat))
    explained = None if game.is_usual else named(game)
    return OptionsView(
        game.name, explained, options(table.settings, game), choices, is_offered, plan
    )
