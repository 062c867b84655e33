"""Who may see a game or a table. To anyone else, it is the same as none."""

from flask import abort
from flask_login import current_user

from poker.services import games, members
from poker.services.tournaments import loading, summaries
from poker.table.seat import Person
from poker.table.settings import Kind
from poker.web.current import signed_in, site


def way_in(game_id: str, user_id: int | None = None) -> str:
    """Where someone who has just come into a game goes. Give the id of one who may not be in it."""
    with site().database.read() as connection:
        game, tournament = games.find(connection, game_id), summaries.to_join(connection, game_id)
        if user_id and not members.person_in(connection, game_id, user_id):
            return "/games"
    if game and not game.is_open:
        return f"/games/{game_id}"
    return f"/tournaments/{tournament.id}" if tournament else f"/tables/{game_id}"


def member_or_404(table_id: str) -> Person:
    """Whoever is asking, under their name in that game."""
    if not current_user.is_authenticated:
        abort(404)
    with site().database.read() as connection:
        return members.person_in(connection, table_id, signed_in().person.id) or abort(404)


def person_at(table_id: str) -> Person:
    """The one check for every route that takes a table's id. One that has ended passes too."""
    with site().database.read() as connection:
        game_id = members.game_of(connection, table_id)
        tournament_id = loading.of_table(connection, table_id)
    if game_id:
        return member_or_404(game_id)
    runner = site().tables.get(table_id)
    if not (tournament_id or (runner and runner.table.settings.kind is Kind.HOUSE)):
        abort(404)
    if signed_in().is_guest:
        abort(403, "A guest can enter only the games that they were invited to.")
    return signed_in().person
