"""The standings of a season or of all time, as a page and as a spreadsheet."""

from flask import Response, render_template

from poker.league.points import Formula
from poker.services.league import careers, name_requests, names, seasons, standings
from poker.services.league.seasons import Season
from poker.services.league.standings import Standings
from poker.web.core.access import Area, Who
from poker.web.core.current import site
from poker.web.league import graph, visit

blueprint = Area("standings", Who.GUESTS)


@blueprint.get("/standings")
def page(game_id: str) -> str:
    here = visit.current()
    with site().database.read() as connection:
        every = seasons.of_game(connection, game_id)
        everyone = names.choices(connection, game_id)
        requests = name_requests.questions(connection, game_id)
        namesakes = careers.likely_one(connection, everyone)
        free = name_requests.free([each.player for each in everyone if each.player])
        told_apart = careers.of_namesakes(connection, game_id, free)
    season = visit.chosen_season(every)
    found = read(season)
    # A league of free tournaments has only points.
    boards = [
        (board, graph.of_leaders(board, found.nets, here.me.id) if board.nights[1:] else None)
        for board in found.boards
        if not found.scores or any(row.best or row.worst for row in board.rows)
    ]
    players = [each.player for each in everyone if each.player]
    listed = {each.member.id for each in requests}.union(*(each.user_ids for each in players))
    asked = [each.player for each in requests if each.member.id == here.me.id]
    own_namesakes = [
        other.player
        for other, member in namesakes
        if member.is_of(here.me) and other.player not in asked and not here.is_host
    ]
    return render_template(
        "league/standings.html",
        seasons=every,
        season=season,
        standings=found,
        boards=boards,
        formulas=list(Formula),
        requests=requests,
        namesakes=namesakes,
        own_namesakes=own_namesakes,
        free=free,
        careers=told_apart,
        is_newcomer=here.me.id not in listed,
    )


@blueprint.get("/standings.csv")
def spreadsheet(game_id: str) -> Response:
    with site().database.read() as connection:
        season = visit.chosen_season(seasons.of_game(connection, game_id))
    response = Response(standings.csv_of(read(season)), mimetype="text/csv")
    name = f"standings_{game_id}_{f'from_{season.first_day}' if season else 'all_time'}.csv"
    response.headers.set("Content-Disposition", "attachment", filename=name)
    return response


def read(season: Season | None) -> Standings:
    game, me, _ = visit.current()
    return site().database.read_long(lambda db: standings.read(db, game.id, season), me.id)
