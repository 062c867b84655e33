"""A league's nights with their results: everyone's, one player's, or one by itself."""

from flask import abort, flash, render_template, request
from flask.typing import ResponseReturnValue

from poker.league import players
from poker.operations import league
from poker.services.league import names, nights, seasons
from poker.text.message import Message
from poker.web.core.access import Area, Who
from poker.web.core.current import site
from poker.web.core.language import _, say
from poker.web.league import graph, standings, visit
from poker.web.money.statements import ID

blueprint = Area("nights", Who.GUESTS, "/standings/nights")

A_PAGE = 20


@blueprint.get("")
def listing(game_id: str) -> str:
    with site().database.read() as connection:
        every = seasons.of_game(connection, game_id)
    season = visit.chosen_season(every)
    found = standings.read(season)
    listed = [night for board in found.boards for night in board.nights]
    listed.sort(key=lambda night: (night.began_at, night.id), reverse=True)
    first = A_PAGE * max(0, request.args.get("page", 1, type=int) - 1)
    with site().database.read() as connection:
        player_of = players.by_name_id(names.players_of(connection, game_id))
        if player := player_of.get(request.args.get("player", 0, type=int)):
            listed = [night for night in listed if night.id in found.nets.get(player.id, ())]
        shown = listed[first : first + A_PAGE]
        results = nights.results(connection, [night.id for night in shown], player_of)
    own = [
        (board, row, graph.graph(board, [row.player], found.nets) if board.nights[1:] else None)
        for board in found.boards
        for row in board.rows
        if row.player == player
    ]
    return render_template(
        "league/nights.html",
        seasons=every,
        season=season,
        player=player,
        own=own,
        nights=[(night, results[night.id]) for night in shown],
        page=first // A_PAGE + 1,
        has_more=len(listed) > first + A_PAGE,
    )


@blueprint.route(f"/<{ID}:night_id>", methods=["GET", "POST"])
def night(game_id: str, night_id: int) -> ResponseReturnValue:
    """To post to it is to remove it."""
    with site().database.read() as connection:
        found = nights.find(connection, game_id, night_id)
        player_of = players.by_name_id(names.players_of(connection, game_id))
        results = nights.results(connection, [night_id], player_of)[night_id] if found else []
    if request.method != "POST":
        return render_template("league/night.html", night=found or abort(404), results=results)
    here = visit.as_host()
    if found and found.number:
        abort(409, _("A night that was played here cannot be removed."))
    league.remove_night(site(), game_id, here.me.id, night_id)
    flash(say(Message("league_night_removed")))
    return here.go_to("nights.listing", season=visit.ALL_TIME)
