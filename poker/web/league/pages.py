"""All of a league's pages. They are for the game's current members."""

from typing import Any

from flask import g, request

from poker.operations import league
from poker.web.core.access import Area, Who
from poker.web.core.current import site
from poker.web.league import (
    importing,
    links,
    names,
    nights,
    seasons,
    standings,
    taking_names,
    typed_night,
    visit,
)

blueprint = Area("league", Who.GUESTS, "/games/<game_id>")
for area in (standings, nights, typed_night, names, taking_names, seasons, importing):
    blueprint.register_blueprint(area.blueprint)
blueprint.add_app_template_global(links.glance, "league_glance")
blueprint.add_app_template_global(links.free_names, "league_free_names")


@blueprint.before_request
def _arrive() -> None:
    game_id = (request.view_args or {})["game_id"]
    g.league_visit = visit.to(game_id)
    league.catch_up(site(), game_id)


@blueprint.context_processor
def _context() -> dict[str, Any]:
    """An error's page is drawn with this too, and then there may be no visit."""
    return {"visit": g.get("league_visit")}
