"""What pages outside the league show of it."""

from typing import NamedTuple

from poker.league.players import Player
from poker.services.home_games import members
from poker.services.home_games.games import Game
from poker.services.league import name_requests, names, nights
from poker.services.league.name_requests import Request
from poker.web.core.current import signed_in, site


class Glance(NamedTuple):
    is_host: bool
    has_nights: bool
    to_answer: list[Request]


def glance(game: Game) -> Glance | None:
    """None for someone who is out of the game."""
    user_id = signed_in().person.id
    with site().database.read() as connection:
        if not members.person_in(connection, game.id, user_id):
            return None
        has_nights = game.night > 1 or not game.is_open or nights.has_any(connection, game.id)
        is_host = game.league_is_kept_by(user_id)
        to_answer = name_requests.waiting(connection, game.id) if is_host else []
    return Glance(is_host, has_nights, to_answer)


def free_names(game_id: str) -> list[Player]:
    with site().database.read() as connection:
        return name_requests.free(names.players_of(connection, game_id))
