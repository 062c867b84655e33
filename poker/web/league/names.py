"""The host's page for merging and renaming, and for undoing either."""

from flask import flash, render_template, request
from flask.typing import ResponseReturnValue

from poker.operations import league
from poker.services.league import names
from poker.text.message import Message
from poker.text.refusal import Refusal
from poker.text.words import words
from poker.web.core.access import Area, Who
from poker.web.core.current import site
from poker.web.league import visit

blueprint = Area("names", Who.GUESTS)


@blueprint.route("/standings/names", methods=["GET", "POST"])
def page(game_id: str) -> ResponseReturnValue:
    here, refusal = visit.as_host(), None
    if request.method == "POST":
        try:
            flash(words(_change(game_id, here.me.id)))
            return here.go_to("standings.page" if "back" in request.form else "names.page")
        except Refusal as refused:
            refusal = refused
    with site().database.read() as connection:
        everyone = names.choices(connection, game_id)
    played = site().database.read_long(lambda db: names.nights_by_name(db, game_id), here.me.id)
    context = {"everyone": everyone, "played": played, "refusal": refusal}
    return render_template("league/names.html", **context), 422 if refusal else 200


def _change(game_id: str, by: int) -> Message:
    form = request.form
    if "undo_merge" in form:
        league.undo_merge(site(), game_id, by, visit.typed_id("undo_merge"))
        return Message("league_merge_undone")
    if "undo_rename" in form:
        league.undo_rename(site(), game_id, by, visit.typed_id("undo_rename"))
        return Message("league_rename_undone")
    if "rename" in form:
        league.rename(site(), game_id, by, form["rename"], form.get("name", ""))
        return Message("league_renamed")
    league.merge(site(), game_id, by, form.get("merge", ""), form.get("into", ""))
    return Message("league_merged")
