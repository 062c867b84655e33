"""What pages outside the league show of it."""

from typing import NamedTuple

from poker.league.players import Player
from poker.services.home_games import members
from poker.services.home_games.games import Game
from poker.services.league import careers, name_requests, names, nights
from poker.services.league.careers import Career
from poker.services.league.name_requests import Question
from poker.web.core.current import signed_in, site


class Glance(NamedTuple):
    is_host: bool
    has_nights: bool
    to_answer: list[Question]


def glance(game: Game) -> Glance | None:
    """None for someone who is out of the game."""
    user_id = signed_in().person.id
    with site().database.read() as connection:
        if not members.person_in(connection, game.id, user_id):
            return None
        has_nights = game.night > 1 or not game.is_open or nights.has_any(connection, game.id)
        is_host = game.league_is_kept_by(user_id)
        to_answer = name_requests.questions(connection, game.id) if is_host else []
    return Glance(is_host, has_nights, to_answer)


def free_names(game_id: str) -> list[tuple[Player, Career | None]]:
    """With a career where two have one name."""
    with site().database.read() as connection:
        free = name_requests.free(names.players_of(connection, game_id))
        namesakes = careers.of_namesakes(connection, game_id, free)
    return [(each, namesakes.get(each.id)) for each in free]
