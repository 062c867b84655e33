"""The host's page for seasons, and the choice of a formula for points."""

from flask import abort, flash, render_template, request
from flask.typing import ResponseReturnValue

from poker.league.points import Formula
from poker.operations import league
from poker.services.league import seasons
from poker.text.message import Message
from poker.text.refusal import Refusal
from poker.web.core.access import Area, Who
from poker.web.core.current import site
from poker.web.core.language import _, say
from poker.web.league import visit

blueprint = Area("seasons", Who.GUESTS, "/standings")


@blueprint.route("/seasons", methods=["GET", "POST"])
def page(game_id: str) -> ResponseReturnValue:
    here, season_id, refusal = visit.as_host(), visit.typed_id("season"), None
    if request.method == "POST":
        try:
            if "remove" in request.form:
                league.remove_season(site(), game_id, here.me.id, season_id)
                flash(say(Message("season_removed")))
            else:
                typed = request.form.get("name", ""), visit.typed_day("first_day"), here.zone
                league.save_season(site(), game_id, here.me.id, season_id or None, *typed)
                flash(say(Message("season_saved")))
            return here.go_to("seasons.page")
        except Refusal as refused:
            refusal = refused
    with site().database.read() as connection:
        every = seasons.of_game(connection, game_id)
    at_fault = season_id if any(each.id == season_id for each in every) else 0
    context = {"seasons": every, "refusal": refusal, "at_fault": at_fault}
    page = render_template("league/seasons.html", longest=seasons.LONGEST_NAME, **context)
    return page, 422 if refusal else 200


@blueprint.post("/formula")
def formula(game_id: str) -> ResponseReturnValue:
    here, season_id = visit.as_host(), visit.typed_id("season") or None
    chosen = request.form.get("formula", type=Formula) or abort(400, _("Choose a formula."))
    try:
        league.choose_formula(site(), game_id, here.me.id, season_id, chosen)
    except Refusal as refusal:
        flash(say(refusal.message))
    return here.go_to("standings.page", season=season_id or visit.ALL_TIME, _anchor="points")
