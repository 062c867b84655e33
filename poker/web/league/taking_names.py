"""A member asks for an imported name as they join, or later, and the host answers."""

from contextlib import suppress

from flask import flash, request
from flask.typing import ResponseReturnValue

from poker.operations import league
from poker.text.refusal import Refusal
from poker.web.core.access import Area, Who
from poker.web.core.current import site
from poker.web.core.language import say
from poker.web.league import visit

blueprint = Area("taking_names", Who.GUESTS)


@blueprint.post("/standings/requests")
def requests(game_id: str) -> ResponseReturnValue:
    here, do, name_id = visit.current(), request.form.get("do"), visit.typed_id("name")
    try:
        if do in ("approve", "decline"):
            asker = request.form.get("asker", "")
            league.answer_request(site(), game_id, here.me.id, asker, name_id, do == "approve")
        elif do == "approve_all":
            league.approve_requests(site(), game_id, here.me.id, set(request.form.getlist("seen")))
        elif do == "withdraw":
            league.withdraw_request(site(), game_id, here.me.id, name_id)
        elif name_id:
            league.ask_for_name(site(), game_id, here.me.id, name_id)
        else:
            raise Refusal("league_choose_a_name")
    except Refusal as refusal:
        flash(say(refusal.message))
    return here.go_to("standings.page")


def ask_on_joining(game_id: str, user_id: int | None) -> None:
    """If they chose a name on the invite's page. They are in even if it has just been taken."""
    if user_id and (name_id := visit.typed_id("earlier_name")):
        with suppress(Refusal):
            league.ask_for_name(site(), game_id, user_id, name_id)
