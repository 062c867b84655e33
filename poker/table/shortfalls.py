"""What a table does without, while more play than one deck can serve."""

from typing import NamedTuple

from poker.rules.games import GAMES, MOST_PLAYERS
from poker.rules.street import Street
from poker.table.settings import Settings
from poker.text.message import Message


class Shortfall(NamedTuple):
    option: str  # "mix" or "boards"
    game: str  # its code
    most: int  # players
    message: Message


def possible() -> list[Shortfall]:
    found = []
    for game in GAMES.values():
        if (most := game.most_players()) < MOST_PLAYERS:
            message = Message("will_be_passed_over", game=game.name, most=most)
            found.append(Shortfall("mix", game.code, most, message))
        if (most := game.most_players(2 * Street.RIVER)) < MOST_PLAYERS:
            message = Message("will_have_one_board", game=game.name, most=most)
            found.append(Shortfall("boards", game.code, most, message))
    return found


def of(settings: Settings) -> list[Shortfall]:
    """When every seat is taken."""
    extras = settings.extras
    in_bomb_pots = [extras.bomb_game] if extras.bomb_game else [x.code for x in settings.games]
    concerned = {"mix": extras.other_games, "boards": in_bomb_pots if extras.double_board else ()}
    return [x for x in possible() if x.game in concerned[x.option] and x.most < settings.seat_count]
