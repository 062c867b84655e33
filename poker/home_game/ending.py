"""Ending a game: its tables close, and it has ended once nothing is being played."""

from poker.home_game.facts import Ended
from poker.home_game.state import Commitment, HomeGame, Stage
from poker.rules.values import replace
from poker.table import managing
from poker.table.commands import Reconfigure
from poker.table.settings import State
from poker.table.state import Table
from poker.text.message import Message
from poker.text.refusal import Refusal


def check_is_not_ending(game: HomeGame) -> None:
    if game.is_ending:
        raise Refusal("game_ended")


def close_tables(game: HomeGame) -> HomeGame:
    for table in game.tables.values():
        if (settings := table.coming or table.settings).state is not State.CLOSED:
            closed = replace(settings, state=State.CLOSED)
            game = game.with_tables(managing.reconfigure(table, closed, None))
    return replace(game, stage=Stage.PLAYING)  # a paused hand has to finish first


def obey_staff(game: HomeGame, table: Table, command: Reconfigure) -> HomeGame:
    """To close one of its tables is to end the game."""
    check_is_not_ending(game)
    if game.commitment is Commitment.UNDER_WAY:
        raise Refusal("game_has_tournament")
    game = game.with_tables(managing.reconfigure(table, command.settings, command.staff_id))
    if command.settings.state is not State.CLOSED:
        return game
    return close_tables(game.announcing(Message("staff_end_game")))


def finish(game: HomeGame) -> HomeGame:
    if game.stage is Stage.ENDED or any(
        table.play or table.settings.state is not State.CLOSED for table in game.tables.values()
    ):
        return game
    if game.commitment is Commitment.UNDER_WAY:
        return game  # it started during the last hand, and the night's payments need its prizes
    game = replace(game, stage=Stage.ENDED, requests=())
    return replace(game, passes_on_at=None, abandoned_at=None).noting(Ended())
