"""The public pages that teach the game."""

import unicodedata
from dataclasses import replace
from typing import Any

from flask import render_template

from poker.history.examples import hands, other_games, rankings
from poker.history.examples.script import STAKES
from poker.history.examples.seating import seatings
from poker.rules.games import GAMES, NO_LIMIT_HOLDEM, Game
from poker.services.protection import limits, restrictions
from poker.services.tables import chat
from poker.table.settings import Kind, State
from poker.table.views.listing import listed_options
from poker.text.message import Message
from poker.web.core.access import Area, Who
from poker.web.core.current import site
from poker.web.core.language import say
from poker.web.groups.access import may_see
from poker.web.guide import practice
from poker.web.guide.table_figures import House, duration, pot_at_cap

blueprint = Area("guide", Who.ANYONE)
blueprint.register_blueprint(practice.blueprint)


@blueprint.app_template_global()
def usual_game() -> Game:
    return NO_LIMIT_HOLDEM


@blueprint.app_template_filter()
def rules_link(game: Game) -> str:
    """Not by `url_for`, since a live part is drawn outside any request."""
    return f"/rules#{game.anchor}"


@blueprint.app_template_filter()
def alphabetical(entries: list[dict[str, Any]], key: str) -> list[dict[str, Any]]:
    """A letter with an accent goes with the plain one."""
    return sorted(entries, key=lambda each: unicodedata.normalize("NFKD", each[key].casefold()))


@blueprint.get("/rules")
def rules() -> str:
    return render_template(
        "guide/rules.html",
        house=_house(),
        chat=chat,
        restrictions=restrictions,
        cooling_off=limits.COOLING_OFF,
        duration=duration,
        options=listed_options,
        games=GAMES,
        worked=other_games.showdowns(),
        seven_deuce=other_games.seven_deuce(),
        pot_at_cap=pot_at_cap,
        example_stakes=STAKES,
        short_all_in=hands.short_all_in(),
        two_short_all_ins=hands.two_short_all_ins(),
        side_pots=hands.side_pots(),
        spare_cent=hands.spare_cent(),
        ladder=rankings.ladder(),
        close_calls=rankings.close_calls(),
    )


@blueprint.get("/learn")
def learn() -> str:
    return render_template(
        "guide/learn.html",
        house=_house(),
        first_hand=hands.first_hand(),
        ladder=rankings.ladder(),
        all_hands=rankings.ALL_HANDS,
        seatings=seatings(),
        games=GAMES,
        worked=other_games.showdowns(),
    )


@blueprint.get("/learn/help")
def table_help() -> str:
    return render_template("guide/help/contents.html", ladder=rankings.ladder())


def _house() -> House:
    every = [runner.table.settings for runner in site().tables.values()]
    every = [each for each in every if each.kind is Kind.HOUSE]
    # The guide needs some table's figures, even if every one is for a group.
    nameless = [replace(each, name=say(Message("a_groups_table"))) for each in every[:1]]
    seen = [each for each in every if may_see(each.group_id)] or nameless
    return House(tuple([each for each in seen if each.state is not State.CLOSED] or seen))
