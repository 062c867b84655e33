"""Home games: starting one, hosting it, and its ledger."""

from poker.web.core.access import Area, Who
from poker.web.home_games import book, hosting, opening, recap, settling

blueprint = Area("games", Who.GUESTS, "/games")
for area in (opening, book, settling, recap, hosting):
    blueprint.register_blueprint(area.blueprint)
