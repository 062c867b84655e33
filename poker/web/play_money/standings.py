"""How past seasons ended, for every player."""

from flask import abort, render_template

from poker.services.play_money import allowance, seasons
from poker.text.message import Message
from poker.web.core.access import Area, Who
from poker.web.core.current import signed_in, site
from poker.web.staff.pages import number_in_address

blueprint = Area("money_seasons", Who.PLAYERS, "/seasons")

_MOST_PAGES = 100_000


@blueprint.get("/<int:season>")
def standings(season: int) -> str:
    me, page = signed_in().person.id, number_in_address("page") or 1
    with site().database.read() as connection:
        ended = seasons.ended(connection)
    if not 1 <= season <= len(ended) or page > _MOST_PAGES:
        abort(404)
    shown = ended[season - 1]
    found = site().database.read_long(lambda db: seasons.standings(db, shown, me, page), me)
    return render_template(
        "play_money/standings.html", season=shown, ended=ended, standings=found, page=page
    )


@blueprint.app_template_global()
def refill_terms() -> Message:
    return allowance.refill_terms(site().settings)


@blueprint.app_template_global()
def seasons_ended() -> int:
    with site().database.read() as connection:
        return len(seasons.ended(connection))
