"""Who may see a game or a table. To anyone else, it is the same as none."""

from flask import abort, make_response, render_template, request
from flask_login import current_user
from sqlalchemy import Connection
from werkzeug.exceptions import NotFound

from poker.home_game.state import Stage
from poker.home_game.tables import table_for
from poker.live.channels.channel import NOBODY
from poker.services.home_games import game_book, games, members
from poker.services.next_nights import plans
from poker.services.series import game_nights
from poker.services.tournaments import loading, summaries
from poker.table.seat import Person
from poker.table.settings import Kind
from poker.tournament.state import Tournament
from poker.web.core.access import NeedsAccount
from poker.web.core.current import is_socket_request, signed_in, site
from poker.web.core.language import _
from poker.web.groups.access import check_may_see


def way_in(game_id: str, user_id: int | None = None) -> str:
    """Where someone who has just come into a game goes. Give the id of one who may not be in it."""
    with site().database.read() as connection:
        game, tournament = games.find(connection, game_id), summaries.to_join(connection, game_id)
        if user_id and not members.person_in(connection, game_id, user_id):
            return "/games"
        plan = plans.coming(connection, game_id)
        is_for_later = tournament and game_nights.is_for_a_later_night(connection, tournament.id)
    if is_for_later and (running := site().home_games.find(game_id)) and any(running.seats):
        return way_to_table(game_id, user_id)  # friends are playing now
    if game and not tournament and (not game.is_open or (plan and _only_waits(plan))):
        return f"/games/{game_id}"
    return f"/tournaments/{tournament.id}" if tournament else way_to_table(game_id, user_id)


def way_to_table(game_id: str, user_id: int | None = None) -> str:
    """The game's table where they sit, or else one with room."""
    if user_id is None:
        user_id = signed_in().person.id if current_user.is_authenticated else NOBODY
    game = site().home_games.find(game_id)
    return f"/tables/{table_for(game, user_id).settings.id if game else game_id}"


def _only_waits(plan: plans.Plan) -> bool:
    """Nobody sits at its tables yet, so what a friend can do is say whether they will come."""
    game = site().home_games.find(plan.game_id)
    is_idle = game is not None and game.stage is Stage.NOT_STARTED and not any(game.seats)
    return is_idle and not plan.is_near(site().clock.now())


def member_or_404(game_id: str) -> Person:
    """Whoever is asking, under their name in that game."""
    if not current_user.is_authenticated:
        abort(404)
    with site().database.read() as connection:
        if person := members.person_in(connection, game_id, signed_in().person.id):
            return person
        is_a_page = not (is_socket_request() or "HX-Request" in request.headers)
        page = why_out(connection, game_id, signed_in().person.id) if is_a_page else None
    raise NotFound(response=make_response(page, 404) if page else None)


def why_out(connection: Connection, game_id: str, user_id: int) -> str | None:
    """The page for someone who was in this game. None for anyone who never was."""
    if (member := members.find(connection, game_id, user_id)) is None:
        return None
    return render_template(
        "guests/out.html",
        game=games.find(connection, game_id),
        member=member,
        has_played=bool(game_book.nights_kept(connection, game_id, user_id)),
    )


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
        raise NeedsAccount(_("A guest can enter only the games that they were invited to."))
    person = signed_in().person
    if tournament_id and (tournament := site().tournaments.find(tournament_id)):
        check_may_watch(tournament)
    elif runner and not runner.table.seat_of(person.id):  # a seat lasts until its hand ends
        check_may_see(runner.table.settings.group_id)
    return person


def check_may_watch(tournament: Tournament) -> None:
    """Someone who is removed from its group once it has started plays on."""
    if not tournament.entries_of(signed_in().person.id):
        check_may_see(tournament.structure.group_id)
