"""The host's page for merging and renaming, and for undoing either."""

from typing import Any

from flask import flash, render_template, request
from flask.typing import ResponseReturnValue
from sqlalchemy import Connection

from poker.league.likeness import words_of
from poker.league.players import Player
from poker.operations import league
from poker.services.league import careers, names
from poker.text.message import Message
from poker.text.refusal import Refusal
from poker.web.core.access import Area, Who
from poker.web.core.current import site
from poker.web.core.language import say
from poker.web.league import visit

blueprint = Area("names", Who.GUESTS)

_UNDONE = {"merge": Message("league_merge_undone"), "rename": Message("league_rename_undone")}


@blueprint.route("/standings/names", methods=["GET", "POST"])
def page(game_id: str) -> ResponseReturnValue:
    here, refusal = visit.as_host(), None
    if request.method == "POST":
        try:
            return _change(game_id, here)
        except Refusal as refused:
            refusal = refused
    context = site().database.read_long(lambda db: _read(db, game_id), here.me.id)
    context |= {"refusal": refusal, "news": _UNDONE.get(request.args.get("undone", ""))}
    return render_template("league/names.html", **context), 422 if refusal else 200


def _read(connection: Connection, game_id: str) -> dict[str, Any]:
    everyone = names.choices(connection, game_id)
    players = [each.player for each in everyone if each.player]
    parts = {part.id: part for each in players for part in each.parts()}
    return {
        "everyone": everyone,
        "parts": parts,
        "merges": {each.id: _merges(each, parts) for each in players},
        "careers": careers.of(connection, game_id, [*parts.values()]),
        "namesakes": careers.of_namesakes(connection, game_id, players),
    }


def _merges(player: Player, parts: dict[int, Player]) -> list[Player]:
    """Other names come before the other devices of their own."""
    found = (parts[name.id] for name in player.names if name.merged_into == player.id)
    return sorted(found, key=lambda each: words_of(each.name) == words_of(player.name))


def _change(game_id: str, here: visit.Visit) -> ResponseReturnValue:
    form, by = request.form, here.me.id
    for undone, undo in (("merge", league.undo_merge), ("rename", league.undo_rename)):
        if f"undo_{undone}" in form:
            undo(site(), game_id, by, visit.typed_id(f"undo_{undone}"))
            # The list says so itself, since the top of the page is out of view.
            opened = {field: visit.typed_id(field) or None for field in ("player", "part")}
            return here.go_to("names.page", undone=undone, _anchor="undone", **opened)
    if "rename" in form:
        league.rename(site(), game_id, by, form["rename"], form.get("name", ""))
        flash(say(Message("league_renamed")))
    elif met := league.merge(site(), game_id, by, form.get("merge", ""), form.get("into", "")):
        flash(say(Message("league_merged_though_met", count=met)))
    else:
        flash(say(Message("league_merged")))
    return here.go_to("standings.page" if "back" in form else "names.page")
